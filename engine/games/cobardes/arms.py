"""Which weapon an action uses, how far it reaches, and what a shot spends."""

from ....events import Action, AmmoChanged, Modifier, Weapon
from ....events.wording import plain
from ...rules import gear, movement
from ...rules.play import Play, actor_of
from ...rules.scene import Scene
from .sheet import fields_of

FISTS = Weapon(gear.UNARMED, "melee", "1d3", light=True)
INCREMENTS_THROWN, INCREMENTS_SHOT = 5, 10


def in_hand(scene: Scene, name: str, weapon: str) -> Weapon:
    if weapon == gear.UNARMED:
        return FISTS
    found = gear.carried(scene, name, weapon)
    if weapon not in scene.table.gear.holding[name]:
        scene.refuse("not-in-hand", name=name, weapon=scene.weapon_name(weapon))
    return found


def weapon_for(scene: Scene, action: Action) -> Weapon:
    """The one named, else the main hand's, else fists. Explosives are only thrown or planted."""
    actor = actor_of(action)
    weapon = in_hand(scene, actor, action.weapon) if action.weapon else scene.main_weapon(actor) or FISTS
    return not_explosive(scene, weapon)


def not_explosive(scene: Scene, weapon: Weapon) -> Weapon:
    if weapon.kind == "explosive":
        scene.refuse("is-explosive", weapon=scene.weapon_name(weapon.name))
    return weapon


def melee_weapon(scene: Scene, name: str, named: str | None = None) -> Weapon:
    """The one named, else the main hand's if it is for melee, else fists."""
    weapon = in_hand(scene, name, named) if named else scene.main_weapon(name) or FISTS
    if weapon.kind != "melee" and named:
        scene.refuse("not-melee", weapon=scene.weapon_name(named))
    return weapon if weapon.kind == "melee" else FISTS


def is_proficient(scene: Scene, name: str, weapon: Weapon) -> bool:
    return plain(weapon.name) not in map(plain, fields_of(scene, name).unproficient)


def take_aim(play: Play, action: Action, target: str, weapon: Weapon, thrown: bool = False) -> Modifier:
    """Checks that the target can be reached, spends a round, and gives the penalty for range."""
    actor = actor_of(action)
    if weapon.kind == "melee" and not thrown:
        movement.reach_for(play, actor, target, weapon.reach, action)
        return Modifier("range", 0)
    distance = movement.distance_to(play, actor, target, action)
    increment = weapon.range or max(distance, 1)
    movement.reach_for(
        play, actor, target, increment * (INCREMENTS_THROWN if thrown else INCREMENTS_SHOT), action
    )
    spend_round(play, actor, weapon)
    return Modifier("range", -2 * max(0, (distance - 1) // increment))


def spend_round(play: Play, name: str, weapon: Weapon) -> None:
    if weapon.ammo is not None and weapon.kind != "melee":
        if not (rounds := gear.rounds_in(play, name, weapon)):
            play.refuse("empty-gun", name=name, weapon=play.weapon_name(weapon.name))
        play.emit(AmmoChanged(name, weapon.name, rounds - 1))
