"""`FIELD VALUE` on a line, checked against the same forms as a scenario is."""

from collections.abc import Mapping
from typing import Any, Literal, get_args, get_origin

from msgspec.structs import replace

from ...events import Sheet
from ...events.vocabulary.base import Value
from ...events.wording import plain
from ..lines.grammar import Mismatch
from ..lines.lengths import UNITS
from ..lines.reader import Reader
from ..lines.slots import read_weapon
from ..lines.vocabulary import id_of
from ..rules.ruleset import Ruleset
from ..scenarios import forms
from ..scenarios.convert import converter_for, field_types, required
from ..scenarios.faults import Faulty

_NOT_FIELDS = ("name", "count", "at", "secret", "conditions", "weapons")  # each has words of its own


def sheet_types(rules: Ruleset) -> dict[str, Any]:
    types = field_types(forms.SheetForm) | field_types(rules.sheet_fields)
    return {name: kind for name, kind in types.items() if name not in _NOT_FIELDS}


def short_paths(rules: Ruleset, types: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    """The words that can start a field: its name, or a key that says it, as `dex` does `abilities.dex`."""
    paths: dict[str, tuple[str, ...]] = {name: (name,) for name in types}
    for name, kind in types.items():
        key = get_args(kind)[0] if get_origin(kind) is dict else None
        for word in (
            get_args(key) if get_origin(key) is Literal else rules.skills if key is forms.SkillName else ()
        ):
            paths.setdefault(word, (name, word))
    return paths


def read_field(reader: Reader, types: Mapping[str, Any]) -> tuple[str, Value] | None:
    """A dotted path in English ids, and its checked value."""
    paths = short_paths(reader.scope.rules, types)
    first, *keys = reader.bare().split(".")
    if keys and (start := id_of(reader.text, "word", first, types)):
        reader.at += 1
    elif (start := reader.term("word", paths, "FIELD")) is None:
        return None
    name, *keys = (*paths[start], *keys)
    converter, kind, path = converter_for(reader.scope.rules, typed=True), types[name], [name]
    try:
        for key in keys:
            if get_origin(kind) is not dict:
                raise reader.refusal("no-such-part", field=".".join(path), part=key)
            key_type, kind = get_args(kind)
            path.append(converter.value(key, key_type))
        if get_origin(kind) is dict:
            raise reader.refusal("field-has-parts", field=".".join(path))
        return ".".join(path), converter.value(_raw_value(reader, kind), kind)
    except Faulty as error:
        raise reader.refusal("bad-value", field=".".join(path), fault=error.faults[0].message) from None


def _raw_value(reader: Reader, kind: Any) -> object:
    kind = required(kind)
    if get_origin(kind) is not tuple:
        return _one_value(reader, kind)
    if reader.keyword("none"):
        return []
    item = get_args(kind)[0]
    values = [_one_value(reader, item)]
    while reader.mark(","):
        values.append(_one_value(reader, item))
    return values


def _one_value(reader: Reader, kind: Any) -> str:
    token = reader.peek()
    if kind is forms.WeaponName and (weapon := read_weapon(reader)):
        return weapon
    if get_origin(kind) is Literal and (
        word := reader.term("word", [str(o) for o in get_args(kind)], "VALUE")
    ):
        return word
    if kind is forms.Name:
        known = [*reader.scope.table.cast.sides, *reader.scope.names.all]
        for count, text in reader.spans(reader.scope.names.most_words + 2):
            if name := next((name for name in known if plain(name) == plain(text)), None):
                reader.at += count
                return name
        reader.want("SIDE", list(reader.scope.table.cast.sides))
    if token is None:
        reader.want("VALUE")
        raise Mismatch
    has_unit = kind is forms.Length and plain(reader.bare(1)).rstrip(".") in UNITS
    has_cell = kind is forms.Objective and reader.bare(1)[:1].isdigit()
    text = reader.span(2) if has_unit or has_cell else token.text
    reader.at += 2 if has_unit or has_cell else 1
    return text


def merged(whole: Any, keys: list[str], value: Value) -> Any:
    """A copy of a nested value with one leaf put in."""
    if not keys:
        return value
    return {**(whole or {}), keys[0]: merged((whole or {}).get(keys[0]), keys[1:], value)}


def with_field(sheet: Sheet, path: str, value: Value) -> Sheet:
    name, *keys = path.split(".")
    if name in Sheet.__struct_fields__:
        return replace(sheet, **{name: merged(getattr(sheet, name), keys, value)})
    return replace(sheet, traits=merged(sheet.traits, [name, *keys], value))
