"""The attack with a weapon or with fists."""

from msgspec.structs import replace

from ....engine.rules import (
    AIMED,
    DISADVANTAGE,
    HOSTILE,
    AfterAttack,
    AfterHit,
    Contents,
    Play,
    Scene,
    actor_of,
    ranges,
    verb,
)
from ....events import Action, Edge, Modifier, Weapon
from .. import arms
from ..attacking import Attack, Attacked, attack_check, roll_attack, wound
from ..economy import OFFHAND
from ..sheet import figures_of, has_feature
from ..tags import ACTION, KNOCKOUT, MAGICAL, MELEE, RANGED, STRIKE, WEAPON
from ..vitality import Bloodied
from .grappling import held_by

TWO_HANDED, CLEAVE, PUSHING, CHARGE = "two-handed", "cleave", "pushing", "charge"
LEAST_FOR_HEAVY = 13


@verb(
    "attack",
    f"NAME {{{TWO_HANDED}|{OFFHAND}|{CLEAVE} NAME|{PUSHING}|sneak|{CHARGE}|{KNOCKOUT}}}",
    ACTION,
    STRIKE,
    HOSTILE,
    AIMED,
)
def attack(play: Play, action: Action) -> None:
    name = actor_of(action)
    weapon = arms.weapon_named(play, name, action.weapon or "")
    _require_apt(play, action, weapon)
    arms.take_in_hand(play, name, weapon, TWO_HANDED in action.words)
    strike(play, action, weapon, action.target, adds_ability=OFFHAND not in action.words)


def _require_apt(play: Play, action: Action, weapon: Weapon) -> None:
    name, called = actor_of(action), play.weapon_name(weapon.name)
    if TWO_HANDED in action.words and not (figures_of(weapon).versatile or weapon.hands == 2):
        play.refuse("not-versatile", weapon=called)
    if (TWO_HANDED in action.words or weapon.hands == 2) and held_by(play, name) and not play.forced:
        play.refuse("hand-in-grapple", name=name, weapon=called)
    for word, mastery in ((CLEAVE, "cleave"), (PUSHING, "push")):
        if word in action.words and not arms.has_mastery(play, name, weapon, mastery):
            play.refuse("lacks-mastery", name=name, mastery=play.word(mastery), weapon=called)
    for second in action.targets[1:]:
        ranges.reach_for(play, name, second, weapon.reach, action)


def strike(play: Play, action: Action, weapon: Weapon, target: str, adds_ability: bool = True) -> None:
    name = actor_of(action)
    ranges.reach_for(play, name, target, arms.farthest(weapon), action)
    distance = arms.distance_of(play, action, target, weapon.kind == RANGED)
    manner = RANGED if weapon.kind == RANGED or (weapon.range and distance > weapon.reach) else MELEE
    if KNOCKOUT in action.words and manner != MELEE:
        play.refuse("knockout-in-melee")
    arms.use_ammunition(play, name, weapon)
    ability = arms.ability_for(play, name, weapon)
    check = attack_check(
        play, name, target, arms.attack_bonus(play, name, weapon), distance, manner, WEAPON, ability
    )
    check = replace(check, weapon=weapon).plus(*_hindrances(play, name, weapon, distance))
    with play.as_one_blow():
        made = roll_attack(play, action, check)
        play.announce(AfterAttack(name, target, made.hit))
        dealt = _deal_damage(play, made, weapon, adds_ability) if made.hit else 0
        play.announce(Attacked(made, dealt))
        if made.hit:
            play.announce(AfterHit(target, name))


def _hindrances(scene: Scene, name: str, weapon: Weapon, distance: int) -> list[Edge]:
    score = scene.sheet(name).abilities["dex" if weapon.kind == RANGED else "str"]
    causes = {
        "long-range": weapon.range is not None and distance > max(weapon.range, weapon.reach),
        "heavy": figures_of(weapon).heavy and weapon.to_hit is None and score < LEAST_FOR_HEAVY,
    }
    return [Edge(cause, DISADVANTAGE) for cause, holds in causes.items() if holds]


def _deal_damage(play: Play, made: Attack, weapon: Weapon, adds_ability: bool) -> int:
    """A weapon with a printed bonus has its whole damage printed too."""
    name, own, words = made.attacker, figures_of(weapon), made.action.words
    dice = (
        (CHARGE in words and own.when_charging)
        or (play.find(name, Bloodied) and own.when_bloodied)
        or (made.edge > 0 and own.with_advantage)
        or arms.damage_dice(play, name, weapon, TWO_HANDED in words and MELEE in made.check.tags)
    )
    ability = arms.ability_for(play, name, weapon)
    bonus = play.ability(name, ability)
    is_added = weapon.to_hit is None and (own.natural or not dice.isdecimal()) and (adds_ability or bonus < 0)
    is_magical = own.magical or weapon.bonus > 0 or has_feature(play, name, "magic-weapons")
    tags = [WEAPON, *[MAGICAL] * is_magical, *[KNOCKOUT] * (KNOCKOUT in words)]
    return wound(play, made, dice, weapon.damage_type, [Modifier(ability, bonus)] * is_added, tags)


CONTENTS: Contents = (attack,)
