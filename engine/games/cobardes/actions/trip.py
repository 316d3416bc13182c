"""Derribar."""

from .....events import Action, Modifier
from ....rules import effects, movement
from ....rules.checks import Check
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import HOSTILE, NO_TURN, verb
from ..arms import melee_weapon
from ..attacking import shake, strike_at, touch
from ..conditions import Prone
from ..economy import STANDARD
from ..hooks import ATTACKS, NO_COUNTER, RESTRAINED
from ..rolls import best_of, oppose, size_edge
from ..sheet import fields_of

STURDY = 4


@verb("trip", "NAME", STANDARD, ATTACKS, HOSTILE)
def trip(play: Play, action: Action) -> None:
    actor, weapon = actor_of(action), melee_weapon(play, actor_of(action), action.weapon)
    movement.reach_for(play, actor, action.target, weapon.reach, action)
    try_to_trip(play, actor, action.target, strike_at(play, actor, action.target, weapon))


def try_to_trip(play: Play, actor: str, target: str, attack_roll: Check) -> bool:
    """The attack roll, the opposed check and any trip back. Returns whether the target fell."""
    if not touch(play, attack_roll):
        return False
    fell = _topple(play, actor, target)
    shake(play, target)
    if not fell and wants_to_counter(play, "trip-back", target, actor):
        _topple(play, target, actor)
    return fell


def wants_to_counter(play: Play, question: str, name: str, against: str) -> bool:
    return _can_counter(play, name) and play.choose(question, name, ("yes", "no"), against) == "yes"


def _can_counter(scene: Scene, name: str) -> bool:
    return not any(scene.has(name, trait) for trait in (RESTRAINED, NO_COUNTER, NO_TURN))


def _topple(play: Play, actor: str, target: str) -> bool:
    push = best_of(play, actor, "trip", ("str", "dex"), target).plus(size_edge(play, actor, target))
    hold = best_of(play, target, "resist-trip", ("str", "dex", "acrobatics"), actor)
    hold = hold.plus(
        size_edge(play, target, actor), Modifier("sturdy", STURDY * fields_of(play, target).sturdy)
    )
    fell = play.resolve("trip", oppose(play, push, hold).won, actor, target)
    if fell:
        effects.ensure(play, target, Prone, source=actor)
    return fell
