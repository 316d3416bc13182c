"""CSV and TSV: finding the separator and the header row."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from ....events.text import Phrase, id_of
from ... import limits
from ...errors import TEXT, InputError, input_error
from ..cells import is_empty, tidy
from ..columns import Headers
from ..raw import RawRoster, Row, clipped, some
from ..targets import TargetGames

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_ROWS_SEARCHED = 50


class _Header(NamedTuple):
    recognised: int
    separator: str
    number: int
    cells: Sequence[str]


def read_spreadsheet(text: str, targets: TargetGames, path: Path) -> RawRoster:
    separators, text = (
        _SEPARATORS,
        text.rstrip(f"{_SEPARATORS} \n"),
    )  # a sheet can end in a million empty rows
    if (declared := _DECLARED.match(text)) and declared[1] not in '" ':
        separators, text = declared[1], text[declared.end() :]
    candidates = (found for separator in separators for found in _headers(text, separator, targets, path))
    header = max(candidates, key=lambda found: found.recognised, default=None)
    if header is None:
        raise input_error("no-header", path=path, start=clipped(text.lstrip()))

    rows, remarks = [], []
    for number, cells in _records(text, header.separator, path):
        if number <= header.number or cells == header.cells:  # a long list may repeat its header
            continue
        if _is_remark(cells):
            remarks.append(number)
        elif any(cells[len(header.cells) :]):
            raise input_error("long-row", path=path, row=number, separator=header.separator)
        else:
            rows.append(Row(number, dict(enumerate(cells))))
    notes: list[Phrase] = [TEXT("roster.remarks", rows=some(remarks))] if remarks else []
    return RawRoster(header.cells, rows, notes)


def _headers(text: str, separator: str, targets: TargetGames, path: Path) -> Iterator[_Header]:
    """The first rows that could be the header, because they have a column of names."""
    headers = Headers(targets)
    with suppress(InputError):  # quotes that only make sense with another separator
        for number, cells in islice(_records(text, separator, path), _ROWS_SEARCHED):
            columns = headers.columns(cells).values()
            if any(column.field == "name" for column in columns):
                yield _Header(len(columns), separator, number, cells)


def _records(text: str, separator: str, path: Path) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not blank, with their numbers."""
    padded = re.compile(f'" +(?={re.escape(separator)}|$)', re.MULTILINE)  # as in `"Paco" ; 18`
    lines = io.StringIO(padded.sub('"', text))
    number = 0
    try:
        for number, cells in enumerate(
            csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True), 1
        ):
            if number > 2 * limits.ROSTER_SHEETS or len(cells) > limits.ROSTER_COLUMNS:
                raise input_error(
                    "large-roster", path=path, sheets=limits.ROSTER_SHEETS, columns=limits.ROSTER_COLUMNS
                )
            if not all(map(is_empty, tidied := [tidy(cell) for cell in cells])):
                yield number, tidied
    except csv.Error as error:
        raise input_error("quotes", path=path, row=number + 1) from error


def _is_remark(cells: Sequence[str]) -> bool:
    """A comment, a heading such as `Bandits:`, a note such as `Source: …`, or a row of totals."""
    first, *others = [cell for cell in cells if cell]
    is_total = id_of(TEXT, "roster-cell", first.rstrip(":"), ["total"]) is not None
    return first.startswith("# ") or is_total or (":" in first and not others)
