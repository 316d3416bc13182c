"""A game's own records, which events hold as JSON without floats, and rules read as attrs classes."""

from collections.abc import Iterator, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

import attrs
import cattrs

from ...events.vocabulary.base import Value
from .fields import Length

Record = TypeVar("Record")

_CONVERTER = cattrs.Converter(detailed_validation=False)
_MOST_KEPT = 4096
_decoded: dict[tuple[int, type], tuple[object, Any]] = {}


def to_value(thing: object) -> Value:
    """Just as it will be read back from the log, which is what an audit compares it with."""
    value: Value = _plain(_CONVERTER.unstructure(thing))
    return tuple(value) if isinstance(value, list) else value


def to_data(record: object) -> dict[str, Value]:
    return {name: to_value(value) for name, value in _CONVERTER.unstructure(record).items()}


def _plain(value: object) -> Any:
    match value:
        case dict():
            return {str(key): _plain(item) for key, item in value.items()}
        case list() | tuple():
            return [_plain(item) for item in value]
        case bool() | int() | str() | None:
            return value
    raise TypeError(f"an event cannot hold {type(value).__name__}: {value!r}")


def structure(data: Mapping[str, Value], kind: type[Record]) -> Record:
    return _CONVERTER.structure(data, kind)


def from_data(data: Mapping[str, Value] | None, kind: type[Record]) -> Record:
    """The `data` or `traits` of something in an event. That never changes, so it is decoded only once."""
    key = id(data), kind
    if (kept := _decoded.get(key)) is None:
        if len(_decoded) > _MOST_KEPT:
            _decoded.clear()
        kept = _decoded[key] = data, structure(data or {}, kind)  # holding `data` keeps its id from reuse
    record: Record = kept[1]
    return record


@cache
def field_types(record: type) -> dict[str, Any]:
    hints = get_type_hints(record)
    return {field.name: hints[field.name] for field in attrs.fields(record)}


def required(kind: Any) -> Any:
    """The type of a field that may be left out, for when it is not."""
    if get_origin(kind) in (Union, UnionType):
        return next(option for option in get_args(kind) if option is not NoneType)
    return kind


def holds_records(kind: Any) -> bool:
    return attrs.has(kind) or any(map(holds_records, get_args(kind)))


def length_paths(record: type) -> Iterator[str]:
    """The dotted paths of its lengths, which events hold in centimetres."""
    for name, kind in field_types(record).items():
        if required(kind) is Length:
            yield name
        elif attrs.has(inner := required(kind)) and inner is not record:
            yield from (f"{name}.{path}" for path in length_paths(inner))
