"""A scenario's map, and the cells that its combatants are given on it."""

from collections.abc import Sequence

from ...events import Board, Layout
from ...events.vocabulary.base import Cell
from .. import limits
from ..rules.ruleset import Ruleset
from ..rules.scene import spell_cell
from ..space.grid import DROP, MARKS, OPEN, WALL
from ..space.tilings import grid_of
from .convert import converter_for
from .forms import MapForm
from .validation import Faults, invalid


def read_map(raw: object, rules: Ruleset) -> Board:
    """Raises ValidationError."""
    faults = Faults()
    (form,) = converter_for(rules).forms(raw, faults, MapForm)
    if form.grid == "line" and form.rows is None and form.size is None:
        faults.raise_any()
        return Board(form.grid, (OPEN,), form.diagonals or rules.diagonals, form.fall)
    if form.rows is None and form.size is None:
        faults.raise_any()  # one of the two may only be written wrongly
    rows: Sequence[str] = ()
    with faults.at():
        rows = _rows(form)
    for number, row in enumerate(rows, 1):
        with faults.at("rows", f"[{number}]"):
            _require_sound(row, max(map(len, rows)))
    faults.raise_any()
    return Board(form.grid, tuple(rows), form.diagonals or rules.diagonals, form.fall)


def _rows(form: MapForm) -> Sequence[str]:
    if form.grid == "line":
        raise invalid("line-has-no-size")
    if (form.rows is None) == (form.size is None):
        raise invalid("rows-or-size")
    lines = "\n".join(form.rows or ()).replace("…", "...").splitlines()  # word processors join three dots
    rows = [row for line in lines if (row := "".join(line.split()))]
    width, height = form.size or (max(map(len, rows), default=0), len(rows))
    if not (0 < width <= limits.MAP_SIDE and 0 < height <= limits.MAP_SIDE):
        raise invalid("map-size", width=width, height=height, limit=limits.MAP_SIDE)
    return rows or ["." * width] * height


def _require_sound(row: str, width: int) -> None:
    for column, mark in enumerate(row, 1):
        if mark not in MARKS:
            raise invalid("map-mark", mark=mark, column=column)
    if len(row) != width:
        raise invalid("ragged-row", length=len(row), width=width)


def require_room(board: Board, combatants: int) -> None:
    cells = sum(mark not in (WALL, DROP) for row in board.rows for mark in row)
    if (
        board.grid != "line" and cells < combatants <= limits.COMBATANTS
    ):  # past the limit, that is the better reason
        raise invalid("crowded", combatants=combatants, cells=cells)


def take_cell(name: str, cell: Cell, board: Board | None, taken: dict[Cell, str]) -> None:
    """Raises ValidationError if nobody more can stand there."""
    if board is None:
        raise invalid("no-map")
    if not (grid := grid_of(Layout(board))).is_standable(cell):
        raise invalid("cannot-stand", cell=spell_cell(cell))
    if cell in taken and not grid.is_shared:
        raise invalid("cell-taken", cell=spell_cell(cell), name=taken[cell])
    taken[cell] = name
