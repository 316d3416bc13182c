"""Recargar un arma de fuego."""

from ....engine.rules import Condition, Contents, Play, Scene, actor_of, effects, gear, verb
from ....events import Action, Weapon
from ..arms import named_in, rounds_in_hand
from ..economy import FREE, FULL, MOVE
from ..sheet import fields_of, figures_of

COST = {"box": MOVE, "cylinder": FULL, "internal": FULL, "muzzle": FULL}  # a muzzle loader takes it twice
COST_WITH_FEAT = {"box": FREE, "cylinder": MOVE, "internal": MOVE, "muzzle": FULL}


class HalfLoaded(Condition):
    """The first of a muzzle loader's two actions is done. Its details name the gun."""

    id = "half-loaded"
    listed = False
    stacks = True


def _cost(scene: Scene, action: Action) -> str:
    costs = COST_WITH_FEAT if _has_feat(scene, actor_of(action)) else COST
    return costs[figures_of(_gun(scene, action)).reload]


@verb("reload", "[WEAPON]", _cost)
def reload(play: Play, action: Action) -> None:
    actor, gun = actor_of(action), _gun(play, action)
    takes_two_actions = figures_of(gun).reload == "muzzle" and not _has_feat(play, actor)
    begun = next((effect for effect in play.find_all(actor, HalfLoaded) if gun.name in effect.details), None)
    if begun:
        effects.end(play, begun, "used")
    elif takes_two_actions:
        effects.apply(play, actor, HalfLoaded, details=(gun.name,))
        return
    each = gear.rounds_in_each(play, actor, gun)
    each[each.index(min(rounds_in_hand(play, actor, gun)))] = gun.ammo or 0  # the emptier of two
    gear.load(play, actor, gun, each)


def _gun(scene: Scene, action: Action) -> Weapon:
    """The one named, or else the first in hand that lacks rounds."""
    actor = actor_of(action)
    guns = [named_in(scene, action)] if action.weapon else scene.weapons_in_hand(actor)
    lacking = [gun for gun in guns if gun.ammo and min(rounds_in_hand(scene, actor, gun)) < gun.ammo]
    if not lacking and action.weapon:
        scene.refuse("needs-no-loading", name=actor, weapon=scene.weapon_name(action.weapon))
    if not lacking:
        scene.refuse("nothing-to-load", name=actor)
    return lacking[0]


def _has_feat(scene: Scene, name: str) -> bool:
    return "quick-reload" in fields_of(scene, name).feats


CONTENTS: Contents = (HalfLoaded, reload)
