"""Desarmar."""

from msgspec.structs import replace

from ....engine.rules import (
    ATTACK,
    HOSTILE,
    YES_OR_NO,
    Check,
    Choice,
    Contents,
    Play,
    Scene,
    actor_of,
    gear,
    permit,
    ranges,
    verb,
)
from ....events import Action, Modifier, Weapon
from .. import arms
from ..attacking import strike_at
from ..economy import STANDARD
from ..rolls import oppose, size_edge, wrestling
from ..tags import ATTACKS, RANGED
from .trip import wants_to_counter

TWO_HANDED, LIGHT, FROM_AFAR = 4, -4, -4
DISARM_BACK = Choice("disarm-back", YES_OR_NO, default="no")


@verb("disarm", "NAME", STANDARD, ATTACKS, HOSTILE)
def disarm(play: Play, action: Action) -> None:
    actor, target, weapon = actor_of(action), action.target, arms.weapon_for(play, action)
    is_out_of_reach = ranges.distance_to(play, actor, target, action) > weapon.reach and not play.forced
    thrown = weapon.kind == "melee" and bool(weapon.range) and is_out_of_reach
    for_range = arms.range_penalty(play, action, target, weapon, thrown)
    permit(play, strike_at(play, actor, target, weapon, thrown))
    if _wrest(play, actor, target, weapon, for_range, thrown=thrown):
        return
    is_open_to_answer = weapon.kind == "melee" and weapon is not arms.FISTS and not thrown
    if is_open_to_answer and wants_to_counter(play, DISARM_BACK, target, actor):
        # The two have just crossed weapons, so the answer needs no reach of its own.
        _wrest(play, target, actor, _weapon_to_answer_with(play, target))


def _weapon_to_answer_with(scene: Scene, name: str) -> Weapon:
    """The main hand's, unless it is an explosive or an empty gun."""
    held = scene.main_weapon(name)
    return held if held and held.kind != "explosive" and arms.can_fire(scene, name, held) else arms.FISTS


def _wrest(
    play: Play, actor: str, target: str, weapon: Weapon, *for_range: Modifier, thrown: bool = False
) -> bool:
    theirs = play.main_weapon(target) or play.refuse("empty-handed", name=target)
    attempt = _check(play, actor, "disarm", target, weapon)
    if thrown:
        gear.give_up(play, actor, weapon, lands=True, at=play.state.positions.at.get(target))
    if thrown or weapon.kind != "melee":
        arms.spend_round(play, actor, weapon)
        attempt = _from_afar(attempt, thrown).plus(*for_range)
    won = oppose(play, attempt, _check(play, target, "resist-disarm", actor, theirs)).won
    if not play.resolve("disarm", won, actor, target):
        return False
    if weapon is arms.FISTS and arms.free_hands(play, actor) >= theirs.hands:
        gear.gain(play, actor, gear.give_up(play, target, theirs, lands=False))
        gear.hold(play, actor, (*play.state.gear.holding[actor], theirs.name))
    else:
        gear.give_up(play, target, theirs, lands=True)
    return True


def _check(scene: Scene, name: str, purpose: str, other: str, weapon: Weapon) -> Check:
    return replace(wrestling(scene, name, purpose, other), weapon=weapon).plus(
        Modifier("two-handed", TWO_HANDED if weapon.hands == 2 else 0),
        Modifier("light", LIGHT if weapon.light else 0),
        size_edge(scene, name, other),
    )


def _from_afar(attempt: Check, thrown: bool) -> Check:
    """STR counts as it would for damage, which for a gun or a bow is not at all."""
    base = tuple(part for part in attempt.base if thrown or part.source != "str")
    return replace(attempt, tags=(ATTACK, RANGED), base=base).plus(Modifier("ranged", FROM_AFAR))


CONTENTS: Contents = (disarm, DISARM_BACK)
