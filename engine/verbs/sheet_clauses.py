"""Reading what follows a newcomer's name: how many come, where, and with which figures and weapons."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from .. import limits
from ..content.field_paths import sheet_types, short_paths
from ..dice.notation import parse
from ..language.dice import read_dice
from ..language.grammar import Mismatch
from ..language.powers import read_power
from ..language.reader import Reader
from ..language.slots import read_cell, read_weapon, read_whole_weapon
from ..language.statuses import read_status
from ..language.words import tokens
from .fields import TIMES, read_field, starts_a_field

Item = TypeVar("Item")
_UNROLLED = 1  # the health on a sheet until its dice are rolled


def read_times(reader: Reader) -> int | None:
    found = TIMES.fullmatch(reader.bare())
    times = tokens.integer(found[1]) if found else None
    reader.at += bool(times)
    return times or None


def read_sheet_clauses(reader: Reader, leading: Mapping[str, Any] | None = None) -> dict[str, Any]:
    said = dict(leading or {})
    while clause := reader.past_fillers(lambda: _clause(reader)):
        if said.setdefault(*clause) != clause[1]:
            raise reader.refusal("said-twice", word=reader.tokens[reader.at - 1].text)
    if "dice" in reader.fields and (said.get("hp"), "max_hp" in said) != (_UNROLLED, False):
        raise reader.refusal("said-twice", word=reader.fields["dice"])
    return said


def starts_a_clause(reader: Reader, ahead: int) -> bool:
    reader.at += ahead
    found = reader.is_done or reader.bare().isdigit() or starts_a_field(reader)
    reader.at -= ahead
    return found


def _rolled_health(reader: Reader) -> bool:
    """`hp 2d8+2`. The dice stay in the action, to be rolled as the line is played."""
    start = reader.at
    is_health = reader.sees("word", ["hp", "max_hp"]) and reader.keyword("hp", "max_hp")
    if is_health and "d" in reader.bare().lower() and (dice := read_dice(reader)) and parse(dice).sizes:
        return reader.set("dice", dice)
    reader.at = start
    return False


def _figure_first(reader: Reader) -> tuple[str, object] | None:
    """`with 12 hp`, `13 de defensa`."""
    start = reader.at
    reader.keyword("with")
    if (figure := reader.bare()).isdigit():
        reader.at += 1
        if field := reader.term("word", short_paths(reader.scope.rules, sheet_types(reader.scope.rules))):
            return read_field(Reader(f"{field} {figure}", reader.scope), sheet_types(reader.scope.rules))
    reader.at = start
    return None


def _is_counted_weapon(reader: Reader, ahead: int = 0) -> bool:
    """`2 dynamite`. Exactly read, `con 2` is the ability."""
    start = reader.at
    reader.at += ahead + 1
    found = reader.is_spoken and reader.bare(-1).isdigit() and read_whole_weapon(reader) is not None
    reader.at = start
    return found


def _copies(reader: Reader) -> tuple[str, ...] | None:
    count = reader.integer("COUNT", least=1) if _is_counted_weapon(reader) else 1
    weapon = read_weapon(reader)
    if count and count > limits.COMBATANTS:
        raise reader.refusal("number-too-large", limit=limits.COMBATANTS)
    return (weapon,) * count if weapon and count else None


def _clause(reader: Reader) -> tuple[str, object] | None:
    """The next thing that the line says of the sheet, under the path of its field."""
    if times := read_times(reader):
        return "count", times
    if reader.keyword("count"):
        if (times := reader.integer("COUNT", least=1)) is None:
            raise Mismatch
        return "count", times
    if reader.keyword("secret"):
        return "secret", True
    if reader.keyword("conditions"):
        return "conditions", _listed(reader, read_status)
    if reader.keyword("powers"):
        return "powers", _listed(reader, read_power)
    if reader.keyword("at"):
        if (cell := read_cell(reader)) is None:
            raise Mismatch
        return "at", cell
    if _rolled_health(reader):
        return "hp", _UNROLLED
    return _gear_or_field(reader)


def _gear_or_field(reader: Reader) -> tuple[str, object] | None:
    if reader.is_spoken and (field := _figure_first(reader)):
        return field
    is_ability = tokens.integer(reader.bare(1)) is not None and not _is_counted_weapon(reader, 1)  # `con 14`
    if not is_ability and reader.sees("word", ["with", "weapons"]) and reader.keyword("with", "weapons"):
        if reader.is_spoken and starts_a_field(reader):  # "with defence 12"
            return _clause(reader)
        return "weapons", sum(_listed(reader, _copies), ())
    if reader.is_spoken and (reader.at_filler() or not starts_a_field(reader)):
        if reader.sees("weapon", reader.scope.weapons):  # "with 12 hp and a knife"
            return "weapons", sum(_listed(reader, _copies), ())
        reader.want("FIELD", short_paths(reader.scope.rules, sheet_types(reader.scope.rules)), "word")
        return None
    return read_field(reader, sheet_types(reader.scope.rules))


def _listed(reader: Reader, read: Callable[[Reader], Item | None]) -> tuple[Item, ...]:
    items: list[Item] = []
    end = reader.at
    while not items or reader.mark(",") or (reader.is_spoken and reader.phrase("filler", "and")):
        if (item := read(reader)) is None:
            if not (items and reader.is_spoken):
                raise Mismatch
            reader.at = end
            break
        items.append(item)
        end = reader.at
    return tuple(items)
