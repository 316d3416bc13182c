"""Taking up, losing and firing weapons. Each copy of a gun has its own rounds."""

from collections.abc import Iterable, Sequence

from ...events import (
    Action,
    AmmoChanged,
    HandsChanged,
    LooseWeapon,
    Weapon,
    WeaponDefined,
    WeaponGained,
    WeaponLost,
    WeaponWorn,
)
from ...events.text import Term
from ...events.vocabulary.base import Cell
from ...projections.parts.gear import without_one
from .. import limits
from ..space.grid import CELL
from . import ranges
from .play import Play, actor_of
from .scene import Scene

UNARMED = "unarmed"


def define(play: Play, weapons: Iterable[Weapon]) -> None:
    """The fight's own definition wins a clash."""
    for weapon in weapons:
        if weapon.name not in play.state.gear.weapons:
            play.emit(WeaponDefined(weapon))


def arms_of(scene: Scene, name: str) -> list[Term | str]:
    """What someone carries, in words."""
    return [scene.weapon_name(weapon) for weapon in dict.fromkeys(scene.state.gear.carried[name])] or [
        scene.word("none")
    ]


def carried(scene: Scene, name: str, weapon: str) -> Weapon:
    if weapon not in scene.state.gear.carried[name]:
        scene.refuse("not-carried", name=name, weapon=scene.weapon_name(weapon), carried=arms_of(scene, name))
    return scene.state.gear.weapons[weapon]


def hold(play: Play, name: str, holding: tuple[str, ...]) -> None:
    if holding != play.state.gear.holding[name]:
        play.emit(HandsChanged(name, holding))
        play.changed(name)


def capacity(scene: Scene, name: str, weapon: Weapon) -> int:
    return (weapon.ammo or 0) * scene.state.gear.carried[name].count(weapon.name)


def rounds_in(scene: Scene, name: str, weapon: Weapon) -> int:
    return scene.state.gear.ammo[name].get(weapon.name, 0)


def rounds_in_each(scene: Scene, name: str, weapon: Weapon) -> list[int]:
    """For every copy: those in hand first, main hand first."""
    gear = scene.state.gear
    evenly = _shared_out(rounds_in(scene, name, weapon), gear.carried[name].count(weapon.name))
    return list(gear.each.get((name, weapon.name), evenly))


def _shared_out(rounds: int, copies: int) -> tuple[int, ...]:
    return tuple([rounds // copies + (copy < rounds % copies) for copy in range(copies)])


def load(play: Play, name: str, weapon: Weapon, each: Sequence[int]) -> None:
    """Records the rounds in every copy, in the order of `rounds_in_each`."""
    is_even = tuple(each) == _shared_out(sum(each), len(each))
    play.emit(AmmoChanged(name, weapon.name, sum(each) if each else None, () if is_even else tuple(each)))


def copies_in_hand(scene: Scene, name: str, weapon: Weapon) -> int:
    return scene.state.gear.holding[name].count(weapon.name)


def has_gun(scene: Scene, name: str, weapon: str | None, copies: int = 1) -> bool:
    """Whether it carries at least so many of a weapon whose rounds are counted."""
    gear = scene.state.gear
    return gear.carried[name].count(weapon) >= copies and weapon in gear.ammo[name]


def gain(play: Play, name: str, item: LooseWeapon, from_ground: bool = False) -> None:
    if len(play.state.gear.carried[name]) >= limits.WEAPONS_CARRIED:
        play.refuse("too-many-weapons", limit=limits.WEAPONS_CARRIED)
    weapon = play.state.gear.weapons[item.weapon]
    each = rounds_in_each(play, name, weapon)
    play.emit(WeaponGained(name, item.weapon, item if from_ground else None))
    if item.ammo is not None:
        each.insert(copies_in_hand(play, name, weapon), item.ammo)  # it is the next to come to hand
        load(play, name, weapon, each)
    if item.wear:
        play.emit(WeaponWorn(name, item.weapon, item.wear))


def give_up(play: Play, name: str, weapon: Weapon, *, lands: bool, at: Cell | None = None) -> LooseWeapon:
    """Takes one copy from someone's hand, with its rounds. Unless it lands, it is used up or taken."""
    each = rounds_in_each(play, name, weapon)
    share = None if weapon.ammo is None else each.pop(0)
    wear = play.state.gear.wear.get((name, weapon.name), 0)
    item = LooseWeapon(weapon.name, at or play.state.positions.at.get(name), share, wear)
    play.emit(WeaponLost(name, weapon.name, item if lands else None))
    if share is not None:
        load(play, name, weapon, each)
    hold(play, name, without_one(play.state.gear.holding[name], weapon.name))
    return item


def pick_up(play: Play, name: str, weapon: str) -> None:
    """From the ground within one cell."""
    lying = [item for item in play.state.gear.ground if item.weapon == weapon]
    if not lying:
        play.refuse("not-on-ground", weapon=play.weapon_name(weapon))

    def distance(item: LooseWeapon) -> int:
        return play.distance_to_cell(name, item.at)

    item = min(lying, key=distance)
    if distance(item) > CELL and not play.forced:
        away = play.length(distance(item))
        play.refuse("lies-too-far", weapon=play.weapon_name(weapon), name=name, distance=away)
    if item.at and not play.forced:
        ranges.require_line_of_effect(play, name, item.at)
    gain(play, name, item, from_ground=True)


def load_all(play: Play, name: str) -> None:
    for item in dict.fromkeys(play.state.gear.carried[name]):
        weapon = play.state.gear.weapons[item]
        if weapon.ammo and (full := capacity(play, name, weapon)) != rounds_in(play, name, weapon):
            play.emit(AmmoChanged(name, item, full))


def adds_to_guns(scene: Scene, action: Action) -> bool:
    """Whether a line that hands over a gun, or picks one up, may leave its copies unevenly loaded."""
    names = action.targets or (actor_of(action),)
    if not (owners := [name for name in names if has_gun(scene, name, action.weapon)]):
        return False
    gun = scene.state.gear.weapons[action.weapon or ""]
    is_new = bool(action.targets)  # and so full
    return not is_new or any(rounds_in(scene, name, gun) < capacity(scene, name, gun) for name in owners)
