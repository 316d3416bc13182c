"""Combate montado: getting on and off, and riding over the smaller."""

from collections.abc import Iterable, Sequence

from ....engine.rules import effects
from ....engine.rules.acting import reveal
from ....engine.rules.checks import ATTACK, Check, roll_check
from ....engine.rules.conditions import ADVANTAGE, DEAD, DISADVANTAGE, MOUNTED, Factor, edge_of
from ....engine.rules.play import Play, actor_of
from ....engine.rules.scene import SIZES, Scene
from ....engine.rules.verbs import verb
from ....events import Action, Edge, Effect
from ....events.vocabulary.base import Cell
from ..conditions import Prone
from ..economy import MOVEMENT, spend_movement
from ..hooks import MANOEUVRE, MOVES, UNSTOPPABLE, UPRIGHT, Rule
from ..sheet import FOOT, fields_of
from .manoeuvres import wrestling

ON_OR_OFF = 15 * FOOT
MOUNT_SIZE = SIZES.index("large")


class Mounted(Rule):
    id = "mounted"
    traits = (MOUNTED,)

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if ATTACK in check.tags and "mounted-combat" not in fields_of(scene, effect.bearer).talents:
            yield edge_of(effect, DISADVANTAGE)


@verb("mount", "", MOVEMENT, MOVES, UPRIGHT)
def mount(play: Play, action: Action) -> None:
    name = actor_of(action)
    if play.has(name, MOUNTED):
        play.refuse("already-mounted", name=name)
    spend_movement(play, name, ON_OR_OFF)
    effects.apply(play, name, Mounted)


@verb("dismount", "", MOVEMENT, MOVES)
def dismount(play: Play, action: Action) -> None:
    name = actor_of(action)
    if not play.has(name, MOUNTED):
        play.refuse("not-mounted", name=name)
    spend_movement(play, name, ON_OR_OFF)
    effects.end_all(play, name, Mounted)


def rides_through(scene: Scene, name: str, other: str) -> bool:
    """An enemy that is smaller than the mount does not block it."""
    return scene.has(name, MOUNTED) and scene.size(other) < MOUNT_SIZE


def trample(play: Play, name: str, path: Sequence[Cell]) -> None:
    """A free trip, with the mount's size, against each smaller enemy on the way."""
    for cell in path:
        other = play.occupant(cell)
        if other and _can_be_trampled(play, name, other):
            reveal(play, name)
            check = wrestling(play, name, other, "trip", MANOEUVRE).plus(Edge("size", ADVANTAGE))
            if play.resolve("trip", roll_check(play, check).met, name, other):
                effects.ensure(play, other, Prone, source=name)


def _can_be_trampled(scene: Scene, name: str, other: str) -> bool:
    if scene.has(other, DEAD) or scene.has(other, UNSTOPPABLE):
        return False
    return scene.are_enemies(name, other) and rides_through(scene, name, other)
