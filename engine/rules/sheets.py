"""Changing one figure on a sheet."""

from collections.abc import Mapping
from typing import Any

import attrs
from msgspec.structs import replace

from ...events import Sheet, SheetChanged
from ...events.vocabulary.base import Value
from ..errors import refusal
from .moments import SheetChange
from .play import Play
from .records import field_types, required, structure, to_value


def merged(whole: Any, keys: list[str], value: Value) -> Any:
    """A copy of a nested value with one leaf put in."""
    if not keys:
        return value
    return to_value({**(whole or {}), keys[0]: merged((whole or {}).get(keys[0]), keys[1:], value)})


def with_field(sheet: Sheet, path: str, value: Value) -> Sheet:
    name, *keys = path.split(".")
    if name in Sheet.__struct_fields__:
        return replace(sheet, **{name: merged(getattr(sheet, name), keys, value)})
    return replace(sheet, traits=sheet.traits | {name: merged(sheet.traits.get(name), keys, value)})


def change_sheet(play: Play, name: str, path: str, value: Value) -> None:
    sheet = with_field(play.sheet(name), path, value)
    require_whole(sheet.traits, play.rules.sheet_fields)
    play.emit(SheetChanged(name, path, value, sheet))
    play.announce(SheetChange(name, path))


def require_whole(data: Mapping[str, Value], kind: type) -> None:
    """Setting one part of a record that was not there may leave it without a part that it needs."""
    for name, value in data.items():
        if attrs.has(record := required(field_types(kind).get(name))) and isinstance(value, dict):
            try:
                structure(value, record)
            except KeyError as missing:
                raise refusal("half-a-record", field=name, part=missing.args[0]) from None
