"""The steps in force as a timeline: the round of each, and how health changed in it."""

from bisect import bisect_left
from collections.abc import Iterator
from itertools import islice, takewhile

from msgspec import Struct

from ...events.chain import Step
from ...projections.fold import FightState
from ...projections.history import History, fold_step


class Level(Struct, frozen=True, array_like=True):
    """One value on the chart of health."""

    side: str
    name: str | None  # None for the side as a whole
    lost: int | None  # None once it has left
    whole: int | None  # None where full health is not known, and `lost` is the damage taken
    shown: str | None = None  # the name on its card, if it has been renamed


class Point(Struct, array_like=True):
    step: int
    round: int | None
    levels: list[Level]  # those that this step changed


class Outline:
    """Follows the head at a cost that depends on how far it moved, and not on the length of the fight."""

    def __init__(self, history: History) -> None:
        self._history = history
        self.points: list[Point] = []
        self.state = FightState()  # after the last point
        self._levels: dict[tuple[str, str | None], Level] = {}
        self._measured: object = None

    def begin_near(self, head: int, points: int) -> None:
        """So that a new outline has no more than so many points once it has moved to `head`."""
        *_, first = islice(self._history.chain(head), points)
        self.state = self._history.state_at(first.number)
        self.points = [Point(first.number, self.state.initiative.round, self._changed_levels())]

    def move_to(self, head: int) -> None:
        try:
            for _ in self.walk_to(head):
                pass
        except BaseException:  # the state may hold half a step
            self.points.clear()
            raise

    def walk_to(self, head: int) -> Iterator[Step]:
        """Yields each step that enters the outline, while `state` is as that step left it."""
        entering = self._off_the_outline(head)
        fork = (entering[-1].parent or 0) if entering else head
        if not self.points or fork != self.points[-1].step:
            del self.points[self._count_to(fork) :]
            self.state, self._levels, self._measured = self._history.state_at(fork), {}, None
            self._changed_levels()
        for step in reversed(entering):
            fold_step(self.state, step)
            self.points.append(Point(step.number, self.state.initiative.round, self._changed_levels()))
            yield step

    def shared_with(self, head: int) -> int:
        """How many of the points a reader already has, whose own outline ends at `head`."""
        gone = self._off_the_outline(head)
        return self._count_to((gone[-1].parent or 0) if gone else head)

    def _off_the_outline(self, head: int) -> list[Step]:
        return list(takewhile(lambda step: not self._count_to(step.number), self._history.chain(head)))

    def _count_to(self, number: int) -> int:
        """The points up to and with a step's own, or 0 if it has none."""
        place = bisect_left(self.points, number, key=lambda point: point.step)
        return place + 1 if place < len(self.points) and self.points[place].step == number else 0

    def _changed_levels(self) -> list[Level]:
        health, combatants = self.state.health, self.state.combatants
        facts = [health.hp, health.damage_taken, combatants.side_of, combatants.sheets, combatants.names]
        if facts == self._measured:
            return []
        self._measured = [part.copy() for part in facts]  # type: ignore[attr-defined]
        before, self._levels = self._levels, {(each.side, each.name): each for each in _levels(self.state)}
        changed = [level for key, level in self._levels.items() if before.get(key) != level]
        return changed + [Level(*key, None, None) for key in before if key not in self._levels]


def _levels(state: FightState) -> Iterator[Level]:
    for side, names in state.combatants.sides.items():
        members = [_level(state, side, name) for name in names]
        if all(member.whole for member in members):
            lost, whole = sum(m.lost or 0 for m in members), sum(m.whole or 0 for m in members)
            yield Level(side, None, lost, whole)
        else:
            yield Level(side, None, sum(state.health.damage_taken[name] for name in names), None)
        yield from members


def _level(state: FightState, side: str, name: str) -> Level:
    hp, sheet = state.health.hp[name], state.combatants.sheets.get(name)
    shown = state.combatants.names.get(name)
    if hp is None or not (sheet and sheet.max_hp):
        return Level(side, name, state.health.damage_taken[name], None, shown)
    return Level(side, name, sheet.max_hp - min(max(hp, 0), sheet.max_hp), sheet.max_hp, shown)
