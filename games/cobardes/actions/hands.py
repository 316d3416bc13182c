"""Manipular objeto and soltar un objeto, for weapons."""

from ....engine.rules import Contents, Play, Scene, actor_of, gear, verb, without_one
from ....events import Action, Weapon
from ..arms import FISTS, free_hands, named_in
from ..economy import FREE, MOVE


@verb("draw", "WEAPON", MOVE)
def draw(play: Play, action: Action) -> None:
    assert action.weapon is not None
    actor, now = actor_of(action), play.state.gear
    weapon = gear.carried(play, actor, action.weapon)
    if now.holding[actor].count(weapon.name) == now.carried[actor].count(weapon.name):
        play.refuse("already-in-hand", name=actor, weapon=play.weapon_name(weapon.name))
    _take_in_hand(play, actor, weapon)


@verb("stow", "WEAPON", MOVE)
def stow(play: Play, action: Action) -> None:
    actor = actor_of(action)
    gear.hold(play, actor, without_one(play.state.gear.holding[actor], _held(play, action).name))


@verb("pickup", "WEAPON", MOVE)
def pickup(play: Play, action: Action) -> None:
    assert action.weapon is not None
    actor = actor_of(action)
    gear.pick_up(play, actor, action.weapon)
    _take_in_hand(play, actor, play.state.gear.weapons[action.weapon])


@verb("drop", "WEAPON", FREE)
def drop(play: Play, action: Action) -> None:
    gear.give_up(play, actor_of(action), _held(play, action), lands=True)


def _take_in_hand(play: Play, name: str, weapon: Weapon) -> None:
    free = free_hands(play, name)
    if free < weapon.hands:
        called = play.weapon_name(weapon.name)
        play.refuse("no-free-hand", name=name, weapon=called, needs=weapon.hands, free=free)
    gear.hold(play, name, (*play.state.gear.holding[name], weapon.name))


def _held(scene: Scene, action: Action) -> Weapon:
    weapon = named_in(scene, action)
    if weapon is FISTS:
        scene.refuse("needs-a-weapon", verb=scene.verb_name(action.verb))
    return weapon


CONTENTS: Contents = (draw, stow, pickup, drop)
