"""Rows of narration as plain text."""

from collections.abc import Iterable

from .phrases import Told

_GUTTER = 5
_MARKS = {"title": "══ ", "round": "── ", "block": ""}
_INDENTS = {"question": "? ", "part": "    "}


def gutter_of(row: Told) -> str:
    """Step numbers stand in a gutter, with what followed from each indented below it."""
    if row.style in _MARKS:
        return _MARKS[row.style]
    if row.step is not None:
        return f"{row.step:>{_GUTTER - 1}} "
    return " " * _GUTTER + _INDENTS.get(row.style, "  ")


def row_text(row: Told, language: str) -> str:
    return gutter_of(row) + row.phrase.say(language)


def rows_text(rows: Iterable[Told], language: str) -> str:
    return "\n".join(row_text(row, language) for row in rows)
