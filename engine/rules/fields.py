"""The types of the fields that a game declares. Each says how a value is written in files and lines."""

from typing import Literal, NewType, get_args

Length = NewType("Length", int)
"""Written in the game's unit; held in centimetres."""
Natural = NewType("Natural", int)
Positive = NewType("Positive", int)
Name = NewType("Name", str)
Dice = NewType("Dice", str)
Place = NewType("Place", tuple[int, int])
WeaponName = NewType("WeaponName", str)
PowerName = NewType("PowerName", str)
"""A sheet has the powers that it lists in a field of these."""
SkillName = NewType("SkillName", str)
KindName = NewType("KindName", str)
"""A type of damage or of effect."""
Objective = NewType("Objective", str)
"""One of a game's words, which a cell may follow."""
Ability = Literal["str", "dex", "con", "int", "wis", "cha"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]

PLAIN_TYPES: tuple[object, ...] = (
    *(str, int, bool, Length, Natural, Positive, Name, Dice, Place),
    *(WeaponName, PowerName, SkillName, KindName, Objective),
)
"""A field is one of these, a `Literal` or a record; or `X | None`, `tuple[X, ...]` or a `dict` of them."""

ABILITIES: tuple[str, ...] = get_args(Ability)
SIZES: tuple[str, ...] = get_args(Size)
