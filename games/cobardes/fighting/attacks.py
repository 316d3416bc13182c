"""Atacar, atacar con dos armas, lanzar and golpe de gracia."""

from ....engine.rules import (
    DEAD,
    HOSTILE,
    Contents,
    Play,
    Scene,
    actor_of,
    effects,
    gear,
    health,
    permit,
    verb,
)
from ....events import Action, Modifier, Weapon
from .. import arms
from ..attacking import attack, strike_at, wound
from ..economy import FULL, STANDARD
from ..rolls import passes
from ..sheet import figures_of
from ..tags import ATTACKS, HELPLESS
from .explosives import is_lit, throw_explosive

MAIN_HAND, OFF_HAND, LIGHT_RELIEF = -6, -10, 2
TO_SURVIVE = 10  # and the damage taken


@verb("attack", "NAME", STANDARD, ATTACKS, HOSTILE)
def plain_attack(play: Play, action: Action) -> None:
    actor, weapon = actor_of(action), arms.weapon_for(play, action)
    for_range = arms.range_penalty(play, action, action.target, weapon)
    arms.spend_round(play, actor, weapon)
    attack(play, strike_at(play, actor, action.target, weapon).plus(for_range))


@verb("throw", "WEAPON at (CELL|CROWD) [fuse COUNT]", STANDARD, ATTACKS, HOSTILE)
def throw(play: Play, action: Action) -> None:
    if action.weapon not in play.state.gear.carried[actor_of(action)] and is_lit(play, action.weapon):
        play.refuse("is-lit", weapon=play.weapon_name(action.weapon or ""))
    weapon = arms.named_in(play, action)
    if weapon.kind == "explosive":
        throw_explosive(play, action, weapon)
    elif action.number:
        play.refuse("no-fuse", weapon=play.weapon_name(weapon.name))
    else:
        _throw_weapon(play, action, weapon)


def _throw_weapon(play: Play, action: Action, weapon: Weapon) -> None:
    if weapon.kind != "melee" or not weapon.range:
        play.refuse("not-throwable", weapon=play.weapon_name(weapon.name))
    if len(action.targets) != 1:
        play.refuse("one-target", weapon=play.weapon_name(weapon.name))
    actor, target = actor_of(action), action.target
    for_range = arms.range_penalty(play, action, target, weapon, thrown=True)
    gear.give_up(play, actor, weapon, lands=True, at=play.state.positions.at.get(target))
    attack(play, strike_at(play, actor, target, weapon, thrown=True).plus(for_range))


@verb("dual", "NAME [NAME]", FULL, ATTACKS, HOSTILE)
def dual(play: Play, action: Action) -> None:
    actor, targets = actor_of(action), (action.targets[0], action.targets[-1])
    pair = _two_weapons(play, actor)
    hands = [(pair[0], MAIN_HAND), (pair[1], OFF_HAND)]
    if (leading := arms.chosen_in(play, action)) is arms.FISTS:
        play.refuse("needs-a-weapon", verb=play.verb_name("dual"))
    if leading not in (None, pair[0]):
        hands.reverse()
    blows = [
        (target, weapon, hand, arms.range_penalty(play, action, target, weapon))
        for target, (weapon, hand) in zip(targets, hands, strict=True)
    ]
    # The second attack is checked first, so that nobody rolls real dice for a line that is then refused.
    arms.require_both_loaded(play, actor, *pair)
    permit(play, strike_at(play, actor, targets[1], hands[1][0]))

    for target, weapon, hand, for_range in blows:
        arms.spend_round(play, actor, weapon, off_hand=hand == OFF_HAND)
        check = strike_at(play, actor, target, weapon).plus(for_range, _hand(hand, weapon))
        attack(play, check, off_hand=hand == OFF_HAND)


def _two_weapons(scene: Scene, name: str) -> list[Weapon]:
    pair = scene.weapons_in_hand(name)
    if len(pair) != 2:
        held = [scene.weapon_name(weapon.name) for weapon in pair] or [scene.word("none")]
        scene.refuse("needs-two-weapons", name=name, held=held)
    for weapon in pair:
        arms.require_not_explosive(scene, weapon)
        if not arms.is_proficient(scene, name, weapon):
            scene.refuse("not-proficient", name=name, weapon=scene.weapon_name(weapon.name))
    return pair


def _hand(penalty: int, weapon: Weapon) -> Modifier:
    relief = LIGHT_RELIEF if weapon.light and weapon.kind == "melee" else 0
    return Modifier("two-weapons", penalty + relief)


@verb("finish", "NAME", FULL, ATTACKS, HOSTILE)
def finish(play: Play, action: Action) -> None:
    actor, target, weapon = actor_of(action), action.target, arms.weapon_for(play, action)
    if not play.has(target, HELPLESS) or play.has(target, DEAD):
        play.refuse("not-helpless", name=target)
    arms.require_adjacent(play, action)
    permit(play, strike_at(play, actor, target, weapon))
    arms.spend_round(play, actor, weapon)
    play.resolve("attack", True, actor, target, "critical")
    taken = wound(play, actor, target, weapon, times=figures_of(weapon).multiplier)
    if not play.has(target, DEAD) and not passes(play, target, "fortitude", TO_SURVIVE + taken, "survive"):
        effects.apply(play, target, health.Dead, source=actor)


CONTENTS: Contents = (plain_attack, throw, dual, finish)
