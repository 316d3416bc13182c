"""Winning by an objective. Any side also wins when every enemy is down."""

from collections.abc import Iterator
from typing import NamedTuple

from ....engine.rules import DOWN, Play, Scene, plain, spell_cell
from ....events import FightWon
from ..sheet import Options, fields_of
from ..tags import FLEEING, is_able

# A `device` is achieved when the game master says so.
NAMES_A_CELL = {"leader": False, "rout": False, "position": True, "device": False}


class _Objective(NamedTuple):
    side: str
    kind: str
    cell: str  # as it is spelled, or empty


def achieved(scene: Scene) -> tuple[str, str] | None:
    """The objectives that any line can meet."""
    for side, kind, _ in _objectives(scene):
        if kind == "leader" and _has_felled_the_leaders(scene, side):
            return side, kind
        if kind == "rout" and _has_routed_the_enemy(scene, side):
            return side, kind
    return None


def check_positions(play: Play) -> None:
    """As a round ends."""
    for side, kind, cell in _objectives(play):
        if kind == "position" and play.state.setting.winner is None and _holds(play, side, cell):
            play.emit(FightWon(side, kind))


def _objectives(scene: Scene) -> Iterator[_Objective]:
    given = {plain(side): objective for side, objective in scene.options(Options).objectives.items()}
    for side in scene.state.combatants.sides:
        if objective := given.get(plain(side)):
            kind, _, cell = objective.partition(" ")
            yield _Objective(side, kind, cell)


def _enemies(scene: Scene, side: str) -> list[str]:
    return [name for name, its_side in scene.state.combatants.side_of.items() if its_side != side]


def _has_felled_the_leaders(scene: Scene, side: str) -> bool:
    """The enemy had leaders, and all are down or gone."""
    present = [name for name in _enemies(scene, side) if fields_of(scene, name).leader]
    gone = [name for name in scene.departed_from_other_than(side) if fields_of(scene, name).leader]
    return bool(present or gone) and all(scene.has(name, DOWN) for name in present)


def _has_routed_the_enemy(scene: Scene, side: str) -> bool:
    left = [name for name in _enemies(scene, side) if not scene.has(name, DOWN)]
    return bool(left) and all(scene.has(name, FLEEING) for name in left)


def _holds(scene: Scene, side: str, cell: str) -> bool:
    if scene.grid is None:
        return False
    members = scene.state.combatants.sides[side]
    return any(cell in map(spell_cell, scene.cells(name)) and is_able(scene, name) for name in members)
