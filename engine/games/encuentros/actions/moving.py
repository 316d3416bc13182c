"""Movement, spent in any pieces: walking, riding and trampling, getting up and getting down."""

from collections.abc import Iterable, Sequence

from .....events import Action, Effect
from .....events.vocabulary.base import Cell
from ....rules import effects, gear, movement
from ....rules.acting import budget, reveal, set_budgets
from ....rules.checks import ATTACK, Check, make
from ....rules.play import Play, actor_of
from ....rules.scene import SIZES, Scene
from ....rules.units import DISADVANTAGE, DOWN, MOUNTED, Factor, edge_of, verb
from ....space.paths import Way
from ..conditions import Prone
from ..economy import ACTION, FREE, MOVEMENT, spend_movement
from ..hooks import DASHES, FLEEING, IRREGULAR, LYING, MANOEUVRE, MOVES, OWN_TURN, UNSTOPPABLE, UPRIGHT, Rule
from ..sheet import FOOT, fields_of
from .manoeuvres import Hanging, for_size, wrestling

UP_OR_DOWN = 15 * FOOT
MOUNT_SIZE = SIZES.index("large")


class Mounted(Rule):
    id = "mounted"
    traits = (MOUNTED,)

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if ATTACK in check.tags and "mounted-combat" not in fields_of(scene, effect.bearer).talents:
            yield edge_of(effect, DISADVANTAGE)


@verb("move", "(CELL|LENGTH) [climb|swim|crawl|carry|difficult|trample]", MOVEMENT, MOVES)
def move(play: Play, action: Action) -> None:
    name, said = actor_of(action), action.words[0] if action.words else None
    tramples, mounted = said == "trample", play.has(name, MOUNTED)
    if tramples and not (mounted and action.cell):
        play.refuse("trample-needs-mount")
    if tramples and play.has(name, FLEEING):
        play.refuse("must-flee", name=name)
    irregular = play.has(name, IRREGULAR) or (said is not None and not tramples)
    way = Way((), action.length or 0, (action.length or 0) * (2 if irregular else 1))
    if action.cell:
        going = movement.going_for(
            play,
            name,
            always_double=irregular,
            passes=lambda other: mounted and play.size(other) < MOUNT_SIZE,
        )
        way = (movement.straight_way_to if tramples else movement.way_to)(play, name, action.cell, going)
        _require_flight(play, name, action.cell)
    spend_movement(play, name, way.cost)
    if tramples:
        _trample(play, name, way.path)
    usual = "crawl" if play.has(name, LYING) else "ride" if mounted else "walk"
    movement.move(play, name, said if said in ("climb", "swim", "crawl") else usual, way.path, way.length)


def _require_flight(scene: Scene, name: str, cell: Cell) -> None:
    """The terrified may only end further from the nearest enemy."""
    grid = scene.grid
    if not (grid and scene.has(name, FLEEING)):
        return
    threats = [scene.cell(enemy) for enemy in scene.enemies_of(name) if not scene.has(enemy, DOWN)]
    now, then = (
        min((grid.distance(spot, threat) for threat in threats), default=0)
        for spot in (scene.cell(name), cell)
    )
    if threats and then <= now:
        scene.refuse("must-flee", name=name)


def _trample(play: Play, name: str, path: Sequence[Cell]) -> None:
    for other in filter(None, map(play.occupant, path)):
        if (
            play.are_enemies(name, other)
            and play.size(other) < MOUNT_SIZE
            and not play.has(other, UNSTOPPABLE)
        ):
            reveal(play, name)
            check = wrestling(play, name, other, "trip", MANOEUVRE).plus(
                *for_size(play, name, MOUNT_SIZE, other, "trip")
            )
            if play.resolve("trip", make(play, check).met, name, other):
                effects.ensure(play, other, Prone, source=name)


@verb("dash", "", ACTION, MOVES, DASHES, OWN_TURN)
def dash(play: Play, action: Action) -> None:
    name = actor_of(action)
    if name not in play.table.budgets.left:
        play.refuse("cannot-force", verb=play.verb_name("dash"))
    play.forced = False  # this adds to the turn, which a ruling does not waive
    set_budgets(play, name, movement=budget(play, name, MOVEMENT) + budget(play, name, "speed"))


@verb("stand", "", MOVEMENT, MOVES)
def stand(play: Play, action: Action) -> None:
    name = actor_of(action)
    if not (play.has(name, LYING) or play.find(name, Hanging)):
        play.refuse("lacks-condition", names=[name], condition=play.condition_name(Prone.id))
    spend_movement(play, name, UP_OR_DOWN)
    effects.end_all(play, name, Prone)
    effects.end_all(play, name, Hanging)


@verb("prone", "", FREE, UPRIGHT)
def drop_prone(play: Play, action: Action) -> None:
    name = actor_of(action)
    if guard := effects.repelled_by(play, name, Prone):
        play.refuse(
            "repelled",
            name=name,
            guard=play.condition_name(guard.kind),
            condition=play.condition_name(Prone.id),
        )
    effects.apply(play, name, Prone)


@verb("mount", "", MOVEMENT, MOVES, UPRIGHT)
def mount(play: Play, action: Action) -> None:
    name = actor_of(action)
    if play.has(name, MOUNTED):
        play.refuse("already-mounted", name=name)
    spend_movement(play, name, UP_OR_DOWN)
    effects.apply(play, name, Mounted)


@verb("dismount", "", MOVEMENT, MOVES)
def dismount(play: Play, action: Action) -> None:
    name = actor_of(action)
    if not play.has(name, MOUNTED):
        play.refuse("not-mounted", name=name)
    spend_movement(play, name, UP_OR_DOWN)
    effects.end_all(play, name, Mounted)


@verb("pickup", "WEAPON", ACTION, OWN_TURN)
def pickup(play: Play, action: Action) -> None:
    """Also takes the turn's whole movement."""
    name, weapon = actor_of(action), action.weapon or ""
    if budget(play, name, MOVEMENT) < budget(play, name, "speed") and not play.forced:
        play.refuse("pickup-after-moving", name=name)
    gear.pick_up(play, name, weapon)
    set_budgets(play, name, movement=0)
    gear.hold(play, name, (weapon,))
