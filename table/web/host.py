"""What one `asalto serve` holds, and whom it lets in."""

import asyncio
import unicodedata
from collections.abc import Awaitable, Callable
from functools import partial
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool

from ...events import LogError
from ...events.store.keys import is_same_key, keys_of
from ...events.store.store import Store
from ..texts import TEXT
from .access import Access, Visitor, holder_of
from .denials import Denied
from .feed import Feeds
from .fights import Fights, HostedFight
from .guard import Guard
from .limits import Limits
from .open_fight import Equip, OpenFight
from .pace import Pace
from .roster_cache import RosterCache

ABSENT = ("missing", "bad-name")
"""The codes by which a store says that it has no such fight."""


class Host:
    open_to_network: Callable[[int], Awaitable[None]]  # on that port; its server supplies this

    def __init__(
        self,
        store: Store,
        guard: Guard,
        language: str,
        limits: Limits,
        *,
        key: Callable[[], str | None],
        only: str | None = None,
        equip: Equip = lambda referee: None,
    ) -> None:
        """`key` reads the one that opens every fight. With `only`, that fight is served alone, at `/`."""
        self.store, self.guard, self.language, self.limits = store, guard, language, limits
        self._key = key
        self.fights = Fights(store, equip, limits.open_fights)
        self.only = None if only is None else self.fights.named(only)
        self.feeds = Feeds(key, limits)
        self.pace = Pace(limits.seat_lines_a_second, limits.seat_lines_at_once)
        self.forecasts = asyncio.Semaphore(limits.forecasts)
        self.rosters = RosterCache(limits.rosters, limits.roster_sheets)
        self.reading_upload = asyncio.Lock()  # one at a time, since a picture may take a gigabyte

    def fight(self, name: str) -> HostedFight:
        """One, however the accents of its name were typed."""
        return self.fights.named(unicodedata.normalize("NFC", name))

    def path_of(self, name: str) -> str:
        """Of a fight's page, from the host's own address."""
        return "" if self.only else f"f/{quote(name, safe='')}/"

    async def admit(self, key: str | None, fight: HostedFight | None, needed: Access) -> Visitor:
        """Raises Denied, in the same words whether or not there is such a fight."""
        if needed is Access.ANYONE:
            return Visitor(Access.ANYONE)
        if key is None:
            visitor = Visitor(Access.ANYONE if self.guard.public else Access.PLAYERS)
        elif fight:
            visitor = await fight.run(partial(self._identify, key))
        else:
            visitor = await run_in_threadpool(self._as_host, key)
        if visitor.access < needed:
            raise Denied(403, "needs-key", whose=TEXT(f"whose-key.{needed.name.lower()}"))
        return visitor

    def _identify(self, key: str, fight: OpenFight) -> Visitor:
        try:
            with fight.glancing() as log:
                keys = keys_of(log)
        except LogError as error:
            if error.code in ABSENT and not self.only:
                return self._as_host(key)
            if error.code != "moved" and is_same_key(key, self._key()):  # who may be told what is wrong
                return Visitor(Access.HOST, key)
            raise
        return holder_of(key, keys) or self._as_host(key)

    def _as_host(self, key: str) -> Visitor:
        if not is_same_key(key, self._key()):
            raise Denied(403, "wrong-key")
        return Visitor(Access.HOST, key)
