"""What this game adds to sheets, weapons and options."""

from typing import Literal

from attrs import field, frozen

from ...engine.rules import Length, Name, Natural, Scene, WeaponName, from_data
from ...events import Weapon

SKILLS = {
    "bluff": "cha",
    "intimidate": "cha",
    "sense_motive": "wis",
    "acrobatics": "dex",
    "athletics": "str",
    "medicine": "int",
}
SAVES = {"fortitude": "con", "reflex": "dex", "will": "wis"}


@frozen
class SheetFields:
    dodge: Natural = Natural(0)
    dr: Natural = Natural(0)
    speed: Length = Length(900)
    mount_speed: Length = Length(1800)
    initiative: int | None = None
    saves: dict[Literal["fortitude", "reflex", "will"], int] = field(factory=dict)
    sturdy: bool = False
    unproficient: tuple[WeaponName, ...] = ()
    feats: tuple[Literal["quick-reload"], ...] = ()


@frozen
class WeaponFields:
    threat: Literal[2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20] = 20
    multiplier: Literal[1, 2, 3, 4, 5, 6] = 2
    reload: Literal["box", "cylinder", "internal", "muzzle"] = "cylinder"
    radius: Length = Length(150)
    reflex: int = 15


@frozen
class Options:
    group_initiative: bool = False
    flat_footed_start: bool = True
    vehicles: dict[Name, dict[Literal["still", "slow", "steady", "fast", "flat-out"], int]] = field(
        factory=dict
    )


def fields_of(scene: Scene, name: str) -> SheetFields:
    return scene.fields(name, SheetFields)


def figures_of(weapon: Weapon) -> WeaponFields:
    return from_data(weapon.traits, WeaponFields)
