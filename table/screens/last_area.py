"""The cells that the latest line covered. The state does not keep them, since no rule needs them."""

from ...events import AreaCovered
from ...events.vocabulary.base import Cell
from ...projections.history import History


def last_area(history: History, head: int) -> set[Cell]:
    """Of the declaration that `head` makes or answers."""
    cells: set[Cell] = set()
    for step in history.chain(head):
        cells.update(*(event.cells for event in step.events() if isinstance(event, AreaCovered)))
        if step.kind != "answer":
            break
    return cells
