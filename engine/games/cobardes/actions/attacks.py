"""Atacar, atacar con dos armas, lanzar and golpe de gracia."""

from .....events import Action, Modifier, Weapon
from ....rules import effects, gear, health, movement
from ....rules.checks import permit
from ....rules.play import Play, actor_of
from ....rules.units import DEAD, HOSTILE, verb
from ....space.grid import CELL
from .. import arms
from ..attacking import attack, shake, strike_at, wound
from ..economy import FULL, STANDARD
from ..hooks import ATTACKS, HELPLESS
from ..rolls import test
from ..sheet import figures_of
from .explosives import throw_explosive

MAIN_HAND, OFF_HAND, LIGHT_RELIEF = -6, -10, 2


@verb("attack", "NAME", STANDARD, ATTACKS, HOSTILE)
def plain_attack(play: Play, action: Action) -> None:
    weapon = arms.weapon_for(play, action)
    for_range = arms.take_aim(play, action, action.target, weapon)
    attack(play, strike_at(play, actor_of(action), action.target, weapon).plus(for_range))


@verb("throw", "WEAPON at (CELL|CROWD)", STANDARD, ATTACKS, HOSTILE)
def throw(play: Play, action: Action) -> None:
    actor = actor_of(action)
    weapon = arms.in_hand(play, actor, action.weapon or "")
    if weapon.kind == "explosive":
        throw_explosive(play, action, weapon)
        return
    if weapon.kind != "melee" or not weapon.range:
        play.refuse("not-throwable", weapon=play.weapon_name(weapon.name))
    if len(action.targets) != 1:
        play.refuse("one-target", weapon=play.weapon_name(weapon.name))
    for_range = arms.take_aim(play, action, action.target, weapon, thrown=True)
    gear.give_up(play, actor, weapon, lands=True, at=play.table.positions.at.get(action.target))
    attack(play, strike_at(play, actor, action.target, weapon, thrown=True).plus(for_range))


@verb("dual", "NAME [NAME]", FULL, ATTACKS, HOSTILE)
def dual(play: Play, action: Action) -> None:
    actor = actor_of(action)
    pair = [
        arms.not_explosive(play, play.table.gear.weapons[name]) for name in play.table.gear.holding[actor]
    ]
    if len(pair) != 2:
        play.refuse("needs-two-weapons", name=actor)
    for weapon in pair:
        if not arms.is_proficient(play, actor, weapon):
            play.refuse("not-proficient", name=actor, weapon=play.weapon_name(weapon.name))
    targets = (action.targets[0], action.targets[-1])
    # Both are checked first, so that nobody rolls real dice for a line that is then refused.
    ranges = [
        arms.take_aim(play, action, target, weapon) for target, weapon in zip(targets, pair, strict=True)
    ]
    permit(play, strike_at(play, actor, targets[1], pair[1]))
    for hand, penalty in enumerate((MAIN_HAND, OFF_HAND)):
        check = strike_at(play, actor, targets[hand], pair[hand])
        attack(play, check.plus(ranges[hand], _two_weapons(penalty, pair[hand])), off_hand=bool(hand))


def _two_weapons(penalty: int, weapon: Weapon) -> Modifier:
    return Modifier("two-weapons", penalty + (LIGHT_RELIEF if weapon.light and weapon.kind == "melee" else 0))


@verb("finish", "NAME", FULL, ATTACKS, HOSTILE)
def finish(play: Play, action: Action) -> None:
    actor, target, weapon = actor_of(action), action.target, arms.weapon_for(play, action)
    if not play.has(target, HELPLESS) or play.has(target, DEAD):
        play.refuse("not-helpless", name=target)
    movement.reach_for(play, actor, target, CELL, action)
    permit(play, strike_at(play, actor, target, weapon))
    arms.spend_round(play, actor, weapon)
    play.resolve("attack", True, actor, target, "critical")
    taken = wound(play, actor, target, weapon, times=figures_of(weapon).multiplier)
    if not play.has(target, DEAD) and not test(play, target, "fortitude", 10 + taken, "survive"):
        effects.apply(play, target, health.Dead, source=actor)
    shake(play, target)
