"""Improved Initiative: stat blocks; exports of creatures, characters or encounters; the backup."""

import re
from collections import Counter
from typing import Any

from ...errors import TEXT
from ..attacks import attacks_in
from ..columns import BEYOND_DEX
from ..raw import Doubt, RawRoster
from .file import RosterFile
from .objects import Creature, creatures_in, prose_of, size_in, tabulate

# A download's keys are such as `Creatures.ID`.
_ENCOUNTER = re.compile(r"(ImprovedInitiative\.)?(Auto)?SavedEncounters\.")
_NO_CREATURE = re.compile(r"(ImprovedInitiative\.)?(Spells|User)\.")
_ITS_OWN = ("CurrentHP", "TemporaryHP", "Hidden", "Notes", "CurrentNotes")  # beside the stat block


def read(file: RosterFile) -> RawRoster | None:
    parts = file.data if isinstance(file.data, dict) else {"": file.data}
    encounters = {key: part for key, part in parts.items() if _ENCOUNTER.match(key)}
    rest = {key: part for key, part in parts.items() if key not in encounters and not _NO_CREATURE.match(key)}
    library = creatures_in(rest, file.path)
    if len(rest) == len(parts) and not any("StatBlock" in each or "Abilities" in each for each in library):
        return None
    # In a backup, an encounter's wounded copies would stand in for the library's creatures.
    found = library or creatures_in(encounters, file.path)
    if not found:
        raise file.seems("tracker")
    namesakes = Counter(map(_name, found))
    roster = tabulate((_creature(each, namesakes[_name(each)] > 1) for each in found), file.path)
    return roster._replace(notes=[TEXT("roster.encounters")] if library and encounters else [])


def _block(entry: dict[str, Any]) -> dict[str, Any]:
    """A character, or a combatant in an encounter, holds its stat block."""
    return block if isinstance(block := entry.get("StatBlock"), dict) else entry


def _name(entry: dict[str, Any]) -> str:
    return str(entry.get("Alias") or entry.get("Name") or _block(entry).get("Name") or "")


def _creature(entry: dict[str, Any], has_namesake: bool) -> Creature:
    fields = {BEYOND_DEX if key == "InitiativeModifier" else key: its for key, its in _block(entry).items()}
    fields |= {key: entry[key] for key in _ITS_OWN if key in entry}
    number = entry.get("IndexLabel") if has_namesake else None
    tags = entry.get("Tags") if "StatBlock" in entry else None
    tags = [_as_table(tag) for tag in tags] if isinstance(tags, list) else []
    derived = {
        "Name": f"{_name(entry)} {number}" if number else _name(entry),
        "Size": fields.get("Size") or size_in(str(fields.get("Type"))),
        "HP": entry.get("MaxHP") if "StatBlock" in entry else None,
        "Initiative roll": entry.get("Initiative") if "StatBlock" in entry else None,
        "Conditions": [_label(tag) for tag in tags],
    }
    timed = [Doubt(str(tag.get("Text")), "untimed", "Tags") for tag in tags if tag.get("DurationRemaining")]
    attacks, doubts = attacks_in(prose_of(fields.get("Actions")))
    return Creature(fields | {key: value for key, value in derived.items() if value}, attacks, doubts + timed)


def _as_table(tag: object) -> dict[str, Any]:
    return tag if isinstance(tag, dict) else {"Text": tag}


def _label(tag: dict[str, Any]) -> str:
    """As `apply` takes it."""
    text = str(tag.get("Text")).replace('"', "'")
    return f'"{text}" secret' if tag.get("Hidden") else f'"{text}"'
