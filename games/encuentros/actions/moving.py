"""Movement, spent in any pieces: going somewhere, running, getting up and down, and fetching a weapon."""

from ....engine.rules import (
    AIMED,
    DESTINATION,
    DOWN,
    LYING,
    MOUNTED,
    Cell,
    Contents,
    Grid,
    MeasuredPath,
    MovementCosts,
    Play,
    Scene,
    actor_of,
    budget,
    effects,
    gear,
    movement,
    set_budgets,
    verb,
    way_for,
    ways,
)
from ....events import Action, BudgetChanged
from ..conditions import Prone
from ..economy import ACTION, FREE, MOVEMENT, SPEED, allowance_of, has_open_turn, spend_movement
from ..revisions import is_first_revision
from ..sheet import FOOT
from ..tags import DASHES, FETCHES, FLEEING, IRREGULAR, MOVES, OWN_TURN, UPRIGHT
from .push import Hanging
from .riding import rides_through, trample

TO_STAND = 15 * FOOT
GAITS = ("climb", "swim", "crawl")
IRREGULAR_WAYS = (*GAITS, "carry", "difficult")


@verb("move", f"{DESTINATION} [{'|'.join(IRREGULAR_WAYS)}|trample [CROWD]]", MOVEMENT, MOVES, AIMED)
def move(play: Play, action: Action) -> None:
    name, tramples = actor_of(action), "trample" in action.words
    leads_somewhere = action.cell or action.towards or action.away_from
    if tramples and not (play.has(name, MOUNTED) and (leads_somewhere if play.grid else action.targets)):
        play.refuse("trample-needs-mount")
    way = _way(play, action)
    if play.grid and play.has(name, FLEEING):
        _require_flight(play, play.grid, name, (play.cell(name), *way.path)[-1])
    spend_movement(play, name, way.cost)
    if tramples:
        passed = (other for at in way.path for cell in play.cells(name, at) for other in play.occupants(cell))
        trample(play, name, list(dict.fromkeys(passed)), action.targets)
    movement.move(play, name, _manner(play, action), way.path, way.length)


def costs_for(scene: Scene, name: str, irregular: bool = False) -> MovementCosts:
    costs = ways.costs_for(
        scene, name, always_double=irregular, passes=lambda other: rides_through(scene, name, other)
    )
    return costs._replace(owes_long_step=False) if is_first_revision(scene) else costs


def _way(play: Play, action: Action) -> MeasuredPath:
    """Irregular movement costs double, once, however many causes it has."""
    name = actor_of(action)
    irregular = play.has(name, IRREGULAR) or any(word in IRREGULAR_WAYS for word in action.words)
    costs, allowance = costs_for(play, name, irregular), allowance_of(play, name)
    return way_for(play, action, costs, allowance, straight="trample" in action.words)


def _manner(scene: Scene, action: Action) -> str:
    if gait := next((word for word in action.words if word in GAITS), None):
        return gait
    if scene.has(actor_of(action), LYING):
        return "crawl"
    return "ride" if scene.has(actor_of(action), MOUNTED) else "walk"


def _require_flight(scene: Scene, grid: Grid, name: str, end: Cell) -> None:
    """The terrified may only end further from the nearest enemy."""
    threats = [scene.cells(enemy) for enemy in scene.enemies_of(name) if not scene.has(enemy, DOWN)]

    def to_nearest(cell: Cell) -> int:
        return min(grid.gap(scene.cells(name, cell), threat) for threat in threats)

    if threats and to_nearest(end) <= to_nearest(scene.cell(name)):
        scene.refuse("must-flee", name=name)


@verb("dash", "", ACTION, MOVES, DASHES, OWN_TURN)
def dash(play: Play, action: Action) -> None:
    """Its speed again. Forced outside its turn it has nothing to add to, but forced moves are free."""
    name = actor_of(action)
    if has_open_turn(play, name):
        play.emit(BudgetChanged(name, {MOVEMENT: budget(play, name, MOVEMENT) + budget(play, name, SPEED)}))


@verb("stand", "", MOVEMENT, MOVES)
def stand(play: Play, action: Action) -> None:
    name = actor_of(action)
    if not (play.find(name, Prone) or play.find(name, Hanging)):
        play.refuse("already-standing", name=name)
    spend_movement(play, name, TO_STAND)
    effects.end_all(play, name, Prone)
    effects.end_all(play, name, Hanging)


@verb("prone", "", FREE, UPRIGHT)
def drop_prone(play: Play, action: Action) -> None:
    effects.require_applicable(play, actor_of(action), Prone)
    effects.apply(play, actor_of(action), Prone)


@verb("pickup", "WEAPON", ACTION, OWN_TURN, FETCHES)
def pickup(play: Play, action: Action) -> None:
    """Also takes the turn's whole movement."""
    name, weapon = actor_of(action), action.weapon
    assert weapon is not None
    if budget(play, name, MOVEMENT) < budget(play, name, SPEED) and not play.forced:
        play.refuse("pickup-after-moving", name=name)
    gear.pick_up(play, name, weapon)
    set_budgets(play, name, movement=0)
    gear.hold(play, name, (weapon,))


CONTENTS: Contents = (move, dash, stand, drop_prone, pickup)
