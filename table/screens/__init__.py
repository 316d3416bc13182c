"""Narration and the table, laid out once as spans. Here they become plain text; the prompt colours them."""

from collections.abc import Iterable, Set

from ...events.vocabulary.base import Cell
from ...projections.fold import FightState
from ...replays.narration import layout
from ...replays.narration.phrases import Told
from .lineup import StateScreen
from .spans import text_of
from .story import row_lines


def _row_text(row: Told, language: str, width: int | None) -> str:
    """Without a width the row stays whole, and exactly as it was said, for programs."""
    return layout.row_text(row, language) if width is None else text_of(row_lines(row, language, width))


def rows_text(rows: Iterable[Told], language: str, width: int | None = None) -> str:
    return "\n".join(_row_text(row, language, width) for row in rows)


def state_text(state: FightState, language: str, area: Set[Cell] = frozenset()) -> str:
    return StateScreen(state, area).say(language)
