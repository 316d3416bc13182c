"""The rosters that were uploaded last, as they were read. A page that misses one sends it again."""

from collections import OrderedDict
from typing import NamedTuple

from ...engine.language import RosterPool


class RosterKey(NamedTuple):
    fight: str  # so that no game master can draw on another's
    game: str
    digest: str


class RosterCache:
    """Only the event loop uses it."""

    def __init__(self, most_rosters: int, most_sheets: int) -> None:
        self._most_rosters, self._most_sheets = most_rosters, most_sheets
        self._kept: OrderedDict[RosterKey, RosterPool] = OrderedDict()  # the least recently used first

    def get(self, key: RosterKey) -> RosterPool | None:
        if key in self._kept:
            self._kept.move_to_end(key)
        return self._kept.get(key)

    def keep(self, key: RosterKey, roster: RosterPool) -> None:
        self._kept[key] = roster
        self._kept.move_to_end(key)
        while len(self._kept) > self._most_rosters or self._sheets() > self._most_sheets:
            self._kept.popitem(last=False)

    def _sheets(self) -> int:
        return sum(len(roster.entries) for roster in self._kept.values())
