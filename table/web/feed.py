"""Pushing a fight's lines to its listeners. Each is read and encoded once a view, however many they are."""

import asyncio
from collections import Counter
from collections.abc import Callable, Collection, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial

from ...events import AsaltoError
from ...events.errors import RETRY_SECONDS, log_error, will_pass
from ...events.store.keys import keys_of
from ...events.store.log import Log
from ...events.store.rows import Tip
from .. import diagnostics
from ..watching import changes_to
from .access import Access, Visitor
from .batches import MOST_STEPS, Batch, read_batch
from .denials import TooMany
from .fights import HostedFight
from .limits import Limits
from .listener import Listener
from .open_fight import OpenFight

_WAIT_SECONDS = 15  # before a listener that was one too many tries again


class Feed:
    """It lasts while the fight has listeners, and does not keep the fight open."""

    def __init__(self, fight: HostedFight, host_key: Callable[[], str | None]) -> None:
        self._fight, self._host_key = fight, host_key
        self.listeners: set[Listener] = set()
        self._tip = Tip()  # of the fight's own log, when `_latest` was read
        self._latest: dict[str, Batch] = {}  # by view
        self._watching = ExitStack()
        self.changed = self._watching.enter_context(changes_to(fight.place))

    async def follow(self) -> None:
        with self._watching:
            while await self.changed.wait() and self.listeners:
                self.changed.clear()
                try:
                    await self._push(list(self.listeners))
                except Exception as error:
                    diagnostics.note("unreadable", fight=self._fight.place.name, exc_info=error)
                    if isinstance(error, AsaltoError) and will_pass(error):
                        await asyncio.sleep(RETRY_SECONDS)
                        self.changed.set()
                    else:
                        self._give_up()

    def _give_up(self) -> None:
        """Whoever connects again is told the cause, or gets the fight that is there now."""
        self._tip, self._latest = Tip(), {}
        for listener in self.listeners:
            listener.end()

    async def _push(self, listeners: Collection[Listener]) -> None:
        keys = await self._fight.run(partial(self._read, [each.visitor for each in listeners]))
        for listener in listeners:
            if listener.visitor.key is None or listener.visitor.key in keys:
                listener.offer(self._latest[listener.visitor.view])
            else:
                listener.end()

    def _read(self, visitors: Collection[Visitor], fight: OpenFight) -> set[str | None]:
        """Returns the keys in force. They are read last, so that no line follows a revocation out."""
        with fight.glancing() as log:
            tip = self._tip_of(log)
            latest = {}
            for view in {visitor.view for visitor in visitors}:
                before = self._latest.get(view)
                latest[view] = before if before and tip == self._tip else _since(before, fight.view(view).log)
            self._tip, self._latest = tip, latest
            if all(visitor.key is None for visitor in visitors):
                return set()
            keys = keys_of(log)
        host_key = self._host_key() if any(visitor.access is Access.HOST for visitor in visitors) else None
        return {host_key, keys.master, *(seat.key for seat in keys.seats.values())}

    def _tip_of(self, log: Log) -> Tip:
        """A fight that was shut meanwhile cannot itself notice that another has taken its place."""
        length, known = log.length(), self._tip
        if known.number and (length < known.number or log.step(known.number).hash != known.hash):
            raise log_error("moved", path=self._fight.place)
        return Tip(length, log.step(length).hash)


def _since(before: Batch | None, log: Log) -> Batch:
    last = log.length()
    if before and before.last == last:
        return before
    return read_batch(log, max(before.last, last - MOST_STEPS) if before else last, last)


class Feeds:
    def __init__(self, host_key: Callable[[], str | None], limits: Limits) -> None:
        self._host_key, self._limits = host_key, limits
        self._feeds: dict[HostedFight, Feed] = {}
        self._tasks: set[asyncio.Task[None]] = set()  # the loop itself keeps none alive
        self._counts: Counter[object] = Counter()

    @contextmanager
    def pushing_to(self, listener: Listener) -> Iterator[None]:
        """Raises TooMany."""
        fight = listener.fight
        with self._counting(listener):
            feed = self._feeds.get(fight) or self._start(fight)
            feed.listeners.add(listener)
            feed.changed.set()
            try:
                yield
            finally:
                feed.listeners.remove(listener)
                if not feed.listeners:
                    del self._feeds[fight]
                    feed.changed.set()

    def end(self) -> None:
        """Ends every stream, which the server would otherwise wait for."""
        for feed in self._feeds.values():
            for listener in feed.listeners:
                listener.end()

    def _start(self, fight: HostedFight) -> Feed:
        feed = self._feeds[fight] = Feed(fight, self._host_key)
        self._tasks.add(task := asyncio.create_task(feed.follow()))
        task.add_done_callback(self._tasks.discard)
        return feed

    @contextmanager
    def _counting(self, listener: Listener) -> Iterator[None]:
        fight, visitor, limits = listener.fight, listener.visitor, self._limits
        bounds: dict[object, int] = {
            "host": limits.listeners_of_host,
            (fight, visitor.view): limits.listeners_of_view,
        }
        if visitor.seat:
            bounds[fight, visitor.key] = limits.listeners_of_seat
        for group, most in bounds.items():
            if self._counts[group] >= most:
                raise TooMany("many-listeners", most, _WAIT_SECONDS)
        self._counts.update(bounds.keys())
        try:
            yield
        finally:
            for group in bounds:
                self._counts[group] -= 1
                if not self._counts[group]:
                    del self._counts[group]
