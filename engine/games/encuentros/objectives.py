"""Winning by an objective. Any side also wins when every enemy is down."""

from collections.abc import Iterator

from ....events import FightWon
from ....events.wording import plain
from ...rules.play import Play
from ...rules.scene import Scene, spell_cell
from ...rules.units import DOWN, NO_TURN
from .hooks import FLEEING
from .sheet import Options, fields_of

NAMES_A_CELL = {"leader": False, "rout": False, "position": True, "device": False}


def _objectives(scene: Scene) -> Iterator[tuple[str, str, str]]:
    """Each side that has one, with the objective and any cell."""
    given = {plain(side): objective for side, objective in scene.options(Options).objectives.items()}
    for side in scene.table.cast.sides if given else ():
        objective, _, cell = given.get(plain(side), "").partition(" ")
        yield side, objective, cell


def achieved(scene: Scene) -> tuple[str, str] | None:
    """The objectives that any line can meet."""
    for side, objective, _ in _objectives(scene):
        enemies = [name for name, its in scene.table.cast.side_of.items() if its != side] if objective else []
        standing = [name for name in enemies if not scene.has(name, DOWN)]
        if objective == "leader":
            leaders = [
                n for n in (*enemies, *scene.departed_from_other_than(side)) if fields_of(scene, n).leader
            ]
            if leaders and not set(leaders) & set(standing):
                return side, objective
        if objective == "rout" and standing and all(scene.has(name, FLEEING) for name in standing):
            return side, objective
    return None


def check_positions(play: Play) -> None:
    """As a round ends."""
    at = play.table.positions.at
    for side, objective, cell in _objectives(play):
        holders = (
            name for name in play.table.cast.sides[side] if name in at and spell_cell(at[name]) == cell
        )
        if play.table.setting.winner is None and any(not play.has(name, NO_TURN) for name in holders):
            play.emit(FightWon(side, objective))
