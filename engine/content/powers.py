"""Powers from scenarios and from lines."""

from collections.abc import Callable, Mapping
from typing import Any

from msgspec.structs import replace

from ...events import Power
from ..language.grammar import Mismatch
from ..language.reader import Reader
from ..language.slots import read_length
from ..language.statuses import read_affliction, read_save
from ..rules.records import field_types
from ..rules.ruleset import Ruleset
from .convert import converter_for
from .forms import PowerForm
from .phrases import read_phrase
from .validation import Faults, invalid

SHAPES = ("sphere", "cone", "line", "cube", "emanation")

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


def read_power(power: Power, raw: object, rules: Ruleset, typed: bool = False) -> Power:
    """The power with the fields of a table put in. Raises ValidationError."""
    converter, faults = converter_for(rules, typed), Faults()
    figures: Figures = {}
    for field, value in converter.fields(raw, field_types(PowerForm), faults).items():
        with faults.at(field):
            if field in PHRASES:
                read, grammar = PHRASES[field]
                figures |= read_phrase(value, rules, read, "power", f"NAME {grammar}")
            elif field == "cost":
                figures[field] = converter.word(value, rules.costs)
            else:
                figures["damage_type" if field == "type" else field] = value
    power = replace(power, **figures)
    with faults.at():
        if power.save and power.to_hit is not None:
            raise invalid("attack-and-save")
    faults.raise_any()
    return replace(power, uses=power.uses or 1) if power.recharge else power
