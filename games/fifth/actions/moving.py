"""Moving, dashing, jumping, dropping prone and standing up."""

from itertools import pairwise

from msgspec.structs import replace

from ....engine.rules import (
    AIMED,
    DESTINATION,
    DOWN,
    LYING,
    MOUNTED,
    AfterMove,
    Cell,
    Contents,
    MeasuredPath,
    MovementCosts,
    Play,
    Rule,
    Scene,
    TurnEnd,
    actor_of,
    budget,
    effects,
    measure,
    movement,
    on,
    spell_cell,
    verb,
    way_for,
    ways,
)
from ....events import Action
from .. import speed
from ..conditions import Frightened, Prone
from ..rolls import attempt, check_of
from ..sheet import FOOT
from ..speed import FLY, MOVED, WALK, allowance_of, printed_speeds, speed_of, spend_movement, usual_manner
from ..tags import ACTION, INCAPACITATED, MOVEMENT
from .grappling import held_by
from .riding import RIDE, rider_of, steered_by

TINY = 0
RUN_UP = 10 * FOOT
LANDING_DC = 10
DRAGGED = "dragged"


def costs_of(scene: Scene, name: str, manner: str, surcharge: int = 0) -> MovementCosts:
    size = scene.size(name)

    def passes(other: str) -> bool:
        theirs = scene.size(other)
        is_borne = other in held_by(scene, name)
        return theirs == TINY or abs(theirs - size) >= 2 or is_borne or scene.has(other, INCAPACITATED)

    def is_crowded(at: Cell) -> bool:
        there = (other for other in scene.others_at(name, at) if other not in held_by(scene, name))
        return any(scene.are_enemies(name, other) and scene.size(other) != TINY for other in there)

    costs = ways.costs_for(scene, name, passes=passes)
    is_rough = costs.is_difficult
    return costs._replace(
        is_difficult=is_crowded if manner == FLY else lambda at: is_rough(at) or is_crowded(at),
        surcharge=surcharge,
    )


@verb("move", f"{DESTINATION} [fly|swim|climb|burrow]", MOVEMENT, AIMED)
def move(play: Play, action: Action) -> None:
    """A rider's line moves the mount that it controls."""
    name = steered_by(play, actor_of(action)) or actor_of(action)
    if play.has(name, MOUNTED):
        play.refuse("mount-goes-its-way", name=name)
    said = next((word for word in action.words if word != "all"), None)
    is_crawling, speeds = play.has(name, LYING), printed_speeds(play, name)
    manner = said or (WALK if is_crawling else usual_manner(play, name))
    if manner in (FLY, "burrow") and not (speeds[manner] or play.forced):
        play.refuse("no-such-speed", name=name, manner=play.word(manner))
    pace = manner if speeds[manner] else WALK
    if not (speed_of(play, name, pace) or play.forced):
        play.refuse("cannot-move", name=name)
    dragged = held_by(play, name)
    is_burdened = any(TINY < play.size(other) > play.size(name) - 2 for other in dragged)
    costs = costs_of(play, name, manner, is_crawling + (pace != manner) + is_burdened)
    along = [*dragged, *filter(None, [rider_of(play, name)])]
    way = way_for(play, replace(action, actor=name), costs, allowance_of(play, name, pace), along=along)
    _go(play, name, "crawl" if is_crawling else manner, way, costs)


def _go(play: Play, name: str, manner: str, way: MeasuredPath, costs: MovementCosts) -> None:
    """It pays only for as much of the way as it covers."""
    start, grid = play.state.positions.at.get(name), play.grid
    if grid and not way.path:
        play.refuse("which-way")
    _require_courage(play, name, way)
    if not movement.move(play, name, manner, way.path, way.length) and grid and start:
        stop = play.cell(name)
        way = measure(grid, start, way.path[: way.path.index(stop) + 1] if stop in way.path else (), costs)
    spend_movement(play, name, way.cost)


def _require_courage(play: Play, name: str, way: MeasuredPath) -> None:
    for fear in play.find_all(name, Frightened) if way.path and not play.forced else ():
        if fear.source and play.is_present(fear.source):
            gap, dread = play.require_grid().gap, play.cells(fear.source)
            if gap(play.cells(name, way.path[-1]), dread) < play.distance(name, fear.source):
                play.refuse("too-frightened", name=name, target=fear.source)


@verb("dash", f"[{ACTION}]", ACTION)
def dash(play: Play, action: Action) -> None:
    speed.dash(play, actor_of(action))


@verb("jump", "(CELL|LENGTH)", MOVEMENT, AIMED)
def jump(play: Play, action: Action) -> None:
    """A long jump, which clears drops and difficult ground."""
    name, length = actor_of(action), action.length or 0
    if play.has(name, LYING) or play.has(name, MOUNTED) or held_by(play, name) or rider_of(play, name):
        play.refuse("cannot-jump", name=name)
    way = _leap(play, name, action.cell) if action.cell else MeasuredPath((), length, length)
    longest = play.sheet(name).abilities["str"] * FOOT // (1 if budget(play, name, MOVED) >= RUN_UP else 2)
    if way.length > longest and not play.forced:
        play.refuse("jump-too-long", name=name, length=play.length(way.length), most=play.length(longest))
    speed.require_movement(play, name, way.cost)
    _go(play, name, "jump", way, costs_of(play, name, FLY))
    if action.cell and action.cell == play.cell(name) and ways.difficulty_for(play, name)(action.cell):
        landing = replace(check_of(play, name, "acrobatics"), against=LANDING_DC)
        if not attempt(play, landing).met:
            effects.ensure(play, name, Prone)


def _leap(scene: Scene, name: str, cell: Cell) -> MeasuredPath:
    ways.require_elsewhere(scene, name, cell)
    grid, start, costs = scene.require_grid(), scene.cell(name), costs_of(scene, name, FLY)
    path = grid.line(start, cell)
    for here, onward in pairwise([start, *path]):
        if not grid.can_pass(here, onward, costs.span) or costs.is_blocked(here, onward):
            scene.refuse("way-blocked", name=name, cell=spell_cell(onward))
    return measure(grid, start, path)


@verb("stand", "", MOVEMENT)
def stand(play: Play, action: Action) -> None:
    name = actor_of(action)
    if not play.find(name, Prone):
        play.refuse("not-prone", name=name)
    speed.spend_half_speed(play, name)
    effects.end_all(play, name, Prone, "cleared")


@verb("prone", "", MOVEMENT)
def prone(play: Play, action: Action) -> None:
    name = actor_of(action)
    if play.find(name, Prone) or play.has(name, MOUNTED):
        play.refuse("cannot-drop", name=name)
    if not (speed_of(play, name) or play.forced):
        play.refuse("cannot-move", name=name)
    effects.require_applicable(play, name, Prone)
    effects.apply(play, name, Prone)


class Crowding(Rule):
    @on(AfterMove, priority=-1)
    def drag(self, play: Play, moment: AfterMove) -> None:
        grid, to = play.grid, moment.move.to
        if grid and moment.start and to and moment.move.manner not in (movement.PUSHED, DRAGGED, RIDE):
            held = {n: grid.shifted(play.cell(n), moment.start, to) for n in held_by(play, moment.subject)}
            movement.take_along(play, moment, held, DRAGGED)

    @on(TurnEnd)
    def trip(self, play: Play, moment: TurnEnd) -> None:
        """One who ends its turn in another's space."""
        name = moment.subject
        if play.grid and play.is_present(name) and not (play.has(name, MOUNTED) or play.has(name, DOWN)):
            there = (other for other in play.others_at(name, play.cell(name)) if not play.has(other, DOWN))
            if any(TINY < play.size(name) <= play.size(other) for other in there):
                effects.ensure(play, name, Prone)


CONTENTS: Contents = (move, dash, jump, stand, prone, Crowding)
