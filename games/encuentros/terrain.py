"""What follows from where and how one stands: cover, high ground, being flanked, and being off guard."""

from itertools import combinations

from ...engine.rules import (
    ADVANTAGE,
    ATTACK,
    DEAD,
    LYING,
    TARGET,
    AfterChange,
    Attempt,
    BeforeRoll,
    Condition,
    Contents,
    Cover,
    Grid,
    Play,
    Rule,
    Scene,
    effects,
    on,
    ways,
)
from ...events import Edge
from .hands import weapons_in_hand
from .sheet import FOOT
from .tags import CONCEALING, MELEE, OUT_OF_SIGHT, RANGED, is_able

HIGH_ENOUGH = 15 * FOOT
FLANKING = 2


class MinorCover(Cover):
    id = "minor-cover"
    worth = 2


class MajorCover(Cover):
    id = "major-cover"
    traits = (CONCEALING,)
    worth = 5


class TotalCover(Cover):
    id = "total-cover"
    traits = (CONCEALING, OUT_OF_SIGHT)
    worth = 5

    @on(Attempt, TARGET)
    def stop_missiles(self, scene: Scene, moment: Attempt) -> None:
        if RANGED in moment.check.tags:
            scene.refuse("total-cover", name=self.bearer)


class HighGround(Condition):
    id = "high-ground"
    edge = {ATTACK: ADVANTAGE}

    @classmethod
    def require_rulable(cls, scene: Scene, bearer: str) -> None:
        if scene.grid:
            scene.refuse("high-ground-on-map")


class OffGuard(Condition):
    id = "off-guard"
    exposes = {MELEE: ADVANTAGE}


class Flanked(Condition):
    id = "flanked"

    @on(BeforeRoll, TARGET)
    def expose(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags:
            moment.add(self.modifier(FLANKING))


def from_above(scene: Scene, attacker: str, target: str) -> list[Edge]:
    """High ground on a map."""
    if scene.grid is None:
        return []
    above = scene.grid.elevation(scene.cell(attacker)) - scene.grid.elevation(scene.cell(target))
    return [Edge(HighGround.id, ADVANTAGE)] if above >= HIGH_ENOUGH else []


class Footing(Rule):
    """Being off guard and flanked follow from where and how one stands."""

    @on(AfterChange)
    def derive(self, play: Play, moment: AfterChange) -> None:
        name = moment.subject
        lives = not play.has(name, DEAD)
        effects.derive(play, name, OffGuard, lives and _is_off_guard(play, name))
        pairs = _flanking_pairs(play, play.grid, name) if play.grid else []
        # The players are not told of it while only a secret combatant could explain it.
        is_secret = all(pair & play.state.combatants.secret for pair in pairs)
        effects.derive(play, name, Flanked, lives and bool(pairs), secret=is_secret)


def _is_off_guard(scene: Scene, name: str) -> bool:
    """Prone, on difficult ground, or holding a ranged weapon."""
    if scene.has(name, LYING):
        return True
    if scene.grid and ways.difficulty_for(scene, name)(scene.cell(name)):
        return True
    return any(weapon.kind == RANGED for weapon in weapons_in_hand(scene, name))


def _flanking_pairs(scene: Scene, grid: Grid, name: str) -> list[set[str]]:
    """Able enemies, adjacent on opposite sides or corners."""
    cells, ways_round = scene.cells(name), len(grid.compass)
    side_of = scene.state.combatants.side_of
    enemies = [
        (near, other)
        for near in grid.bordering(cells)
        for other in scene.occupants(near)
        if side_of[other] != side_of[name] and is_able(scene, other)
    ]
    if len(enemies) < 2:
        return []
    threats = [(bearing, other) for near, other in enemies for bearing in grid.bearings(cells, near)]
    return [
        {one, other}
        for (here, one), (there, other) in combinations(threats, 2)
        if one != other and (here - there) % ways_round == ways_round // 2
    ]


CONTENTS: Contents = (MinorCover, MajorCover, TotalCover, HighGround, OffGuard, Flanked, Footing)
