"""What goes into the reading of a roster, and what comes out."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from ...events.text import Phrase
from .. import limits
from ..errors import input_error
from ..language.scope import RosterPool

_MOST_LISTED = 8

WrittenSheet: TypeAlias = dict[str, Any]
"""A sheet as a scenario has it, with English keys."""


class Doubt(NamedTuple):
    """Something to report, though the rest of the cell stands: by default a word that is left out."""

    text: str
    kind: str = "unknown"  # a message in the section `doubt`
    header: str = ""


class Attack(NamedTuple):
    name: str
    is_melee: bool
    figures: Mapping[str, object]  # as a scenario's weapon has them


class Row(NamedTuple):
    number: int  # as a spreadsheet shows it, or an entry's place in its file
    cells: Mapping[int, str]  # by column
    attacks: Sequence[Attack] = ()
    doubts: Sequence[Doubt] = ()


class RawRoster(NamedTuple):
    headers: Sequence[str]
    rows: Sequence[Row]
    notes: Sequence[Phrase] = ()
    lost_rows: Sequence[tuple[int, Phrase]] = ()  # by number, with the cause
    is_grid: bool = True  # else its rows are entries, and its headers their keys


class Roster(NamedTuple):
    sheets: Sequence[WrittenSheet]
    notes: Sequence[Phrase]
    pool: RosterPool  # empty while the game is not known
    is_exact: bool = True  # no note is about a row
    on_actions: Sequence[Phrase] = ()  # for each stat block, how its entries play


def require_within_limits(path: Path, rows: int, columns: int) -> None:
    if rows > limits.ROSTER_SHEETS or columns > limits.ROSTER_COLUMNS:
        raise input_error(
            "large-roster", path=path, sheets=limits.ROSTER_SHEETS, columns=limits.ROSTER_COLUMNS
        )


def take_out(table: object, keys: Sequence[str]) -> list[str]:
    """Deletes the innermost of these nested keys that is there, and gives those that lead to it."""
    if not (keys and isinstance(table, dict) and keys[0] in table):
        return []
    if not (inner := take_out(table[keys[0]], keys[1:])) or not table[keys[0]]:
        del table[keys[0]]
    return [keys[0], *inner]


def some(items: Sequence[object], most: int = _MOST_LISTED) -> list[object]:
    """Enough of a list for a note."""
    return [*items[:most], f"… (+{len(items) - most})"] if len(items) > most + 1 else list(items)


def clipped(text: str) -> str:
    """Enough of a cell for a note, on one line."""
    line = " ".join(text[:200].split())
    return line if len(line) <= 40 else f"{line[:39]}…"
