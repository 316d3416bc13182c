"""`rebuild` against the peer."""

from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial

from asalto.events.codec import decode_step
from asalto.events.store.files import open_log
from asalto.projections import State
from asalto.replays import rebuild

from .fights import Workshop
from .peer import DefaultPeer, FastestPeer
from .timing import Row, against, alternately, seconds


def measure(workshop: Workshop) -> Iterator[Row]:
    for size, times in ((workshop.medium, 15), (workshop.long, 5)):
        sides = _rebuilders(workshop, size)
        if any(side() != sides[0]() for side in sides[1:]):
            raise AssertionError("the peer came to another state")
        ours, fastest, default = alternately(
            *(partial(seconds, side) for side in sides), times=workshop.fewer(times)
        )
        work = f"`rebuild`, {size:,} events: the peer's"
        yield Row(f"{work} fastest form", against(fastest, ours), fastest / ours, at_least=5)
        yield Row(f"{work} default form", against(default, ours), default / ours)


def _rebuilders(workshop: Workshop, size: int) -> list[Callable[[], State]]:
    path = workshop.fight(size)
    with closing(open_log(path)) as log:
        events = [event for step in log.steps() for event in decode_step(step.number, step.body)]
    peers = [form(workshop.new_path(".db"), events) for form in (FastestPeer, DefaultPeer)]
    return [partial(rebuild, path), *(peer.rebuild for peer in peers)]
