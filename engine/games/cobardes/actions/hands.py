"""Manipular objeto, soltar un objeto and recargar un arma de fuego."""

from .....events import Action, AmmoChanged, Weapon
from .....projections.parts.gear import without_one
from ....rules import effects, gear
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import verb
from ..arms import FISTS, in_hand
from ..economy import FREE, FULL, MOVE
from ..hooks import Rule
from ..sheet import fields_of, figures_of

# Without the feat, and with it. Without it a muzzle loader takes two such actions.
RELOADING = {"box": (MOVE, FREE), "cylinder": (FULL, MOVE), "internal": (FULL, MOVE), "muzzle": (FULL, FULL)}


class HalfLoaded(Rule):
    id = "half-loaded"
    listed = False
    stacks = True


def free_hands(scene: Scene, name: str) -> int:
    return 2 - sum(scene.table.gear.weapons[held].hands for held in scene.table.gear.holding[name])


def _take_in_hand(play: Play, name: str, weapon: Weapon) -> None:
    if (free := free_hands(play, name)) < weapon.hands:
        play.refuse(
            "no-free-hand", name=name, weapon=play.weapon_name(weapon.name), needs=weapon.hands, free=free
        )
    gear.hold(play, name, (*play.table.gear.holding[name], weapon.name))


def _held(scene: Scene, action: Action) -> Weapon:
    weapon = in_hand(scene, actor_of(action), action.weapon or "")
    return scene.refuse("empty-handed", name=action.actor) if weapon is FISTS else weapon


@verb("draw", "WEAPON", MOVE)
def draw(play: Play, action: Action) -> None:
    actor, now = actor_of(action), play.table.gear
    weapon = gear.carried(play, actor, action.weapon or "")
    if now.holding[actor].count(weapon.name) >= now.carried[actor].count(weapon.name):
        play.refuse("already-in-hand", name=actor, weapon=play.weapon_name(weapon.name))
    _take_in_hand(play, actor, weapon)


@verb("stow", "WEAPON", MOVE)
def stow(play: Play, action: Action) -> None:
    actor = actor_of(action)
    gear.hold(play, actor, without_one(play.table.gear.holding[actor], _held(play, action).name))


@verb("pickup", "WEAPON", MOVE)
def pickup(play: Play, action: Action) -> None:
    gear.pick_up(play, actor_of(action), action.weapon or "")
    _take_in_hand(play, actor_of(action), play.table.gear.weapons[action.weapon or ""])


@verb("drop", "WEAPON", FREE)
def drop(play: Play, action: Action) -> None:
    gear.give_up(play, actor_of(action), _held(play, action), lands=True)


def _gun(scene: Scene, action: Action) -> Weapon:
    """The one named, or else the first in hand that lacks rounds."""
    actor = actor_of(action)
    guns = [
        in_hand(scene, actor, name)
        for name in ([action.weapon] if action.weapon else scene.table.gear.holding[actor])
    ]
    lacking = (gun for gun in guns if gear.rounds_in(scene, actor, gun) < gear.capacity(scene, actor, gun))
    return next(lacking, None) or scene.refuse("nothing-to-load", name=actor)


def _is_quick(scene: Scene, name: str) -> bool:
    return "quick-reload" in fields_of(scene, name).feats


def _reloading_cost(scene: Scene, action: Action) -> str:
    return RELOADING[figures_of(_gun(scene, action)).reload][_is_quick(scene, actor_of(action))]


@verb("reload", "[WEAPON]", _reloading_cost)
def reload(play: Play, action: Action) -> None:
    actor, gun = actor_of(action), _gun(play, action)
    begun = [effect for effect in play.find_all(actor, HalfLoaded) if gun.name in effect.details]
    if figures_of(gun).reload == "muzzle" and not _is_quick(play, actor) and not begun:
        effects.apply(play, actor, HalfLoaded, details=(gun.name,))
        return
    for effect in begun:
        effects.end(play, effect, "used")
    loaded = min(gear.rounds_in(play, actor, gun) + (gun.ammo or 0), gear.capacity(play, actor, gun))
    play.emit(AmmoChanged(actor, gun.name, loaded))
