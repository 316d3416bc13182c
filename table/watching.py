"""Waiting for a fight to change: in an event loop, or in a command that follows it."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Event
from typing import TYPE_CHECKING

from ..events import AsaltoError
from ..events.errors import will_pass
from ..events.store.places import Place
from ..events.text import Phrase

if TYPE_CHECKING:
    import asyncio

RETRY_SECONDS = 1
_GLANCE_SECONDS = 0.25


@contextmanager
def changes_to(fight: Place) -> Iterator["asyncio.Event"]:
    """In the running loop: an event that is set at first and after each change. Clear it, and then read."""
    import asyncio  # which is slow to load

    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    changed.set()
    with fight.watch(lambda: loop.is_closed() or loop.call_soon_threadsafe(changed.set)):
        yield changed


def follow(
    fight: Place,
    catch_up: Callable[[], object],
    warn: Callable[[Phrase], object],
    is_wanted: Callable[[], bool] = lambda: True,
) -> None:
    """Calls `catch_up` at once and after each change. Trouble that will pass is told once, and waited out."""
    changed, is_troubled = Event(), False
    changed.set()
    with fight.watch(changed.set):
        while is_wanted():
            if not changed.wait(_GLANCE_SECONDS):  # on Windows, not even Ctrl-C ends an endless wait
                continue
            changed.clear()
            try:
                catch_up()
                is_troubled = False
            except AsaltoError as error:
                if not will_pass(error):
                    raise
                if not is_troubled:
                    warn(error.message)
                is_troubled = True
                time.sleep(RETRY_SECONDS)
                changed.set()
