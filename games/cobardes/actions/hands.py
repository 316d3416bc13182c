"""Manipular objeto and soltar un objeto, for weapons."""

from ....engine.rules import Contents, Play, Scene, actor_of, gear, verb, without_one
from ....events import Action, Weapon
from ..arms import FISTS, named_in, require_free_hands
from ..economy import FREE, MOVE
from ..fighting.explosives import is_lit


@verb("draw", "WEAPON", MOVE)
def draw(play: Play, action: Action) -> None:
    assert action.weapon is not None
    actor, now = actor_of(action), play.state.gear
    weapon = gear.carried(play, actor, action.weapon)
    if now.holding[actor].count(weapon.name) == now.carried[actor].count(weapon.name):
        play.refuse("already-in-hand", name=actor, weapon=play.weapon_name(weapon.name))
    each, held = gear.rounds_in_each(play, actor, weapon), gear.copies_in_hand(play, actor, weapon)
    _take_in_hand(play, actor, weapon)
    _rearrange(play, actor, weapon, each[:held] + sorted(each[held:], reverse=True))  # the fullest comes out


@verb("stow", "WEAPON", MOVE)
def stow(play: Play, action: Action) -> None:
    actor, weapon = actor_of(action), _held(play, action)
    each = gear.rounds_in_each(play, actor, weapon)
    gear.hold(play, actor, without_one(play.state.gear.holding[actor], weapon.name))
    _rearrange(play, actor, weapon, each[1:] + each[:1])


def _rearrange(play: Play, name: str, weapon: Weapon, each: list[int]) -> None:
    if each != gear.rounds_in_each(play, name, weapon):
        gear.load(play, name, weapon, each)


@verb("pickup", "WEAPON", MOVE)
def pickup(play: Play, action: Action) -> None:
    assert action.weapon is not None
    actor = actor_of(action)
    if is_lit(play, action.weapon) and all(item.weapon != action.weapon for item in play.state.gear.ground):
        play.refuse("is-lit", weapon=play.weapon_name(action.weapon))
    gear.pick_up(play, actor, action.weapon)
    _take_in_hand(play, actor, play.state.gear.weapons[action.weapon])


@verb("drop", "WEAPON", FREE)
def drop(play: Play, action: Action) -> None:
    gear.give_up(play, actor_of(action), _held(play, action), lands=True)


def _take_in_hand(play: Play, name: str, weapon: Weapon) -> None:
    require_free_hands(play, name, weapon)
    gear.hold(play, name, (*play.state.gear.holding[name], weapon.name))


def _held(scene: Scene, action: Action) -> Weapon:
    weapon = named_in(scene, action)
    if weapon is FISTS:
        scene.refuse("needs-a-weapon", verb=scene.verb_name(action.verb))
    return weapon


CONTENTS: Contents = (draw, stow, pickup, drop)
