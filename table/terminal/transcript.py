"""All that the prompt prints: replies, other programs' lines, and the table when it is worth a look."""

from collections.abc import Callable, Iterable, Sequence, Set

from rich.console import Console

from ...events import Board
from ...events.text import Phrase
from ...events.vocabulary.base import Cell
from ...projections.fold import FightState
from ...replays.narration.phrases import Told
from ..screens.lineup import StateScreen
from ..screens.spans import Line, paragraph
from ..screens.story import folded, row_lines
from .palette import paint

_NARROWEST, _WIDEST = 30, 120


class Transcript:
    def __init__(self, language: str, last_area: Callable[[], Set[Cell]]) -> None:
        self._console = Console()
        self._language, self._last_area = language, last_area
        self._shown: tuple[int | None, Board | None] = (None, None)

    @property
    def width(self) -> int:
        return max(_NARROWEST, min(self._console.width, _WIDEST))

    def say(self, text: str, role: str) -> None:
        self._print(line for row in text.split("\n") for line in paragraph(row, role, self.width))

    def title(self, title: Phrase) -> None:
        self._print(row_lines(Told("title", title), self._language, self.width))

    def tell(self, rows: Sequence[Told], state: FightState) -> None:
        """A question is left to the bar. The table follows a new round or ground, once nothing waits."""
        told = folded((row for row in rows if row.style != "question"), self._language)
        self._print(line for row in told for line in row_lines(row, self._language, self.width))
        if (state.initiative.round, state.terrain.board) != self._shown and not state.pending.question:
            self.show(state)

    def show(self, state: FightState) -> None:
        self._shown = state.initiative.round, state.terrain.board
        if body := StateScreen(state, self._last_area()).body(self._language, self.width):
            self._print([[], *body, []])

    def _print(self, lines: Iterable[Line]) -> None:
        with self._console:  # in one write
            paint(self._console, lines)
