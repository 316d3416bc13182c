"""Going straight at someone, as a charge, an overrun and a rush all do."""

from collections.abc import Sequence
from typing import NamedTuple

from ....engine.rules import (
    CELL,
    HOSTILE,
    Cell,
    Grid,
    MeasuredPath,
    MovementCosts,
    Play,
    Scene,
    actor_of,
    effects,
    movement,
    ranges,
    ways,
)
from ....events import Action
from ..actions.moving import allowance_of, require_easy_ground, speed_of
from ..conditions import Prone
from ..economy import is_surprise_round
from ..revisions import is_first_revision
from ..tags import ATTACKS, MOVES, UPRIGHT

TAGS = (ATTACKS, HOSTILE, MOVES, UPRIGHT)
RUN_UP = 300


class Approach(NamedTuple):
    """The way up to the target, before it is walked."""

    way: MeasuredPath  # without a map, its path is empty
    speed_left: int


def plan(play: Play, action: Action, run_up: int, reach: int = CELL) -> Approach:
    """Without a map, the line's `range` is the distance moved; if it gives none, the run-up is."""
    actor, target = actor_of(action), action.target
    if actor == target:
        play.refuse("own-target", name=actor)
    if play.grid:
        way = _way_into_reach(play, play.grid, actor, target, reach)
    else:
        length = run_up if action.range is None else action.range
        way = MeasuredPath((), length, length)
    if way.length < run_up and not play.forced:
        play.refuse(
            "no-run-up",
            verb=play.verb_name(action.verb),
            least=play.length(run_up),
            name=actor,
            distance=play.length(way.length),
            target=target,
        )
    return Approach(way, require_within_speed(play, action, way))


def require_within_speed(play: Play, action: Action, way: MeasuredPath) -> int:
    """Returns what is left. A charge has twice the speed, but not in a surprise round."""
    actor = actor_of(action)
    speed, limit = speed_of(play, actor), "speed"
    if action.verb == "charge":
        require_easy_ground(play, actor, way.path)
        speed, limit = (speed, "surprise-charge") if is_surprise_round(play) else (2 * speed, "charge")
    if (allowance := allowance_of(play, actor, speed, limit)) and way.cost > speed:
        allowance.refuse(way.cost)
    return max(0, speed - way.cost)


def costs_for(scene: Scene, name: str, through: str | None = None) -> MovementCosts:
    """These are all the movement of a turn, so their diagonals are counted from the first."""
    costs = ways.costs_for(scene, name, passes=lambda other: other == through)
    return costs._replace(owes_long_step=False)


def _way_into_reach(scene: Scene, grid: Grid, actor: str, target: str, reach: int) -> MeasuredPath:
    ranges.require_line_of_effect(scene, actor, target)
    here, goal, path = scene.cell(actor), scene.cells(target), []
    for cell in ways.line_through(scene, actor, target):
        own = scene.cells(actor, here)
        if grid.gap(own, goal) <= max(reach, CELL) and (grid.has_line(own, goal) or is_first_revision(scene)):
            break
        here = cell
        path.append(cell)
    return ways.straight_way(scene, actor, path, costs_for(scene, actor))


def go(play: Play, action: Action, path: Sequence[Cell], length: int) -> None:
    """Along the path on a map, and by the length without one."""
    if play.grid:
        movement.move(play, actor_of(action), action.verb, path)
    elif length:
        movement.move(play, actor_of(action), action.verb, length=length)


def stop_in_front(play: Play, action: Action, approach: Approach) -> None:
    """If that cell is taken, prone in the last free one."""
    actor, way = actor_of(action), approach.way
    path = ways.to_last_free(play, actor, way.path)
    go(play, action, path, way.length)
    if path != way.path:
        effects.ensure(play, actor, Prone)
