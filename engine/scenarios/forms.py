"""The fields that every game's scenario has. A game adds its own with classes like these."""

from typing import Literal, NewType

from attrs import field, frozen

Length = NewType("Length", int)
"""Written in the game's unit; held in centimetres."""
Natural = NewType("Natural", int)
Positive = NewType("Positive", int)
Name = NewType("Name", str)
Dice = NewType("Dice", str)
Place = NewType("Place", tuple[int, int])
WeaponName = NewType("WeaponName", str)
SkillName = NewType("SkillName", str)
KindName = NewType("KindName", str)
"""A type of damage or of effect."""
Objective = NewType("Objective", str)
"""One of a game's words, which a cell may follow."""

Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]


@frozen
class SheetForm:
    name: Name
    side: Name = Name("enemies")
    hp: int | None = None
    max_hp: Positive | None = None
    defence: int = 10
    attack: int = 0
    size: Size = "medium"
    abilities: dict[Ability, Natural] = field(factory=dict)
    modifiers: dict[Ability, int] = field(factory=dict)
    skills: dict[SkillName, int] = field(factory=dict)
    weapons: tuple[WeaponName, ...] = ()
    holding: tuple[WeaponName, ...] | None = None
    ammo: dict[WeaponName, Natural] = field(factory=dict)
    conditions: tuple[str, ...] = ()
    count: Positive = Positive(1)
    secret: bool = False
    at: Place | None = None


@frozen
class WeaponForm:
    kind: str
    damage: Dice
    hands: Literal[1, 2] = 1
    light: bool = False
    range: Length | None = None
    reach: Length = Length(150)
    type: KindName | None = None
    bonus: int = 0
    to_hit: int | None = None
    ammo: Positive | None = None


@frozen
class MapForm:
    grid: Literal["square", "hex"] = "square"
    rows: tuple[str, ...] | None = None
    size: Place | None = None
    diagonals: Literal["alternating", "equal"] | None = None
    fall: Dice = Dice("2d6")


@frozen
class OptionsForm:
    players: tuple[Name, ...] = ()
    table_dice: tuple[Name, ...] = ()
    called_totals: bool = False


@frozen
class ScenarioForm:
    rules: str
    title: str = ""
    options: dict[str, object] = field(factory=dict)
    map: dict[str, object] | None = None
    weapons: dict[WeaponName, object] = field(factory=dict)
    combatants: tuple[object, ...] = ()
