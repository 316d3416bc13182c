"""What this game adds to sheets, weapons and options."""

from typing import Literal

from attrs import field, frozen

from ...engine.rules import Ability, Dice, Length, Name, Natural, Objective, Positive, Scene, from_data
from ...events import Weapon

FOOT = 30
SKILLS = {
    "athletics": "str",
    "acrobatics": "dex",
    "stealth": "dex",
    "medicine": "int",
    "perception": "wis",
    "persuasion": "cha",
    "intimidation": "cha",
}


@frozen
class SheetFields:
    speed: Length = Length(30 * FOOT)
    mount_speed: Length = Length(60 * FOOT)
    leader: bool = False
    style: Literal["str", "dex"] | None = None
    regeneration: Natural = Natural(0)
    talents: tuple[Literal["mounted-combat", "blindsense"], ...] = ()
    unarmed: Dice = Dice("1d4")


@frozen
class WeaponFields:
    quality: int = 0
    ability: Ability | None = None
    radius: Length = Length(0)
    half: bool = True


@frozen
class Options:
    distance: Length | None = None
    objectives: dict[Name, Objective] = field(factory=dict)
    group_moves: bool = False
    fumbles: Literal["ask", "nothing"] = "ask"
    friendly_fire: bool = False
    push_cells: Positive = Positive(5)


def fields_of(scene: Scene, name: str) -> SheetFields:
    return scene.fields(name, SheetFields)


def figures_of(weapon: Weapon) -> WeaponFields:
    return from_data(weapon.traits, WeaponFields)


def has_blindsense(scene: Scene, name: str | None) -> bool:
    return name is not None and "blindsense" in fields_of(scene, name).talents
