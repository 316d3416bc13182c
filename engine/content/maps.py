"""A scenario's map, and the cells that its combatants are given on it."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events import Board, Layout
from ...events.vocabulary.base import Cell
from .. import limits
from ..rules.ruleset import Ruleset
from ..rules.scene import spell_cell
from ..space.grid import DROP, MARKS, OPEN, WALL
from ..space.tilings import grid_of
from .attachments import Attachments
from .convert import converter_for
from .forms import MapForm
from .pictures import MAP_PIXELS
from .universal_vtt import MapFile, read_map_file
from .validation import Faults, invalid


def read_map(raw: object, rules: Ruleset, attachments: Attachments, instead: MapFile | None = None) -> Layout:
    """With `instead`, only the table's house rules are used. Raises ValidationError."""
    faults = Faults()
    (form,) = converter_for(rules).forms(raw, faults, MapForm)
    diagonals, map_file, image = form.diagonals or rules.diagonals, instead, None
    if instead is None:
        with faults.at("image"):
            image = attachments.picture(form.image, MAP_PIXELS)
        with faults.at("file"):
            map_file = _named_file(form, attachments)
    if map_file is None:
        return Layout(Board(form.grid, _checked_rows(form, faults), diagonals, form.fall), image=image)
    faults.raise_any()
    if map_file.image:
        attachments.images.append(map_file.image)
    layout = map_file.layout(diagonals, form.fall)
    return replace(layout, image=image or layout.image)


def _named_file(form: MapForm, attachments: Attachments) -> MapFile | None:
    if form.file is None:
        return None
    if (form.rows, form.size, form.grid) != (None, None, "square"):
        raise invalid("file-is-whole")
    return read_map_file(attachments.path_of(form.file), attachments.with_pictures and form.image is None)


def _checked_rows(form: MapForm, faults: Faults) -> tuple[str, ...]:
    if form.rows is None and form.size is None:
        faults.raise_any()  # one of the two, or the file, may only be wrong
    rows: Sequence[str] = ()
    with faults.at():
        rows = _rows(form)
    for number, row in enumerate(rows, 1):
        with faults.at("rows", f"[{number}]"):
            _require_sound(row, max(map(len, rows)))
    faults.raise_any()
    return tuple(rows)


def _rows(form: MapForm) -> Sequence[str]:
    if form.grid == "line":
        if (form.rows, form.size, form.image) != (None, None, None):
            raise invalid("line-has-no-size")
        return [OPEN]
    if (form.rows is None) == (form.size is None):
        raise invalid("rows-or-size")
    lines = "\n".join(form.rows or ()).replace("…", "...").splitlines()  # word processors join three dots
    rows = [row for line in lines if (row := "".join(line.split()))]
    width, height = form.size or (max(map(len, rows), default=0), len(rows))
    if not (0 < width <= limits.MAP_SIDE and 0 < height <= limits.MAP_SIDE):
        raise invalid("map-size", width=width, height=height, limit=limits.MAP_SIDE)
    return rows or [OPEN * width] * height


def _require_sound(row: str, width: int) -> None:
    for column, mark in enumerate(row, 1):
        if mark not in MARKS:
            raise invalid("map-mark", mark=mark, column=column)
    if len(row) != width:
        raise invalid("ragged-row", length=len(row), width=width)


def require_room(board: Board, combatants: int) -> None:
    cells = sum(mark not in (WALL, DROP) for row in board.rows for mark in row)
    # Past the limit on combatants, that limit is the better reason.
    if board.grid != "line" and cells < combatants <= limits.COMBATANTS:
        raise invalid("crowded", combatants=combatants, cells=cells)


def take_cell(name: str, cell: Cell, layout: Layout | None, taken: dict[Cell, str]) -> None:
    """Raises ValidationError if nobody more can stand there."""
    if layout is None:
        raise invalid("no-map")
    if not (grid := grid_of(layout)).is_standable(cell):
        raise invalid("cannot-stand", cell=spell_cell(cell))
    if cell in taken and not grid.is_shared:
        raise invalid("cell-taken", cell=spell_cell(cell), name=taken[cell])
    taken[cell] = name
