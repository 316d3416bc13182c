"""Any JSON that lists creatures: each is laid out as a row, with its keys for headers."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from ....events.text import id_of
from ... import limits
from ...errors import TEXT
from ...rules.fields import SIZES
from ...scenarios import key_for
from ..cells import tidy, word
from ..columns import fields_named, is_section
from ..raw import Attack, Doubt, RawRoster, Row, clipped, require_within_limits
from .file import RosterFile

_DEEPEST = 4
_SAMPLED = 20  # of a group's members, to tell whether they are sheets
_PROSE_KEYS = ("desc", "description", "text", "content")
_USAGE_KEYS = ("usage", "usage_limits")


class Creature(NamedTuple):
    fields: Mapping[str, Any]
    attacks: Sequence[Attack] = ()
    doubts: Sequence[Doubt] = ()


def read(file: RosterFile) -> RawRoster | None:
    if file.data is None:
        return None
    roster = tabulate(map(Creature, creatures_in(file.data, file.path)), file.path)
    if "name" in fields_named(roster.headers):
        return roster
    roster = tabulate(map(Creature, _named_by_key(file.data)), file.path)
    if not _are_figures(roster.headers):
        raise file.seems("json", start=clipped(file.text))
    return roster._replace(notes=[TEXT("roster.named-by-key")])


def tabulate(creatures: Iterable[Creature], path: Path) -> RawRoster:
    places: dict[str, int] = {}
    rows = []
    for number, (fields, attacks, doubts) in enumerate(creatures, 1):
        cells = {places.setdefault(key, len(places)): tidy(text) for key, text in _flat(fields, _DEEPEST)}
        require_within_limits(path, number, len(places))
        rows.append(Row(number, cells, attacks, doubts))
    return RawRoster(list(places), rows, is_grid=False)


def creatures_in(data: object, path: Path) -> list[dict[str, Any]]:
    """One sheet, a list of them, or those that an encounter, a backup or a page of results holds."""
    found = list(islice(_creatures(data, _DEEPEST), limits.ROSTER_SHEETS + 1))
    require_within_limits(path, len(found), 0)
    return found


def _creatures(data: object, depth: int) -> Iterator[Any]:
    if isinstance(data, str) and data.startswith("{"):  # a backup keeps each creature as JSON within JSON
        with suppress(ValueError, RecursionError):
            data = json.loads(data)
    if isinstance(data, dict) and _is_bare(data) and ("StatBlock" in data or key_for("name", data)):
        yield data
    elif isinstance(data, dict) and depth:
        for key, part in data.items():
            if not (word(key.strip("_"), "heading") and _is_bare(part) and _is_title(part)):
                yield from _creatures(part, depth - 1)
    elif isinstance(data, list) and depth:  # there, even one without a name is meant as a sheet
        for item in filter(None, data):
            yield from [item] if _is_bare(item) else _creatures(item, depth - 1)


def _is_bare(item: object) -> bool:
    """An object that is no encounter or party."""
    if not isinstance(item, dict) or key_for("combatants", item):
        return False
    members = (each for key in _groups_in(item) for each in _parts(item[key]))
    return not any(map(_has_figures, islice(members, _SAMPLED))) or _has_figures(item)


def _is_title(part: Mapping[str, Any]) -> bool:
    """A campaign has a name too."""
    return bool(key_for("name", part)) and not _has_figures(part)


def _groups_in(data: Mapping[str, Any]) -> list[str]:
    """The keys such as `members` that may hold sheets."""
    return [key for key, part in data.items() if isinstance(part, list | dict) and word(key, "group")]


def _parts(data: object) -> Iterable[object]:
    return data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()


def _has_figures(item: object) -> bool:
    return isinstance(item, dict) and _are_figures([key for key, _ in _flat(item, 1)])


def _are_figures(headers: Sequence[str]) -> bool:
    return not {"hp", "max_hp", "defence", "abilities"}.isdisjoint(fields_named(headers))


def _named_by_key(data: object) -> Iterator[dict[str, Any]]:
    """From `{"Goblin": {"hp": 7}}`, which may be under a key such as `monsters`."""
    if isinstance(data, dict):
        for table in [data[key] for key in _groups_in(data)] or [data]:
            named = table.items() if isinstance(table, dict) else ()
            yield from ({"name": key, **part} for key, part in named if _is_sheet(key, part))


def _is_sheet(key: str, part: object) -> bool:
    """And not the `stats` of one that has no name."""
    return isinstance(part, dict) and not is_section(key) and not id_of(TEXT, "word", key)


def size_in(description: str) -> str:
    """From `Small humanoid`, `Bestia Grande` or `Medium or Small Humanoid`."""
    words = description[:100].replace(",", " ").split()
    for place, each in enumerate(words[:3]):
        if id_of(TEXT, "word", each, SIZES):
            has_choice = word(" ".join(words[place + 1 : place + 2]), "or")
            return " ".join(words[place : place + 3]) if has_choice else each
    return ""


def _flat(data: Mapping[str, Any], depth: int) -> Iterator[tuple[str, str]]:
    """Nested keys are joined by dots. A list has a line an item, and their descriptions go in `KEY.text`."""
    for key, value in data.items():
        if isinstance(value, list) and word(key, "figures"):
            value = _named_figures(value) or value
        if isinstance(value, dict) and depth:
            yield from ((f"{key}.{inner}", text) for inner, text in _flat(value, depth - 1))
        elif isinstance(value, list):
            # As in `"ac": [{"ac": 15, "from": ["shield"]}]`.
            items = (item.get(key, item) if isinstance(item, dict) else item for item in value)
            yield key, "\n".join(map(_text, items)) or ("none" if key == "holding" else "")
            if prose := prose_of(value):
                yield f"{key}.text", prose
        else:
            yield key, _text(value)


def prose_of(items: object) -> str:
    """Traits or actions as a stat block prints them, a paragraph each: `Bite (1/day). Melee…`."""
    paragraphs = []
    for item in items if isinstance(items, list) else ():
        parts = {key.lower(): part for key, part in item.items() if part} if isinstance(item, dict) else {}
        if text := next((parts[key] for key in _PROSE_KEYS if key in parts), None):
            usage = next((parts[key] for key in _USAGE_KEYS if key in parts), "")
            usage = " ".join(map(str, usage.values())) if isinstance(usage, dict) else usage
            if (cost := parts.get("legendary_action_cost", 1)) != 1:
                usage = f"Costs {cost} Actions{f'; {usage}' if usage else ''}"
            paragraphs.append(f"{_text(item)}{f' ({usage})' if usage else ''}. {text}")
    return "\n".join(paragraphs)


def _named_figures(items: Sequence[object]) -> dict[str, object]:
    """From `[{"name": "Stealth", "bonus": 4}]`, if each item is like that."""
    figures = {}
    for item in items:
        if not (isinstance(item, dict) and (name := key_for("name", item))):
            return {}
        if not (figure := next((key for key in item if id_of(TEXT, "qualifier", key) == "modifier"), None)):
            return {}
        figures[str(item[name])] = item[figure]
    return figures


def _text(value: object) -> str:
    if isinstance(value, dict):
        value = value.get("Name", value.get("name", "{…}"))
    if isinstance(value, list | dict):
        return "[…]"
    return "" if value is None else str(value)
