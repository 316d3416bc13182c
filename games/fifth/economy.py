"""What a turn allows: an action, a bonus action and movement. Outside it: reactions and legendary actions."""

from collections.abc import Iterator

from msgspec.structs import replace

from ...engine.rules import (
    Condition,
    Contents,
    Play,
    Scene,
    Verb,
    actor_of,
    budget,
    effects,
    gear,
    powers,
    set_budgets,
)
from ...events import Action, Power, Weapon
from . import arms, grants
from .grants import Grant
from .power_fields import traits_of
from .reactions import spend_reaction
from .routines import ANY_ATTACK, ANY_SPELL, Deed, deed_name, has_room
from .sheet import fields_of
from .speed import DASHES, MOVED, Leeway, has_open_turn, speed_of
from .tags import ACTION, BONUS, LEGENDARY, MELEE, MOVEMENT, REACTION, SLUGGISH, STRIKE

# What a turn has one of: the Magic action, the extra attack with a light weapon, and a surge
MAGIC, OFFHAND, SURGE = "magic", "offhand", "surge"


class Exerted(Condition):
    """It has taken a legendary action since the last turn began."""

    id = "exerted"
    listed = False


def whole_turn(scene: Scene, name: str) -> dict[str, int]:
    ones = dict.fromkeys((ACTION, BONUS, MAGIC, OFFHAND, SURGE), 1)
    return ones | {MOVEMENT: speed_of(scene, name), MOVED: 0, DASHES: 0}


def surge(play: Play, name: str) -> None:
    """One more action in its own turn, which a ruling gives too."""
    if not has_open_turn(play, name):
        play.refuse("not-your-turn", name=name)
    if not (budget(play, name, SURGE) or play.forced):
        play.refuse("one-surge", name=name)
    with play.forcing(False):
        set_budgets(play, name, **{ACTION: budget(play, name, ACTION) + 1, SURGE: 0})


def with_weapon(scene: Scene, action: Action) -> Action:
    """An attack that names no weapon takes the first that an open routine has room for."""
    if action.verb != "attack" or action.weapon is not None:
        return action
    options = list(arms.candidates(scene, action))
    held = [grant for _, grant in grants.held_by(scene, actor_of(action))]
    fitting = (each for each in options if any(grant.allows(arms.deed_of(each), each) for grant in held))
    if OFFHAND in action.words:
        carried = arms.carried_by(scene, actor_of(action))
        fitting = (each for each in carried if _follows_light(scene, actor_of(action), each))
    return replace(action, weapon=next(fitting, options[0]).name)


def pay(play: Play, verb: Verb, action: Action) -> Action:
    """Returns the action, marked `offhand` if that is the only way to pay for it."""
    name, cost = actor_of(action), verb.cost_of(play, action)
    weapon = arms.weapon_named(play, name, action.weapon or "") if verb.id == "attack" else None
    deed = _deed_of(play, verb, action, weapon)
    if OFFHAND in action.words:
        _pay_offhand(play, name, weapon)
    elif cost == powers.PASSIVE or grants.draw_on(play, name, deed, weapon):
        pass
    elif cost == REACTION:
        spend_reaction(play, name)
    elif cost == LEGENDARY:
        _take_legendary(play, name)
    elif not (has_open_turn(play, name) or (cost == MOVEMENT and play.find(name, Leeway))):
        play.refuse("not-your-turn", name=name)
    elif cost == BONUS:
        _spend(play, name, BONUS)
    elif cost == ACTION and STRIKE in verb.tags:
        return _pay_for_strike(play, action, deed, weapon)
    elif cost == ACTION and (ACTION in action.words or not _as_bonus_action(play, name, deed, weapon)):
        _take_action(play, action, deed, weapon)
    return action


def _deed_of(scene: Scene, verb: Verb, action: Action, weapon: Weapon | None) -> Deed:
    if weapon:
        return arms.deed_of(weapon)
    if action.power:
        return deed_of_power(powers.used_by(scene, action))
    if STRIKE in verb.tags:  # a grapple or a shove may stand for any attack
        own = (deed_name(each.name) for each in arms.carried_by(scene, actor_of(action)))
        return (gear.UNARMED, ANY_ATTACK, MELEE, *own)
    return (verb.id,)


def deed_of_power(power: Power) -> Deed:
    return (deed_name(power.name),) if traits_of(power).level is None else (deed_name(power.name), ANY_SPELL)


def attack_routines(scene: Scene, name: str) -> tuple[str, ...]:
    """Those of which its Attack action may be any one."""
    own = fields_of(scene, name)
    return (ANY_ATTACK,) if scene.has(name, SLUGGISH) else (*own.multiattack, f"{own.attacks} {ANY_ATTACK}")


def _spend(play: Play, name: str, what: str) -> None:
    if not (left := budget(play, name, what)):
        play.refuse("no-action-left" if what == ACTION else "no-bonus-action-left", name=name)
    set_budgets(play, name, **({ACTION: 0, BONUS: 0} if play.has(name, SLUGGISH) else {what: left - 1}))


def _take_action(play: Play, action: Action, deed: Deed, weapon: Weapon | None) -> None:
    """If the deed is part of a routine, the rest of that stays open."""
    name = actor_of(action)
    _spend(play, name, ACTION)
    if action.power:
        if not budget(play, name, MAGIC):
            play.refuse("one-magic-action", name=name)
        set_budgets(play, name, **{MAGIC: 0})
    if fitting := tuple(routine for routine in attack_routines(play, name) if has_room(routine, (deed,))):
        grants.give(play, name, Grant(fitting, is_attack_action=True).after(deed, weapon))


def _pay_for_strike(play: Play, action: Action, deed: Deed, weapon: Weapon | None) -> Action:
    name = actor_of(action)
    if budget(play, name, ACTION):
        _take_action(play, action, deed, weapon)
    elif budget(play, name, OFFHAND) and _follows_light(play, name, weapon):
        _pay_offhand(play, name, weapon)
        return replace(action, words=(*action.words, OFFHAND))
    elif not _as_bonus_action(play, name, deed, weapon):
        play.refuse("no-attack-left", name=name)
    return action


def _follows_light(scene: Scene, name: str, weapon: Weapon | None) -> bool:
    """Whether it is light, and this turn's Attack action has had another light weapon in it."""
    if not (weapon and weapon.light):
        return False
    has_two = scene.state.gear.carried[name].count(weapon.name) > 1
    return any(has_two or other.name != weapon.name for other in light_weapons_used(scene, name))


def light_weapons_used(scene: Scene, name: str) -> Iterator[Weapon]:
    known = scene.state.gear.weapons
    for _, grant in grants.held_by(scene, name):
        used = (known[each] for each in grant.weapons if grant.is_attack_action and each in known)
        yield from (weapon for weapon in used if weapon.light)


def _pay_offhand(play: Play, name: str, weapon: Weapon | None) -> None:
    if not (weapon and budget(play, name, OFFHAND) and _follows_light(play, name, weapon)):
        play.refuse("no-offhand-attack", name=name)
    set_budgets(play, name, **{OFFHAND: 0})
    if not any(
        arms.has_mastery(play, name, each, "nick") for each in (weapon, *light_weapons_used(play, name))
    ):
        _spend(play, name, BONUS)


def _as_bonus_action(play: Play, name: str, deed: Deed, weapon: Weapon | None) -> bool:
    """By a power that does nothing but allow it, such as Cunning Action."""
    for power in powers.of(play, name) if budget(play, name, BONUS) else ():
        routine = traits_of(power).grants
        is_plain = power.cost == BONUS and len(power.traits) == 1 and not powers.price_of(play, name, power)
        if routine and is_plain and has_room(routine, (deed,)):
            _spend(play, name, BONUS)
            grants.give(play, name, Grant((routine,)).after(deed, weapon))
            return True
    return False


def _take_legendary(play: Play, name: str) -> None:
    if has_open_turn(play, name):
        play.refuse("legendary-in-own-turn", name=name)
    if play.find(name, Exerted):
        play.refuse("one-legendary-action", name=name)
    effects.apply(play, name, Exerted, expiry=effects.until_this_turn_ends(play))


CONTENTS: Contents = (Exerted,)
