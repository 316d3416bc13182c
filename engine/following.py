"""Following a fight as it is written, by this program or any other."""

import time
from collections.abc import Callable, Iterator
from itertools import islice
from threading import Event as Signal
from typing import TypeVar

from ..events import AsaltoError, Event
from ..events.errors import RETRY_SECONDS, will_pass
from ..events.store.log import events_after
from ..events.store.places import Place
from ..events.text import Phrase
from .referee import Referee

News = TypeVar("News")

_GLANCE_SECONDS = 0.25  # on Windows, not even Ctrl-C ends an endless wait
_BATCH = 500  # events read under the lock at once


def follow(
    fight: Place,
    read: Callable[[], News],
    warn: Callable[[Phrase], object] = lambda _: None,
    is_wanted: Callable[[], bool] = lambda: True,
) -> Iterator[News]:
    """What `read` finds, at once and after each change. Passing trouble is told once, and waited out."""
    changed, is_troubled = Signal(), False
    changed.set()
    with fight.watch(changed.set):
        while is_wanted():
            if not changed.wait(_GLANCE_SECONDS):
                continue
            changed.clear()
            try:
                news = read()
            except AsaltoError as error:
                if not is_wanted():  # the fight was closed meanwhile
                    return
                if not will_pass(error):
                    raise
                if not is_troubled:
                    warn(error.message)
                is_troubled = True
                time.sleep(RETRY_SECONDS)
                changed.set()
                continue
            is_troubled = False
            if news:
                changed.set()  # there may be more
                yield news


def follow_events(referee: Referee, after: int, view: str) -> Iterator[Event]:
    """Until the referee is closed."""

    def read() -> list[Event]:
        with referee.reading() as timeline:
            log = timeline.log if view == "full" else referee.players_view().log
            return list(islice(events_after(log, after), _BATCH))

    for events in follow(referee.place, read, is_wanted=lambda: not referee.closed.is_set()):
        after = events[-1].seq
        yield from events
