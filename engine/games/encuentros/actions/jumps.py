"""Salto largo and salto alto."""

from .....events import Action
from .....events.vocabulary.base import Cell
from ....rules import movement
from ....rules.checks import make
from ....rules.play import Play, actor_of
from ....rules.scene import spell_cell
from ....rules.units import verb
from ....space.grid import DROP, WALL, Grid
from ..economy import MOVEMENT, spend_movement
from ..hooks import ACTIVE, MOVES, UPRIGHT
from ..rolls import check_of
from ..sheet import FOOT
from .manoeuvres import fall

RUN_UP = 10 * FOOT
STRETCH = 5 * FOOT
HIGH_IS_SHORTER_BY = 5 * FOOT
TO_STRETCH = 15


@verb("jump", "long (CELL|LENGTH)|high LENGTH", MOVEMENT, MOVES, UPRIGHT)
def jump(play: Play, action: Action) -> None:
    name, is_high, grid = actor_of(action), "high" in action.words, play.grid
    sure = max(0, play.sheet(name).abilities["str"] * FOOT - HIGH_IS_SHORTER_BY * is_high)
    tried = grid.distance(play.cell(name), action.cell) if grid and action.cell else action.length or 0
    path = _arc(play, grid, name, action.cell) if grid and action.cell else []
    if tried > sure + STRETCH and not play.forced:
        play.refuse("jump-too-far", name=name, sure=play.length(sure), most=play.length(sure + STRETCH))
    spend_movement(play, name, RUN_UP if is_high else RUN_UP + tried)
    reached = tried if tried <= sure or _stretches(play, name) else sure
    if not (grid and path):
        movement.move(play, name, "jump-high" if is_high else "jump", length=reached)
        return
    start = play.cell(name)
    while path and (grid.distance(start, path[-1]) > reached or play.occupant(path[-1])):
        path.pop()
    movement.move(play, name, "jump", path)
    if path and grid.ground(path[-1]) == DROP:
        fall(play, name, None)


def _arc(play: Play, grid: Grid, name: str, cell: Cell) -> list[Cell]:
    """Over drops and difficult ground, but not over walls or enemies."""
    movement.require_elsewhere(play, name, cell)
    going, path = movement.going_for(play, name), grid.line(play.cell(name), cell)
    for over in path:
        if grid.ground(over) == WALL or going.is_blocked(over):
            play.refuse("way-blocked", name=name, cell=spell_cell(over))
    return path


def _stretches(play: Play, name: str) -> bool:
    check = check_of(play, name, "str", ACTIVE, purpose="jump", against=TO_STRETCH)
    return play.resolve("jump", make(play, check).met, name)
