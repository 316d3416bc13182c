"""Weapons: their figures, who carries and holds them, and what lies on the ground."""

from typing import TypeVar

from attrs import Factory, define
from msgspec.structs import replace

from ...events import (
    AmmoChanged,
    HandsChanged,
    Joined,
    LooseWeapon,
    MapLaid,
    MapRemoved,
    Weapon,
    WeaponDefined,
    WeaponGained,
    WeaponLost,
    WeaponWorn,
)
from . import folds

Item = TypeVar("Item")


def without_one(items: tuple[Item, ...], item: Item) -> tuple[Item, ...]:
    """The same items, less the first copy of one."""
    if item not in items:
        return items
    place = items.index(item)
    return items[:place] + items[place + 1 :]


@define
class Gear:
    weapons: dict[str, Weapon] = Factory(dict)
    carried: dict[str, tuple[str, ...]] = Factory(dict)
    holding: dict[str, tuple[str, ...]] = Factory(dict)
    ammo: dict[str, dict[str, int]] = Factory(dict)
    each: dict[tuple[str, str], tuple[int, ...]] = Factory(dict)  # where copies are unevenly loaded
    wear: dict[tuple[str, str], int] = Factory(dict)
    ground: tuple[LooseWeapon, ...] = ()

    @folds(WeaponDefined)
    def _defined(self, event: WeaponDefined) -> None:
        self.weapons[event.weapon.name] = event.weapon

    @folds(Joined)
    def _joined(self, event: Joined) -> None:
        entrant = event.entrant
        self.carried[entrant.name] = entrant.weapons
        self.holding[entrant.name] = entrant.holding
        self.ammo[entrant.name] = entrant.ammo
        for weapon in entrant.weapons:
            self.wear.pop((entrant.name, weapon), None)
            self.each.pop((entrant.name, weapon), None)

    @folds(WeaponGained)
    def _gained(self, event: WeaponGained) -> None:
        self.carried[event.target] += (event.weapon,)
        if event.ground:
            self.ground = without_one(self.ground, event.ground)

    @folds(WeaponLost)
    def _lost(self, event: WeaponLost) -> None:
        self.carried[event.target] = without_one(self.carried[event.target], event.weapon)
        self.wear.pop((event.target, event.weapon), None)
        if event.ground:
            self.ground += (event.ground,)

    @folds(MapLaid, MapRemoved)
    def _map_gone(self, event: MapLaid | MapRemoved) -> None:
        self.ground = tuple([replace(item, at=None) for item in self.ground])

    @folds(HandsChanged)
    def _hands_changed(self, event: HandsChanged) -> None:
        self.holding[event.target] = event.holding

    @folds(AmmoChanged)
    def _ammo_changed(self, event: AmmoChanged) -> None:
        ammo = self.ammo[event.target] = self.ammo[event.target].copy()
        if event.ammo is None:
            ammo.pop(event.weapon, None)
        else:
            ammo[event.weapon] = event.ammo
        if event.each:
            self.each[event.target, event.weapon] = event.each
        else:
            self.each.pop((event.target, event.weapon), None)

    @folds(WeaponWorn)
    def _worn(self, event: WeaponWorn) -> None:
        self.wear[event.target, event.weapon] = event.wear
