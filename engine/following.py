"""A fight's events as they come, from this program or any other."""

from collections.abc import Iterator
from itertools import islice
from threading import Event as Signal

from ..events import AsaltoError, Event
from ..events.errors import will_pass
from ..events.store.log import events_after
from .referee import Referee

_BATCH = 500  # events read under the lock at once
_RETRY_SECONDS = 1
_GLANCE_SECONDS = 0.25  # on Windows, not even Ctrl-C ends an endless wait


def follow(referee: Referee, after: int, view: str) -> Iterator[Event]:
    """Until the referee is closed. Trouble that will pass is waited out."""
    changed = Signal()
    changed.set()
    with referee.place.watch(changed.set):
        while not referee.closed.is_set():
            if not changed.wait(_GLANCE_SECONDS):
                continue
            changed.clear()
            try:
                events = _read(referee, after, view)
            except AsaltoError as error:
                if not (will_pass(error) or referee.closed.is_set()):
                    raise
                referee.closed.wait(_RETRY_SECONDS)
                changed.set()
                continue
            if events:
                after = events[-1].seq
                changed.set()  # there may be more
                yield from events


def _read(referee: Referee, after: int, view: str) -> list[Event]:
    with referee.reading() as timeline:
        log = timeline.log if view == "full" else referee.players_view().log
        return list(islice(events_after(log, after), _BATCH))
