"""The same facts, with combatants under other names."""

from collections.abc import Mapping
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from .vocabulary.parts import Entrant
from .vocabulary.rolls import DieKey

Facts = TypeVar("Facts")

_NAMING = {
    *("about", "actor", "bearer", "during", "late", "of", "order", "postponed", "roller", "slots", "source"),
    *("target", "targets", "to", "towards", "away_from"),
}
"""The fields of events and their parts that hold combatants' names, where they hold text at all."""


def with_names(facts: Facts, names: Mapping[str, str]) -> Facts:
    """For an event or a part of one. A die's key stays as it is, since its face follows from it."""
    renamed: Facts = _renamed(facts, names, is_name=False) if names else facts
    return renamed


def _renamed(value: Any, names: Mapping[str, str], is_name: bool) -> Any:
    if isinstance(value, str):
        return names.get(value, value) if is_name else value
    if isinstance(value, tuple):
        return tuple([_renamed(item, names, is_name) for item in value])
    if not isinstance(value, Struct) or isinstance(value, DieKey):
        return value
    naming = {"name"} if isinstance(value, Entrant) else _NAMING
    fields = value.__struct_fields__
    return replace(value, **{name: _renamed(getattr(value, name), names, name in naming) for name in fields})
