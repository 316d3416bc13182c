"""What is in hand, and the one component with which an action may change it."""

from ...engine.rules import Scene, actor_of, gear
from ...events import Action, Weapon
from .sheet import fields_of, figures_of
from .tags import AREA, MELEE


def fists(scene: Scene, name: str) -> Weapon:
    return Weapon(gear.UNARMED, MELEE, fields_of(scene, name).unarmed, light=True)


def weapons_in_hand(scene: Scene, name: str) -> list[Weapon]:
    """An area needs no hand."""
    return [weapon for weapon in scene.weapons_in_hand(name) if weapon.kind != AREA]


def weapon_for(scene: Scene, action: Action) -> Weapon:
    """The one that the line names, or else the main hand's, or else fists."""
    name = actor_of(action)
    if action.weapon is None:
        return next(iter(weapons_in_hand(scene, name)), None) or fists(scene, name)
    if action.weapon == gear.UNARMED:
        return fists(scene, name)
    return gear.carried(scene, name, action.weapon)


def quality_of(scene: Scene, name: str, weapon: Weapon) -> int:
    """Less what fumbles have taken from it."""
    return figures_of(weapon).quality - scene.state.gear.wear.get((name, weapon.name), 0)


def drawn_for(scene: Scene, action: Action) -> tuple[str, ...] | None:
    """What is in hand once `with W` has changed weapon; None if it changes nothing."""
    if action.weapon in (None, gear.UNARMED):
        return None
    weapon = weapon_for(scene, action)
    if weapon.kind == AREA or weapon.name in scene.state.gear.holding[actor_of(action)]:
        return None
    return (weapon.name,)


def swapped_after(scene: Scene, action: Action) -> tuple[str, ...] | None:
    """What is in hand after a closing `swap`. A weapon must be carried; any other object is taken as said."""
    item = action.swap
    if item is None:
        return None
    if item == gear.UNARMED:
        return ()
    is_weapon = item in scene.state.gear.weapons or f"weapon.{item}" in scene.rules.text
    if is_weapon and gear.carried(scene, actor_of(action), item).kind == AREA:
        scene.refuse("needs-no-hand", weapon=scene.weapon_name(item))
    return (item,)


def require_no_component(scene: Scene, action: Action) -> None:
    """For a line that is no action."""
    if action.actor and (action.swap or drawn_for(scene, action)):
        scene.refuse("component-needs-action", verb=scene.verb_name(action.verb))
