"""Derribar."""

from ....engine.rules import (
    HOSTILE,
    NO_TURN,
    YES_OR_NO,
    Check,
    Choice,
    Contents,
    Play,
    actor_of,
    effects,
    verb,
)
from ....events import Action, Modifier
from ..arms import melee_weapon_for, require_reach
from ..attacking import strike_at, touch
from ..conditions import Prone
from ..economy import STANDARD
from ..rolls import best_of, oppose, size_edge
from ..sheet import fields_of
from ..tags import ATTACKS, NO_COUNTER, RESTRAINED

STURDY = 4
TRIP_BACK = Choice("trip-back", YES_OR_NO, default="no")


@verb("trip", "NAME", STANDARD, ATTACKS, HOSTILE)
def trip(play: Play, action: Action) -> None:
    actor, target, weapon = actor_of(action), action.target, melee_weapon_for(play, action)
    require_reach(play, actor, target, weapon.reach, action)
    try_to_trip(play, actor, target, strike_at(play, actor, target, weapon))


def try_to_trip(play: Play, actor: str, target: str, attack_roll: Check) -> bool:
    """The attack roll, the opposed check and any trip back. Returns whether the target fell."""
    if not touch(play, attack_roll):
        return False
    if _topple(play, actor, target):
        return True
    if wants_to_counter(play, TRIP_BACK, target, actor):
        _topple(play, target, actor)
    return False


def wants_to_counter(play: Play, choice: Choice, name: str, against: str) -> bool:
    """Those who cannot are not asked."""
    if any(play.has(name, trait) for trait in (RESTRAINED, NO_COUNTER, NO_TURN)):
        return False
    return play.choose(choice, name, against) == "yes"


def _topple(play: Play, actor: str, target: str) -> bool:
    sturdy = Modifier("sturdy", STURDY if fields_of(play, target).sturdy else 0)
    pull = best_of(play, actor, "trip", ("str", "dex"), target).plus(size_edge(play, actor, target))
    footing = best_of(play, target, "resist-trip", ("str", "dex", "acrobatics"), actor)
    footing = footing.plus(size_edge(play, target, actor), sturdy)
    fell = play.resolve("trip", oppose(play, pull, footing).won, actor, target)
    if fell:
        effects.ensure(play, target, Prone, source=actor)
    return fell


CONTENTS: Contents = (trip, TRIP_BACK)
