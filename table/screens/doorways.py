"""Which steps a door stands in, since a line names a door by a cell and a side, and not by its span."""

from functools import lru_cache
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.rules import Grid, meet
from ...events import Door
from ...events.vocabulary.base import Cell


class Crossing(NamedTuple):
    cell: Cell
    side: str
    beyond: Cell


@lru_cache(maxsize=8)
def crossings_of(grid: Grid) -> dict[Door, list[Crossing]]:
    """The first of each names it best. A door that stands in no step has none."""
    doorless = type(grid)(replace(grid.layout, doors=()))
    return {door: _crossings(doorless, door) for door in grid.layout.doors}


def _crossings(grid: Grid, door: Door) -> list[Crossing]:
    x1, y1, x2, y2 = door.span
    middle = x, y = (x1 + x2) / 2, (y1 + y2) / 2
    row = min(range(1, grid.height + 1), key=lambda row: abs(grid.centre((1, row))[1] - y))
    column = min(range(1, grid.width + 1), key=lambda column: abs(grid.centre((column, row))[0] - x))
    found = [
        Crossing(cell, side, beyond)
        for cell in grid.window((column, row), 1)
        for side, beyond in zip(grid.compass, grid.neighbours(cell), strict=True)
        if meet(door.span, (*grid.centre(cell), *grid.centre(beyond)))
    ]
    # One that is set across a corner lets only a diagonal step through.
    passable = [crossing for crossing in found if not grid.is_parted(crossing.cell, crossing.beyond)] or found
    over_edges = [crossing for crossing in passable if crossing.side in grid.sides]
    return sorted(over_edges or passable, key=lambda crossing: dist(grid.centre(crossing.cell), middle))
