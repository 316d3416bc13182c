"""Arrollar."""

from collections.abc import Sequence

from ....engine.rules import (
    NO_TURN,
    Cell,
    Check,
    Choice,
    Contents,
    Grid,
    Play,
    actor_of,
    movement,
    spell_cell,
    verb,
)
from ....events import Action, Modifier
from ..arms import melee_weapon_for
from ..attacking import strike_at
from ..economy import MOVE_AND_STANDARD
from .approach import RUN_UP, TAGS, Approach, costs_for, go, plan, require_within_speed, stop_in_front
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
    whole_path = _path_through(play, play.grid, action, approach) if play.grid else ()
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


def _path_through(play: Play, grid: Grid, action: Action, approach: Approach) -> Sequence[Cell]:
    """To the cell named, or to the one just past the target."""
    actor, target = actor_of(action), action.target
    start, over = play.cell(actor), play.cell(target)
    beyond = movement.away_from(grid, start, over)
    if not action.cell and not beyond:
        play.refuse("no-room-past", target=target)
    end = action.cell or beyond[0]
    if end in beyond:
        path = [*approach.way.path, over, *beyond[: beyond.index(end) + 1]]
    else:
        path = grid.line(start, end)
    if over not in path[:-1]:
        play.refuse("not-past-target", cell=spell_cell(end), target=target)
    movement.require_free(play, actor, end)
    costs = costs_for(play, actor, through=target)
    require_within_speed(play, action, movement.straight_way(play, actor, path, costs))
    return path


CONTENTS: Contents = (overrun, STAND_OR_YIELD)
