"""Combate montado: getting on and off, and riding over the smaller."""

from collections.abc import Sequence

from ....engine.rules import (
    ADVANTAGE,
    ATTACK,
    DEAD,
    DISADVANTAGE,
    MOUNTED,
    PREPARES,
    SIZES,
    BeforeRoll,
    Condition,
    Contents,
    Play,
    Scene,
    actor_of,
    effects,
    on,
    reveal,
    roll_check,
    verb,
)
from ....events import Action, Edge
from ..conditions import Prone
from ..economy import MOVEMENT, spend_movement
from ..sheet import FOOT, fields_of
from ..tags import MANOEUVRE, MOVES, UNSTOPPABLE, UPRIGHT
from .manoeuvres import wrestling

ON_OR_OFF = 15 * FOOT
MOUNT_SIZE = SIZES.index("large")


class Mounted(Condition):
    id = "mounted"
    traits = (MOUNTED,)

    @on(BeforeRoll)
    def unsteady_the_blow(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and "mounted-combat" not in fields_of(scene, self.bearer).talents:
            moment.add(self.as_edge(DISADVANTAGE))


@verb("mount", "", MOVEMENT, MOVES, UPRIGHT, PREPARES)
def mount(play: Play, action: Action) -> None:
    name = actor_of(action)
    if play.has(name, MOUNTED):
        play.refuse("already-mounted", name=name)
    spend_movement(play, name, ON_OR_OFF)
    effects.apply(play, name, Mounted)


@verb("dismount", "", MOVEMENT, MOVES, PREPARES)
def dismount(play: Play, action: Action) -> None:
    name = actor_of(action)
    if not play.has(name, MOUNTED):
        play.refuse("not-mounted", name=name)
    spend_movement(play, name, ON_OR_OFF)
    effects.end_all(play, name, Mounted)


def rides_through(scene: Scene, name: str, other: str) -> bool:
    """An enemy that is smaller than the mount does not block it."""
    return scene.has(name, MOUNTED) and scene.size(other) < MOUNT_SIZE


def trample(play: Play, name: str, on_the_way: Sequence[str], named: Sequence[str]) -> None:
    """A free trip, with the mount's size, against each smaller enemy on the way, or each one named."""
    for other in named:
        if not _can_be_trampled(play, name, other) or (play.grid and other not in on_the_way):
            play.refuse("cannot-trample", name=name, target=other)
    for other in named or on_the_way:
        if _can_be_trampled(play, name, other):
            reveal(play, name)
            check = wrestling(play, name, other, "trip", MANOEUVRE).plus(Edge("size", ADVANTAGE))
            if play.resolve("trip", roll_check(play, check).met, name, other):
                effects.ensure(play, other, Prone, source=name)


def _can_be_trampled(scene: Scene, name: str, other: str) -> bool:
    if scene.has(other, DEAD) or scene.has(other, UNSTOPPABLE):
        return False
    return scene.are_enemies(name, other) and rides_through(scene, name, other)


CONTENTS: Contents = (Mounted, mount, dismount)
