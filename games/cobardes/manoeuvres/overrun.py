"""Arrollar."""

from collections.abc import Callable, Sequence

from ....engine.rules import (
    NO_TURN,
    Cell,
    Check,
    Choice,
    Contents,
    Grid,
    Play,
    Scene,
    actor_of,
    spell_cell,
    verb,
    ways,
)
from ....events import Action, Modifier
from ..arms import melee_weapon_for
from ..attacking import strike_at
from ..economy import MOVE_AND_STANDARD
from .approach import RUN_UP, TAGS, costs_for, go, plan, require_within_speed, stop_in_front
from .trip import try_to_trip

STAND_OR_YIELD = Choice("overrun", ("avoid", "block"), default="avoid")


@verb("overrun", "NAME [to CELL]", MOVE_AND_STANDARD, *TAGS)
def overrun(play: Play, action: Action) -> None:
    run_over(play, action)


def run_over(play: Play, action: Action, *to_hit: Modifier) -> None:
    actor, target = actor_of(action), action.target
    if play.size(target) > play.size(actor) + 1:
        play.refuse("too-large", name=actor, target=target, verb=play.verb_name("overrun"))
    trip = strike_at(play, actor, target, melee_weapon_for(play, action)).plus(*to_hit)
    approach = plan(play, action, RUN_UP)
    whole_path = _path_through(play, play.grid, action) if play.grid else ()
    if play.resolve("overrun", _gets_past(play, actor, target, trip), actor, target):
        go(play, action, whole_path, approach.way.length)
    else:
        stop_in_front(play, action, approach)


def _gets_past(play: Play, actor: str, target: str, trip: Check) -> bool:
    if play.has(target, NO_TURN):  # it is in no state to block
        return True
    if play.choose(STAND_OR_YIELD, target, actor) == "avoid":
        return True
    return try_to_trip(play, actor, target, trip)


def _path_through(play: Play, grid: Grid, action: Action) -> Sequence[Cell]:
    """To the cell named, or to the first one past the target."""
    actor, target = actor_of(action), action.target

    def is_over(at: Cell) -> bool:
        return grid.gap(play.cells(actor, at), play.cells(target)) == 0

    path = _straight_on(play, grid, action, is_over)
    if action.cell and path[-1:] != [action.cell]:
        path = grid.line(play.cell(actor), action.cell)
    if not any(map(is_over, path[:-1])) or is_over(path[-1]):
        if action.cell:
            play.refuse("not-past-target", cell=spell_cell(action.cell), target=target)
        play.refuse("no-room-past", target=target)
    ways.require_free(play, actor, path[-1])
    costs = costs_for(play, actor, through=target)
    require_within_speed(play, action, ways.straight_way(play, actor, path, costs))
    return path


def _straight_on(scene: Scene, grid: Grid, action: Action, is_over: Callable[[Cell], bool]) -> list[Cell]:
    """Through the target: until it is clear of it, or as far off as the cell named."""
    actor, path = actor_of(action), list[Cell]()
    start = scene.cell(actor)
    for cell in ways.line_through(scene, actor, action.target):
        path.append(cell)
        if action.cell:
            if grid.distance(start, cell) >= grid.distance(start, action.cell):
                break
        elif len(path) > 1 and is_over(path[-2]) and not is_over(cell):
            break
    return path


CONTENTS: Contents = (overrun, STAND_OR_YIELD)
