"""A creature: a sheet that defines its own weapons and powers, as a stat block does."""

from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple

from ...events import Power, Weapon
from ...events.text import owned
from ..language.scope import RosterPool
from ..rules.ruleset import Ruleset
from .powers import powers_of, read_power
from .sheets import read_sheet
from .shipped import Shipped
from .validation import Faults
from .weapons import catalogue_of, read_weapon


class Creature(NamedTuple):
    sheet: dict[str, Any]  # as a scenario has it
    weapons: dict[str, Weapon]
    powers: dict[str, Power]


def take_apart(name: str, raw: Mapping[str, Any], rules: Ruleset) -> Creature:
    """`raw` is a sheet whose `weapons` and `powers` are tables of definitions. Raises ValidationError."""
    faults, weapons, powers = Faults(), {}, {}
    for each, figures in raw.get("weapons", {}).items():
        with faults.at("weapons", each):
            weapons[owned(each, name)] = read_weapon(owned(each, name), figures, rules)
    for each, figures in raw.get("powers", {}).items():
        with faults.at("powers", each):
            powers[owned(each, name)] = read_power(Power(owned(each, name)), figures, rules)
    faults.raise_any()
    sheet = {"name": name, "holding": [], **raw, "weapons": list(weapons), "powers": list(powers)}
    for field in raw.keys() & rules.power_lists:
        sheet[field] = [owned(each, name) if each in raw.get("powers", ()) else each for each in raw[field]]
    return Creature(sheet, weapons, powers)


def read_creature(name: str, raw: Mapping[str, Any], rules: Ruleset) -> RosterPool:
    """Its one entry, with all that this needs. Raises ValidationError."""
    sheet, weapons, powers = take_apart(name, raw, rules)
    entry = read_sheet(sheet, rules, weapons)
    return RosterPool((entry,), weapons, powers)


@cache
def creatures_of(rules: Ruleset) -> Shipped[RosterPool]:
    return Shipped(rules.folder / "creatures", lambda name, raw: read_creature(name, raw, rules))


def pool_of(rules: Ruleset) -> RosterPool:
    """All that a game ships."""
    return RosterPool((), catalogue_of(rules), {}, powers_of(rules), creatures_of(rules))
