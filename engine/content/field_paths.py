"""The words that name a sheet's fields in a line."""

from collections.abc import Iterable, Mapping
from typing import Any, Literal, get_args, get_origin

from ..rules.fields import SkillName
from ..rules.records import field_types
from ..rules.ruleset import Ruleset
from .forms import SheetForm

OWN_WORDS = {
    "count": "add",
    "at": "place",
    "secret": "conceal",
    "conditions": "apply",
    "weapons": "give",
    "powers": "give",
}
"""The fields that `set` leaves to another verb."""


def sheet_types(rules: Ruleset) -> dict[str, Any]:
    types = field_types(SheetForm) | field_types(rules.sheet_fields)
    return {name: kind for name, kind in types.items() if name != "name" and name not in OWN_WORDS}


def keys_of(kind: Any, rules: Ruleset) -> Iterable[str]:
    """The keys that the game knows in a field that is a table."""
    key = get_args(kind)[0] if get_origin(kind) is dict else None
    if key is SkillName:
        return rules.skills
    return get_args(key) if get_origin(key) is Literal else ()


def short_paths(rules: Ruleset, types: Mapping[str, Any]) -> dict[str, tuple[str, ...]]:
    """The words that can start a field: its name, or a key that says it, as `dex` does `abilities.dex`."""
    paths: dict[str, tuple[str, ...]] = {name: (name,) for name in types}
    for name, kind in types.items():
        for word in keys_of(kind, rules):
            paths.setdefault(word, (name, word))
    return paths
