"""The schema of one exported event. Its descriptions are the event types' docstrings."""

import re
from typing import Union

import msgspec

from ....events import Event
from ....events.codec import EVENT_TYPES, FORMAT
from . import DIALECT, Schema

_FIELD_ROW = re.compile(r"^ *([a-z_]+): ", re.MULTILINE)
_ALWAYS_THERE: dict[str, Schema] = {
    "seq": {"type": "integer", "minimum": 1},
    "step": {"type": "integer", "minimum": 1},
    "time": {"type": "string", "format": "date-time"},
}


def event_schema() -> Schema:
    schema = msgspec.json.schema(Union[tuple(EVENT_TYPES.values())])  # noqa: UP007
    _, common = _read_docstring(Event.__doc__ or "")
    common["type"] = "What kind of event this is."
    for kind in EVENT_TYPES.values():
        definition = schema["$defs"][kind.__name__]
        definition["properties"] |= {name: dict(field) for name, field in _ALWAYS_THERE.items()}
        definition["required"] = [*_ALWAYS_THERE, *definition["required"]]
        _describe(definition["properties"], common)
    for definition in schema["$defs"].values():
        del definition["additionalProperties"]  # a consumer should pass over what a later version adds
        definition["description"], fields = _read_docstring(definition.get("description", ""))
        _describe(definition["properties"], fields)
    _tuples_as_lists(schema)
    return {
        "$schema": DIALECT,
        "title": f"An asalto event, format {FORMAT}",
        "description": "One line of `asalto export`. A field with a default is left out while it holds that "
        "default. Lengths are whole centimetres; a foot is 30. Later versions may add fields and types.",
        "anyOf": schema["anyOf"],
        "$defs": schema["$defs"],
    }


def _read_docstring(docstring: str) -> tuple[str, dict[str, str]]:
    """Its summary, and the text of its `field: text` rows."""
    summary, *rows = (" ".join(part.split()) for part in _FIELD_ROW.split(docstring))
    return summary, dict(zip(rows[::2], rows[1::2], strict=True))


def _tuples_as_lists(schema: object) -> None:
    """TypeScript's generators know no `prefixItems`, and take the `items: false` beside it for `never[]`."""
    if isinstance(schema, list):
        for part in schema:
            _tuples_as_lists(part)
    elif isinstance(schema, dict):
        _tuples_as_lists(list(schema.values()))
        if members := schema.get("prefixItems"):
            is_uniform = all(member == members[0] for member in members)
            schema["items"] = schema.pop("prefixItems")[0] if is_uniform else {"anyOf": members}


def _describe(properties: dict[str, Schema], descriptions: dict[str, str]) -> None:
    for name, description in descriptions.items():
        properties[name]["description"] = description
