"""The fights of a host: each does one thing at a time, and only those that were used last stay open."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool

from ...events import LogError
from ...events.store.places import Place
from ...events.store.store import Store
from .open_fight import Equip, OpenFight

Result = TypeVar("Result")


class HostedFight:
    """It stands for a name, whether or not there is such a fight, and costs next to nothing while shut."""

    def __init__(self, place: Place, equip: Equip, on_use: Callable[["HostedFight"], None]) -> None:
        self.place, self._equip, self._on_use = place, equip, on_use
        self._fight = OpenFight(place, equip)
        self._turn = asyncio.Lock()  # first come, first served; and those who wait hold no thread
        self._users = 0

    @property
    def is_in_use(self) -> bool:
        return self._users > 0

    async def run(self, work: Callable[[OpenFight], Result]) -> Result:
        """In a thread, once all that was asked before is done."""
        self._users += 1
        try:
            async with self._turn:
                return await run_in_threadpool(self.run_now, work)
        finally:
            self._users -= 1
            if self._fight.is_open:
                self._on_use(self)

    def run_now(self, work: Callable[[OpenFight], Result]) -> Result:
        """For whoever has the fight's turn, or comes before the host listens."""
        try:
            return work(self._fight)
        except LogError as error:
            if error.code != "moved":
                raise
        self.shut()  # another log has taken its place, such as a backup
        return work(self._fight)

    def shut(self) -> None:
        self._fight.close()
        self._fight = OpenFight(self.place, self._equip)


class Fights:
    def __init__(self, store: Store, equip: Equip, most_open: int) -> None:
        self._store, self._equip, self._most_open = store, equip, most_open
        self._named: WeakValueDictionary[str, HostedFight] = WeakValueDictionary()
        self._open: OrderedDict[HostedFight, None] = OrderedDict()  # the least recently used first

    def named(self, name: str) -> HostedFight:
        """The same one for as long as it is open or anyone holds it."""
        if (fight := self._named.get(name)) is None:
            fight = self._named[name] = HostedFight(Place(self._store, name), self._equip, self._used)
        return fight

    def close(self) -> None:
        for fight in list(self._named.values()):
            fight.shut()

    def _used(self, fight: HostedFight) -> None:
        self._open[fight] = None
        self._open.move_to_end(fight)
        while len(self._open) > self._most_open:
            if (idle := next((each for each in self._open if not each.is_in_use), None)) is None:
                return
            del self._open[idle]
            idle.shut()
