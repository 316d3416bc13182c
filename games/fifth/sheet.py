"""The fields that the game adds to sheets, weapons and options."""

from functools import lru_cache
from typing import Literal

from attrs import field, frozen

from ...engine.rules import (
    Ability,
    Dice,
    Length,
    Natural,
    Positive,
    PowerName,
    Scene,
    WeaponName,
    common_name,
    from_data,
)
from ...events import Weapon

FOOT = 30

SKILLS = {
    "athletics": "str",
    **dict.fromkeys(("acrobatics", "sleight-of-hand", "stealth"), "dex"),
    **dict.fromkeys(("arcana", "history", "investigation", "nature", "religion"), "int"),
    **dict.fromkeys(("animal-handling", "insight", "medicine", "perception", "survival"), "wis"),
    **dict.fromkeys(("deception", "intimidation", "performance", "persuasion"), "cha"),
}

CreatureType = Literal[
    "aberration",
    "beast",
    "celestial",
    "construct",
    "dragon",
    "elemental",
    "fey",
    "fiend",
    "giant",
    "humanoid",
    "monstrosity",
    "ooze",
    "plant",
    "undead",
]
Mastery = Literal["cleave", "graze", "nick", "push", "sap", "slow", "topple", "vex"]


@frozen
class SheetFields:
    level: Positive | None = None
    type: CreatureType = "humanoid"
    proficiency: Positive | None = None
    speed: Length = Length(30 * FOOT)
    fly: Length = Length(0)
    swim: Length = Length(0)
    climb: Length = Length(0)
    burrow: Length = Length(0)
    initiative: int | None = None
    saves: dict[Ability, int] = field(factory=dict)
    hit_die: Literal[4, 6, 8, 10, 12, 20] | None = None
    attacks: Positive = Positive(1)
    multiattack: tuple[str, ...] = ()
    legendary: Natural = Natural(0)
    reactions: Literal["ask", "always", "never"] = "ask"
    masteries: tuple[WeaponName, ...] = ()
    features: tuple[PowerName, ...] = ()
    spellcasting: Ability | None = None
    spell_dc: int | None = None
    spell_attack: int | None = None
    caster_level: Positive | None = None
    spells: tuple[PowerName, ...] = ()
    slots: tuple[Natural, ...] = ()


@frozen
class WeaponFields:
    long_range: Length | None = None
    finesse: bool = False
    heavy: bool = False
    loading: bool = False
    martial: bool = False
    versatile: Dice | None = None
    mastery: Mastery | None = None
    magical: bool = False
    natural: bool = False
    when_bloodied: Dice | None = None
    when_charging: Dice | None = None
    with_advantage: Dice | None = None


@frozen
class Options:
    group_initiative: bool = False


def fields_of(scene: Scene, name: str) -> SheetFields:
    return scene.fields(name, SheetFields)


def figures_of(weapon: Weapon) -> WeaponFields:
    return from_data(weapon.traits, WeaponFields)


def level_of(scene: Scene, name: str) -> int:
    return fields_of(scene, name).level or 1


def proficiency(scene: Scene, name: str) -> int:
    return fields_of(scene, name).proficiency or 2 + (level_of(scene, name) - 1) // 4


def knows_every_spell(scene: Scene, name: str) -> bool:
    """A caster whose sheet lists none."""
    own = fields_of(scene, name)
    return bool(own.spellcasting or own.slots) and not own.spells


def has_feature(scene: Scene, name: str, feature: str) -> bool:
    return feature in _common_names(scene.state.powers.of.get(name, ()))


@lru_cache(maxsize=1024)
def _common_names(powers: tuple[str, ...]) -> frozenset[str]:
    return frozenset(map(common_name, powers))
