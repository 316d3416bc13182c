"""A table of cells, from text or from a workbook: finding its header, and the rows that hold sheets."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from ....events.text import Phrase
from ...errors import TEXT
from ..cells import is_empty, tidy, word
from ..columns import fields_named
from ..raw import RawRoster, Row, require_within_limits, some
from .file import RosterFile

Records: TypeAlias = Iterable[Sequence[str] | None]
"""Every row from the first, blank ones too. None stands for one whose quotes are broken."""

_ROWS_SEARCHED = 50


class Header(NamedTuple):
    recognised: int  # how many of its cells name a field
    number: int
    cells: Sequence[str]


def find_header(records: Records) -> Header | None:
    """Of the first rows that have a column of names, the one that names most fields."""
    first_rows = islice(_filled(records), _ROWS_SEARCHED)
    candidates = [
        Header(len(fields), number, cells)
        for number, cells in first_rows
        if cells and "name" in (fields := fields_named(cells))
    ]
    return max(candidates, key=lambda header: header.recognised, default=None)


def read_grid(records: Records, header: Header, file: RosterFile) -> RawRoster:
    rows: list[Row] = []
    lost: list[tuple[int, Phrase]] = []
    remarks = []
    for number, cells in _filled(records):
        if number <= header.number or cells == header.cells:  # a long list may repeat its header
            continue
        if cells is None:
            lost.append((number, TEXT("fault.quotes")))
        elif _is_remark(cells):
            remarks.append(number)
        elif any(cells[len(header.cells) :]):  # which cell is which cannot be told
            lost.append((number, TEXT("fault.long-row")))
        else:
            rows.append(Row(number, dict(enumerate(cells))))
        require_within_limits(file.path, len(rows) + len(lost), len(header.cells))
    if not rows and not lost:
        raise file.seems("header")
    notes = [TEXT("roster.remarks", rows=some(remarks))] if remarks else []
    return RawRoster(header.cells, rows, notes, lost)


def _filled(records: Records) -> Iterator[tuple[int, list[str] | None]]:
    """The rows that are not blank, with their numbers."""
    for number, cells in enumerate(records, 1):
        if cells is None:
            yield number, None
        elif any(cells) and not all(map(is_empty, tidied := [cell and tidy(cell) for cell in cells])):
            yield number, tidied


def _is_remark(cells: Sequence[str]) -> bool:
    """A comment, a heading such as `Bandits:`, a note such as `Source: …`, or a row of totals."""
    first, *others = [cell for cell in cells if cell]
    return first.startswith("# ") or bool(word(first.rstrip(":"), "total")) or (":" in first and not others)
