"""Which weapon an action uses, how far it reaches, and what a shot spends."""

from ...engine.rules import CELL, Play, Scene, actor_of, gear, plain, ranges
from ...events import Action, AmmoChanged, Modifier, Weapon
from .revisions import is_first_revision
from .sheet import fields_of

FISTS = Weapon(gear.UNARMED, "melee", "1d3", light=True)
INCREMENTS_THROWN, INCREMENTS_SHOT = 5, 10
EACH_FURTHER_INCREMENT = -2


def named_in(scene: Scene, action: Action) -> Weapon:
    """For the verbs whose grammar requires a weapon, which must be in hand."""
    name, weapon = actor_of(action), action.weapon
    assert weapon is not None
    if weapon == gear.UNARMED:
        return FISTS
    found = gear.carried(scene, name, weapon)
    if weapon not in scene.state.gear.holding[name]:
        scene.refuse("not-in-hand", name=name, weapon=scene.weapon_name(weapon))
    return found


def chosen_in(scene: Scene, action: Action) -> Weapon | None:
    """The weapon in hand that `with` names, for the verbs that the first rules let ignore it."""
    return named_in(scene, action) if action.weapon and not is_first_revision(scene) else None


def require_bare_hands(scene: Scene, action: Action, verb: str) -> None:
    if (weapon := chosen_in(scene, action)) and weapon is not FISTS:
        scene.refuse("bare-hands", verb=scene.verb_name(verb), weapon=scene.weapon_name(weapon.name))


def require_free_hands(scene: Scene, name: str, weapon: Weapon) -> None:
    if (free := free_hands(scene, name)) < weapon.hands:
        called = scene.weapon_name(weapon.name)
        scene.refuse("no-free-hand", name=name, weapon=called, needs=weapon.hands, free=free)


def free_hands(scene: Scene, name: str) -> int:
    return 2 - sum(weapon.hands for weapon in scene.weapons_in_hand(name))


def weapon_for(scene: Scene, action: Action) -> Weapon:
    """The one named, else the main hand's, else fists."""
    weapon = named_in(scene, action) if action.weapon else scene.main_weapon(actor_of(action)) or FISTS
    require_not_explosive(scene, weapon)
    return weapon


def melee_weapon_for(scene: Scene, action: Action) -> Weapon:
    """The one named, else the main hand's if it is for melee, else fists."""
    if not action.weapon:
        return main_melee_weapon(scene, actor_of(action))
    weapon = named_in(scene, action)
    if weapon.kind != "melee":
        scene.refuse("not-melee", verb=scene.verb_name(action.verb), weapon=scene.weapon_name(weapon.name))
    return weapon


def main_melee_weapon(scene: Scene, name: str) -> Weapon:
    weapon = scene.main_weapon(name)
    return weapon if weapon and weapon.kind == "melee" else FISTS


def require_not_explosive(scene: Scene, weapon: Weapon) -> None:
    if weapon.kind == "explosive":
        scene.refuse("is-explosive", weapon=scene.weapon_name(weapon.name))


def is_proficient(scene: Scene, name: str, weapon: Weapon) -> bool:
    return plain(weapon.name) not in map(plain, fields_of(scene, name).unproficient)


def require_reach(play: Play, name: str, target: str, reach: int, action: Action | None = None) -> None:
    ranges.reach_for(play, name, target, reach, action, play.rules.text("limit.reach"))


def require_adjacent(play: Play, action: Action) -> None:
    rule = play.rules.text("limit.adjacent", verb=play.verb_name(action.verb))
    ranges.reach_for(play, actor_of(action), action.target, CELL, action, rule)


def range_penalty(play: Play, action: Action, target: str, weapon: Weapon, thrown: bool = False) -> Modifier:
    """Refuses a target that the weapon cannot get at."""
    actor = actor_of(action)
    if weapon.kind == "melee" and not thrown:
        require_reach(play, actor, target, weapon.reach, action)
        return Modifier("range", 0)
    distance = ranges.distance_to(play, actor, target, action)
    increment = weapon.range or max(distance, 1)  # a gun whose range is not given has no limit
    most = INCREMENTS_THROWN if thrown else INCREMENTS_SHOT
    rule = play.rules.text("limit.increments", count=most, increment=play.length(increment))
    ranges.reach_for(play, actor, target, most * increment, action, rule)
    further_increments = max(0, distance - 1) // increment
    return Modifier("range", EACH_FURTHER_INCREMENT * further_increments)


def counts_rounds(weapon: Weapon) -> bool:
    return weapon.ammo is not None and weapon.kind != "melee"


def rounds_in_hand(scene: Scene, name: str, weapon: Weapon) -> list[int]:
    """In each copy that it holds, main hand first."""
    return gear.rounds_in_each(scene, name, weapon)[: gear.copies_in_hand(scene, name, weapon)]


def can_fire(scene: Scene, name: str, weapon: Weapon) -> bool:
    return not counts_rounds(weapon) or any(rounds_in_hand(scene, name, weapon))


def require_loaded(scene: Scene, name: str, weapon: Weapon) -> None:
    if not can_fire(scene, name, weapon):
        code = "spare-gun" if gear.rounds_in(scene, name, weapon) else "empty-gun"
        scene.refuse(code, name=name, weapon=scene.weapon_name(weapon.name))


def require_both_loaded(scene: Scene, name: str, main: Weapon, off: Weapon) -> None:
    require_loaded(scene, name, main)
    require_loaded(scene, name, off)
    is_pair = main == off and counts_rounds(main) and not is_first_revision(scene)
    if is_pair and not all(rounds_in_hand(scene, name, main)):
        scene.refuse("one-round-left", name=name, weapon=scene.weapon_name(main.name))


def spend_round(play: Play, name: str, weapon: Weapon, off_hand: bool = False) -> None:
    """Of two copies in hand the main one fires, and the other once that is empty."""
    require_loaded(play, name, weapon)
    if not counts_rounds(weapon):
        return
    if is_first_revision(play):  # copies shared one count
        play.emit(AmmoChanged(name, weapon.name, gear.rounds_in(play, name, weapon) - 1))
        return
    loaded = [copy for copy, rounds in enumerate(rounds_in_hand(play, name, weapon)) if rounds]
    each = gear.rounds_in_each(play, name, weapon)
    each[loaded[-1] if off_hand else loaded[0]] -= 1
    gear.load(play, name, weapon, each)
