"""Weapons as their wielder uses them: which one, with what ability, and how far."""

from collections.abc import Iterator

from ...engine.rules import CELL, Play, Scene, actor_of, common_name, gear, ranges, to_data
from ...events import Action, Modifier, Weapon
from .routines import ANY_ATTACK, Deed, deed_name
from .sheet import FOOT, WeaponFields, fields_of, figures_of, has_feature, level_of, proficiency
from .tags import MELEE, RANGED

UNMAPPED_RANGE = 30 * FOOT
ANY_DISTANCE = 10**9
_FISTS = Weapon(
    gear.UNARMED, MELEE, "1", damage_type="bludgeoning", traits=to_data(WeaponFields(natural=True))
)


def carried_by(scene: Scene, name: str) -> list[Weapon]:
    """Those in hand first."""
    own = scene.state.gear
    names = dict.fromkeys((*own.holding[name], *own.carried[name]))
    return [own.weapons[weapon] for weapon in names if weapon in own.weapons]


def weapon_named(scene: Scene, name: str, weapon: str) -> Weapon:
    return _FISTS if weapon == gear.UNARMED else gear.carried(scene, name, weapon)


def hands_full(scene: Scene, name: str) -> int:
    natural = sum(figures_of(weapon).natural for weapon in scene.weapons_in_hand(name))
    return len(scene.state.gear.holding[name]) - natural


def first_melee(scene: Scene, name: str) -> Weapon:
    return next((weapon for weapon in carried_by(scene, name) if weapon.kind == MELEE), _FISTS)


def candidates(scene: Scene, action: Action) -> Iterator[Weapon]:
    """For an attack that names none: those that get at its target first. Nobody swaps a weapon unasked."""
    name = actor_of(action)
    distance = ranges.distance_to(scene, name, action.target, action)
    held = scene.weapons_in_hand(name)
    ready = [each for each in carried_by(scene, name) if not held or each in held or figures_of(each).natural]
    yield from sorted(ready, key=lambda weapon: distance > farthest(weapon))
    yield _FISTS


def deed_of(weapon: Weapon) -> Deed:
    kinds = (weapon.kind, RANGED) if weapon.range else (weapon.kind,)
    return tuple(dict.fromkeys((deed_name(weapon.name), ANY_ATTACK, *kinds)))


def farthest(weapon: Weapon) -> int:
    if weapon.kind == RANGED and weapon.range is None:
        return ANY_DISTANCE
    return max(weapon.reach, figures_of(weapon).long_range or weapon.range or 0)


def distance_of(scene: Scene, action: Action, target: str, is_ranged: bool) -> int:
    if scene.grid:
        return scene.distance(actor_of(action), target)
    return (UNMAPPED_RANGE if is_ranged else CELL) if action.range is None else action.range


def _is_monks(scene: Scene, name: str, weapon: Weapon) -> bool:
    is_apt = weapon.kind == MELEE and (weapon.light or not figures_of(weapon).martial)
    return is_apt and has_feature(scene, name, "martial-arts")


def ability_for(scene: Scene, name: str, weapon: Weapon) -> str:
    if figures_of(weapon).finesse or _is_monks(scene, name, weapon):
        return max(("str", "dex"), key=lambda ability: scene.ability(name, ability))
    return "dex" if weapon.kind == RANGED else "str"


def attack_bonus(scene: Scene, name: str, weapon: Weapon) -> tuple[Modifier, ...]:
    if weapon.to_hit is not None:
        return (Modifier("to_hit", weapon.to_hit),)
    ability = ability_for(scene, name, weapon)
    return (
        Modifier(ability, scene.ability(name, ability)),
        Modifier("proficiency", proficiency(scene, name)),
        Modifier("attack", scene.sheet(name).attack),
        Modifier("weapon", weapon.bonus),
    )


def strike_dc(scene: Scene, name: str, weapon: Weapon = _FISTS) -> int:
    """Of a grapple, a shove or a mastery."""
    return 8 + scene.ability(name, ability_for(scene, name, weapon)) + proficiency(scene, name)


def damage_dice(scene: Scene, name: str, weapon: Weapon, two_handed: bool) -> str:
    dice = (two_handed and figures_of(weapon).versatile) or weapon.damage
    if weapon.to_hit is None and _is_monks(scene, name, weapon):
        sides = 6 + 2 * ((level_of(scene, name) + 1) // 6)
        if dice in ("1", *(f"1d{smaller}" for smaller in range(4, sides, 2))):
            return f"1d{sides}"
    return dice


def has_mastery(scene: Scene, name: str, weapon: Weapon, mastery: str) -> bool:
    is_mastered = common_name(weapon.name) in fields_of(scene, name).masteries
    return is_mastered and figures_of(weapon).mastery == mastery


def take_in_hand(play: Play, name: str, weapon: Weapon, two_handed: bool) -> None:
    """As part of an attack. A light weapon joins another that is in hand."""
    if figures_of(weapon).natural:
        return
    held = play.weapons_in_hand(name)
    if two_handed or weapon not in held:
        pairs = weapon.light and not two_handed and bool(held) and held[0].light
        gear.hold(play, name, (held[0].name, weapon.name) if pairs else (weapon.name,))


def use_ammunition(play: Play, name: str, weapon: Weapon) -> None:
    """It is counted only for a weapon that has `ammo`."""
    if weapon.ammo is None:
        return
    each = gear.rounds_in_each(play, name, weapon)
    if not any(each):
        play.refuse("no-ammunition", name=name, weapon=play.weapon_name(weapon.name))
    each[next(copy for copy, rounds in enumerate(each) if rounds)] -= 1
    gear.load(play, name, weapon, each)
