"""Whose dice are whose, through a correction.

A declaration keeps its own. What is rolled as time passes belongs to the round in which it fell, its
purpose, and its roller or side, whichever line brings it now. So does a die that its declaration has no
more use for, which goes before any new one: otherwise a correction could be a way to roll again. For the
same reason, a real die that one correction left unused comes back when a later one needs it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import TypeAlias

from ...events import Action, Rolled
from ...projections.history import History
from ..dice.supply import KeptRolls, RollRequest, fits, key_of
from ..rules.lingering import EACH_TURN, SAVE_ENDS
from ..rules.powers import RECHARGE
from ..rules.ruleset import Ruleset
from .replayable import Replayable, passes_time, rolls_left_behind

_TIMED = (EACH_TURN, SAVE_ENDS, RECHARGE)  # in every game


def is_timed(rules: Ruleset, purpose: str | None) -> bool:
    """Whether it is rolled as a turn begins or ends."""
    return purpose in (*_TIMED, *rules.turns.timed_rolls)


_Owner: TypeAlias = tuple[int | None, str, bool, str | None]  # round, purpose, whether a side, and who


class KeptDice:
    def __init__(
        self, rules: Ruleset, history: History, taken_back: Iterable[Replayable], spare: Collection[int]
    ) -> None:
        """`spare` has the `seq` of each roll that is known to be of no use to its own declaration."""
        self._rules, self._history = rules, history
        self._in_use: set[tuple[int | None, str | None, str, tuple[int, ...]]] = set()
        self._timed: dict[_Owner, list[Rolled]] = defaultdict(list)
        self._spare: dict[_Owner, list[Rolled]] = defaultdict(list)
        self._unused: set[int] = set()
        keys = set()
        for line in taken_back:
            for past in line.rolls:
                roll = past.roll
                is_timed = self.is_timed(line.action, roll.purpose)
                owner = self._owner(past.round, roll.purpose, roll.roller, past.side, is_timed)
                if is_timed:
                    self._timed[owner].append(roll)
                if roll.seq in spare:
                    self._spare[owner].append(roll)
                self._unused.add(roll.seq)
                self._in_use.add((past.round, roll.roller, roll.purpose, roll.faces))
                keys.add(key_of(roll))
        self.reserved = frozenset(filter(None, keys))  # no new roll may take these

    @property
    def unused(self) -> Collection[int]:
        return self._unused

    def is_timed(self, action: Action, purpose: str) -> bool:
        return is_timed(self._rules, purpose) or passes_time(self._rules, action)

    @contextmanager
    def lent_to(self, line: Replayable, side_of: Mapping[str, str]) -> Iterator[KeptRolls]:
        """If the line is refused, what it took is there for the next."""
        taken: set[int] = set()

        def take(request: RollRequest, round_number: int | None) -> Rolled | None:
            is_timed = self.is_timed(line.action, request.purpose)
            side = side_of.get(request.roller or "")
            owner = self._owner(round_number, request.purpose, request.roller, side, is_timed)
            own = (past.roll for past in line.rolls if past.roll.roller == request.roller)
            for roll in chain(
                self._still_unused(self._timed.get(owner, ()) if is_timed else own),
                self._left_behind(line, round_number, request.roller),
                self._still_unused(self._spare.get(owner, ())),
            ):
                if roll.seq not in taken and fits(roll, request):
                    taken.add(roll.seq)
                    return roll
            return None

        yield take
        self._unused -= taken

    def _still_unused(self, rolls: Iterable[Rolled]) -> Iterator[Rolled]:
        return (roll for roll in rolls if roll.seq in self._unused)

    def _left_behind(
        self, line: Replayable, round_number: int | None, roller: str | None
    ) -> Iterator[Rolled]:
        """Real dice that have not gone to another line since. The engine's come back by their keys."""
        for number, roll in rolls_left_behind(self._history, line):
            is_free = not roll.key and (number, roll.roller, roll.purpose, roll.faces) not in self._in_use
            if is_free and (number, roll.roller) == (round_number, roller):
                yield roll

    def _owner(
        self, round_number: int | None, purpose: str, roller: str | None, side: str | None, is_timed: bool
    ) -> _Owner:
        is_sides = is_timed and purpose in self._rules.turns.side_rolls
        return round_number, purpose, is_sides, side if is_sides else roller
