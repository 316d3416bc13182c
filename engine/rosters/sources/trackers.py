"""JSON as Improved Initiative saves it, or any list of sheets: each object is laid out as a row."""

import json
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

from ....events.text import id_of
from ... import limits
from ...errors import TEXT, input_error
from ...rules.fields import SIZES
from ...scenarios import key_for
from ..cells import tidy
from ..columns import BEYOND_DEX
from ..raw import RawRoster, Row

_DEEPEST = 4
# The keys of Improved Initiative's backup. Its spells and saved encounters have names too.
_NOT_CREATURES = re.compile(r"(ImprovedInitiative\.)?(Spells|SavedEncounters|AutoSavedEncounters|User)\b")


def read_tracker(data: object, path: Path) -> RawRoster:
    return read_objects(map(_improved_initiative, _creatures(data, _DEEPEST)), path)


def read_objects(objects: Iterable[dict[str, Any]], path: Path) -> RawRoster:
    places: dict[str, int] = {}
    rows = []
    for number, creature in enumerate(objects, 1):
        cells = {places.setdefault(key, len(places)): tidy(text) for key, text in _flat(creature, _DEEPEST)}
        if number > limits.ROSTER_SHEETS or len(places) > limits.ROSTER_COLUMNS:
            raise input_error(
                "large-roster", path=path, sheets=limits.ROSTER_SHEETS, columns=limits.ROSTER_COLUMNS
            )
        rows.append(Row(number, cells))
    return RawRoster(list(places), rows, is_json=True)


def _creatures(data: object, depth: int) -> Iterator[dict[str, Any]]:
    """One sheet, a list of them, or those that an encounter or a backup holds."""
    if isinstance(data, str) and data.startswith("{"):  # a backup keeps each creature as JSON within JSON
        with suppress(ValueError, RecursionError):
            data = json.loads(data)
    if isinstance(data, list) and depth:
        for item in data:  # in a list, even one without a name is meant as a sheet
            is_bare = isinstance(item, dict) and item and not _holds_creatures(item)
            yield from [item] if is_bare else _creatures(item, depth - 1)
    elif isinstance(data, dict) and _is_creature(data):
        yield data
    elif isinstance(data, dict) and depth:
        for key, part in data.items():
            if not _NOT_CREATURES.match(key):
                yield from _creatures(part, depth - 1)


def _is_creature(data: dict[str, Any]) -> bool:
    is_named = "StatBlock" in data or key_for("name", data) is not None
    return is_named and not _holds_creatures(data)


def _holds_creatures(data: dict[str, Any]) -> bool:
    return key_for("combatants", data) is not None


def _improved_initiative(creature: dict[str, Any]) -> dict[str, Any]:
    """What is peculiar to that format, put in the usual terms."""
    if isinstance(block := creature.get("StatBlock"), dict):  # a character, or a combatant in an encounter
        own = {"Name": creature.get("Alias") or creature.get("Name"), "CurrentHP": creature.get("CurrentHP")}
        full = {"HP": creature["MaxHP"]} if creature.get("MaxHP") else {}
        creature = block | full | {key: value for key, value in own.items() if value is not None}
    if not isinstance(creature.get("Abilities"), dict):
        return creature
    renamed = {"InitiativeModifier": BEYOND_DEX}
    creature = {renamed.get(key, key): value for key, value in creature.items()}
    size = id_of(TEXT, "word", str(creature.get("Type"))[:20].partition(" ")[0], SIZES)  # "Small humanoid"
    return {"Size": size, **creature} if size else creature


def _flat(data: dict[str, Any], depth: int) -> Iterator[tuple[str, str]]:
    """Nested keys are joined by dots."""
    for key, value in data.items():
        if isinstance(value, list) and value and all(_is_named_modifier(item) for item in value):
            value = {str(item["Name"]): item["Modifier"] for item in value}
        if isinstance(value, dict) and depth:
            yield from ((f"{key}.{inner}", text) for inner, text in _flat(value, depth - 1))
        elif isinstance(value, list):
            yield key, "\n".join(map(_text, value)) or ("none" if key == "holding" else "")
        else:
            yield key, _text(value)


def _is_named_modifier(item: object) -> bool:
    return isinstance(item, dict) and {"Name", "Modifier"} <= item.keys()


def _text(value: object) -> str:
    if isinstance(value, dict):
        value = value.get("Name", value.get("name", "{…}"))
    if isinstance(value, list | dict):
        return "[…]"
    return "" if value is None else str(value)
