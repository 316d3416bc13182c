"""Taking up, losing and firing weapons. Copies of one gun share one count of rounds."""

from collections.abc import Iterable

from ...events import (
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
from .play import Play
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


def gain(play: Play, name: str, item: LooseWeapon, from_ground: bool = False) -> None:
    if len(play.state.gear.carried[name]) >= limits.WEAPONS_CARRIED:
        play.refuse("too-many-weapons", limit=limits.WEAPONS_CARRIED)
    play.emit(WeaponGained(name, item.weapon, item if from_ground else None))
    if item.ammo is not None:
        play.emit(AmmoChanged(name, item.weapon, play.state.gear.ammo[name].get(item.weapon, 0) + item.ammo))
    if item.wear:
        play.emit(WeaponWorn(name, item.weapon, item.wear))


def give_up(play: Play, name: str, weapon: Weapon, *, lands: bool, at: Cell | None = None) -> LooseWeapon:
    """Takes one copy from someone's hand, with its rounds. Unless it lands, it is used up or taken."""
    loaded = rounds_in(play, name, weapon)
    share = None if weapon.ammo is None else min(loaded, weapon.ammo)
    wear = play.state.gear.wear.get((name, weapon.name), 0)
    item = LooseWeapon(weapon.name, at or play.state.positions.at.get(name), share, wear)
    play.emit(WeaponLost(name, weapon.name, item if lands else None))
    if share is not None:
        play.emit(AmmoChanged(name, weapon.name, loaded - share if capacity(play, name, weapon) else None))
    hold(play, name, without_one(play.state.gear.holding[name], weapon.name))
    return item


def pick_up(play: Play, name: str, weapon: str) -> None:
    """From the ground within one cell."""
    lying = [item for item in play.state.gear.ground if item.weapon == weapon]
    if not lying:
        play.refuse("not-on-ground", weapon=play.weapon_name(weapon))

    def distance(item: LooseWeapon) -> int:
        return play.grid.distance(play.cell(name), item.at) if play.grid and item.at else 0

    item = min(lying, key=distance)
    if distance(item) > CELL and not play.forced:
        away = play.length(distance(item))
        play.refuse("lies-too-far", weapon=play.weapon_name(weapon), name=name, distance=away)
    gain(play, name, item, from_ground=True)


def load_all(play: Play, name: str) -> None:
    for item in dict.fromkeys(play.state.gear.carried[name]):
        weapon = play.state.gear.weapons[item]
        if weapon.ammo and (full := capacity(play, name, weapon)) != rounds_in(play, name, weapon):
            play.emit(AmmoChanged(name, item, full))
