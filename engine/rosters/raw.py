"""What goes into the reading of a roster, and what comes out."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from ...events.text import Phrase
from ..language.scope import RosterPool

_MOST_LISTED = 8

WrittenSheet: TypeAlias = dict[str, Any]
"""A sheet as a scenario has it, with English keys."""


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, or an entry's place in a JSON file
    cells: Mapping[int, str]  # by column


class RawRoster(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Row]
    notes: Sequence[Phrase] = ()
    is_json: bool = False


class Roster(NamedTuple):
    sheets: Sequence[WrittenSheet]
    notes: Sequence[Phrase]
    pool: RosterPool  # empty while the game is not known


def some(items: Sequence[object], most: int = _MOST_LISTED) -> list[object]:
    """Enough of a list for a note."""
    return [*items[:most], f"… (+{len(items) - most})"] if len(items) > most + 1 else list(items)


def clipped(text: str) -> str:
    """Enough of a cell for a note, on one line."""
    line = " ".join(text[:200].split())
    return line if len(line) <= 40 else f"{line[:39]}…"
