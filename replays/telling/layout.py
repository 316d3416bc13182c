"""Rows of narration as plain text."""

from collections.abc import Iterable

from .phrases import Told

_GUTTER = 5
_MARKS = {"title": "══ ", "round": "── ", "block": ""}
_INDENTS = {"question": "? ", "part": "    "}


def row_text(row: Told, language: str) -> str:
    """Step numbers stand in a gutter, with what followed from each indented below it."""
    if row.style in _MARKS:
        return _MARKS[row.style] + row.phrase.say(language)
    if row.step is not None:
        return f"{row.step:>{_GUTTER - 1}} {row.phrase.say(language)}"
    return " " * _GUTTER + _INDENTS.get(row.style, "  ") + row.phrase.say(language)


def rows_text(rows: Iterable[Told], language: str) -> str:
    return "\n".join(row_text(row, language) for row in rows)
