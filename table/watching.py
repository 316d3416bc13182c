"""Waiting in an event loop for a fight to change."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from ..events.store.places import Place

if TYPE_CHECKING:
    import asyncio


@contextmanager
def changes_to(fight: Place) -> Iterator["asyncio.Event"]:
    """In the running loop: an event that is set at first and after each change. Clear it, and then read."""
    import asyncio  # which is slow to load

    loop, changed = asyncio.get_running_loop(), asyncio.Event()
    changed.set()
    with fight.watch(lambda: loop.is_closed() or loop.call_soon_threadsafe(changed.set)):
        yield changed
