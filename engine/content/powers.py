"""Powers from scenarios, from lines and from a game's own files."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from msgspec.structs import replace

from ...events import Entrant, Power
from .. import limits
from ..errors import did_you_mean, nearest, refusal
from ..language.grammar import Mismatch
from ..language.powers import power_names
from ..language.reader import Reader
from ..language.slots import read_length
from ..language.statuses import read_affliction, read_save
from ..rules.powers import count_parts
from ..rules.records import field_types, to_data, to_value
from ..rules.ruleset import Ruleset
from .convert import converter_for
from .forms import PowerForm
from .phrases import read_phrase
from .shipped import Shipped
from .validation import Faults, invalid

SHAPES = ("sphere", "cone", "line", "cube", "emanation", "square")
_SLIP = 0.85

Figures = dict[str, Any]


def _area(reader: Reader) -> Figures:
    shape = reader.keyword(*SHAPES)
    if shape is None or (size := read_length(reader)) is None:
        raise Mismatch
    return {"area": shape, "size": size}


def _spends(reader: Reader) -> Figures:
    if (counter := reader.word("LABEL")) is None:
        raise Mismatch
    return {"spends": {counter: reader.integer("COUNT", least=1) or 1}}


def _apply(reader: Reader) -> Figures:
    if (found := read_affliction(reader)) is None:
        raise Mismatch
    return {"status": found[0], "expiry": found[1]}


PHRASES: Mapping[str, tuple[Callable[[Reader], Figures], str]] = {
    "area": (_area, f"area ({'|'.join(SHAPES)}) LENGTH"),
    "save": (lambda reader: {"save": read_save(reader)}, "save STAT N"),
    "spends": (_spends, "spends LABEL [COUNT]"),
    "apply": (_apply, "apply STATUS [DURATION]"),
}
"""The fields that take several words: how each is read, and its grammar."""


def power_types(rules: Ruleset) -> dict[str, Any]:
    return field_types(PowerForm) | field_types(rules.power_fields)


def read_power(power: Power, raw: object, rules: Ruleset, typed: bool = False, depth: int = 0) -> Power:
    """The power with the fields of a table put in. Raises ValidationError."""
    converter, faults = converter_for(rules, typed), Faults()
    said = converter.fields(raw, power_types(rules), faults)
    if like := said.pop("like", None):
        with faults.at("like"):
            power = replace(powers_of(rules)[_found(like, powers_of(rules), rules)], name=power.name)
    own = {name: to_value(said.pop(name)) for name in field_types(rules.power_fields) if name in said}
    figures: Figures = {"traits": _unusual(power.traits | own, rules)}
    for field, value in said.items():
        with faults.at(field):
            if field in PHRASES:
                read, grammar = PHRASES[field]
                figures |= read_phrase(value, rules, read, "power", f"NAME {grammar}")
            elif field == "cost":
                figures[field] = converter.word(value, rules.costs)
            elif field == "then":
                figures[field] = _further_parts(value, rules, typed, depth + 1)
            else:
                figures["damage_type" if field == "type" else field] = value
    power = replace(power, **figures)
    with faults.at():
        if power.save and power.to_hit is not None:
            raise invalid("attack-and-save")
        if count_parts(power) > limits.POWER_PLAYS:
            raise refusal("many-plays", limit=limits.POWER_PLAYS)
    faults.raise_any()
    return replace(power, uses=power.uses or 1) if power.recharge else power


def _unusual(traits: Figures, rules: Ruleset) -> Figures:
    """A game has many such fields, and a power needs few."""
    usual = to_data(rules.power_fields())
    return {name: value for name, value in traits.items() if value != usual.get(name)}


def _further_parts(raws: tuple[object, ...], rules: Ruleset, typed: bool, depth: int) -> tuple[Power, ...]:
    if depth > limits.POWER_DEPTH or len(raws) > limits.POWER_PARTS:
        raise invalid("many-parts", parts=limits.POWER_PARTS, depth=limits.POWER_DEPTH)
    faults, parts = Faults(), []
    for place, raw in enumerate(raws, 1):
        with faults.at(f"[{place}]"):
            parts.append(read_power(Power(""), raw, rules, typed, depth))
    faults.raise_any()
    return tuple(parts)


@cache
def powers_of(rules: Ruleset) -> Shipped[Power]:
    return Shipped(rules.folder / "powers", lambda name, raw: read_power(Power(name), raw, rules))


def _found(spelled: str, known: Mapping[str, Power], rules: Ruleset) -> str:
    if spelled in known:
        return spelled
    names = power_names(rules.text, known)
    if found := names.exactly(spelled):
        return min(found, key=len)
    raise refusal("unknown-power", word=spelled, guess=did_you_mean(spelled, names.spellings))


def listed_power(spelled: str, known: Mapping[str, Power], rules: Ruleset) -> Power:
    """One that a sheet lists. Where a game improvises them, any name will do that is not a slip."""
    may_be_new = rules.improvises_powers and spelled not in known
    if may_be_new and not nearest(spelled, power_names(rules.text, known).spellings, _SLIP):
        return Power(spelled)
    return known[_found(spelled, known, rules)]


def with_powers(entrant: Entrant, known: Mapping[str, Power], rules: Ruleset) -> tuple[Entrant, list[Power]]:
    """With all that its sheet lists, under their ids; and their definitions. Raises Refused."""
    assert entrant.sheet is not None
    listed = [*entrant.powers, *rules.powers_listed(entrant.sheet)]
    powers = {power.name: power for power in (listed_power(name, known, rules) for name in listed)}
    return replace(entrant, powers=tuple(powers)), list(powers.values())
