"""The fields that every game's scenario has. A game adds its own with classes like these."""

from typing import Literal, NewType

from attrs import field, frozen

from ..rules.fields import (
    Ability,
    Dice,
    KindName,
    Length,
    Name,
    Natural,
    Place,
    Positive,
    Size,
    SkillName,
    WeaponName,
)
from ..rules.records import field_types
from ..rules.ruleset import Ruleset

Score = NewType("Score", int)
"""Of an ability, within the game's `ability_scores`."""


@frozen
class SheetForm:
    name: Name
    side: Name = Name("enemies")
    hp: int | None = None
    max_hp: Positive | None = None
    defence: int = 10
    attack: int = 0
    size: Size = "medium"
    abilities: dict[Ability, Score] = field(factory=dict)
    modifiers: dict[Ability, int] = field(factory=dict)
    skills: dict[SkillName, int] = field(factory=dict)
    weapons: tuple[WeaponName, ...] = ()
    holding: tuple[WeaponName, ...] | None = None
    ammo: dict[WeaponName, Natural] = field(factory=dict)
    conditions: tuple[str, ...] = ()
    count: Positive = Positive(1)
    secret: bool = False
    at: Place | None = None
    powers: tuple[Name, ...] = ()
    counters: dict[Name, Natural] = field(factory=dict)
    resistant: tuple[KindName, ...] = ()
    vulnerable: tuple[KindName, ...] = ()
    immune: tuple[KindName, ...] = ()


@frozen
class TokenForm:
    """The part of a sheet that names a file, which only a scenario may do: lines come from the web too."""

    image: str | None = None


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
class PowerForm:
    cost: str | None = None
    range: Length | None = None
    targets: Positive = Positive(1)
    area: str | None = None
    to_hit: int | None = None
    save: str | None = None
    damage: Dice | None = None
    type: KindName | None = None
    half: bool = False
    heal: Dice | None = None
    apply: str | None = None
    push: Length = Length(0)
    uses: Positive | None = None
    spends: str | None = None
    recharge: Literal[1, 2, 3, 4, 5, 6] | None = None
    then: tuple[object, ...] = ()
    text: str | None = None
    like: Name | None = None


@frozen
class MapForm:
    grid: Literal["square", "hex", "line"] = "square"
    rows: tuple[str, ...] | None = None
    size: Place | None = None
    diagonals: Literal["alternating", "equal"] | None = None
    fall: Dice = Dice("2d6")
    file: str | None = None
    image: str | None = None


@frozen
class OptionsForm:
    players: tuple[Name, ...] = ()
    table_dice: tuple[Name, ...] = ()
    called_totals: bool = False
    player_modifiers: bool = False
    footprints: bool | None = None


@frozen
class ScenarioForm:
    rules: str
    title: str = ""
    options: dict[str, object] = field(factory=dict)
    map: dict[str, object] | None = None
    weapons: dict[WeaponName, object] = field(factory=dict)
    powers: dict[Name, object] = field(factory=dict)
    combatants: tuple[object, ...] = ()


def option_types(rules: Ruleset) -> dict[str, object]:
    return field_types(OptionsForm) | field_types(rules.option_fields)
