"""Which cells belong together, for setting people down on the right side of a wall."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, filterfalse

from msgspec.structs import replace

from ...events.vocabulary.base import Cell
from .grid import Grid
from .tilings import grid_of
from .walls import Walls


def outwards_from(grid: Grid, centre: Cell) -> Iterator[Cell]:
    """Every cell, the nearer first. With walls between cells, those that can be walked to come before all."""
    return chain(_flood(grid, centre), _rings(grid, centre)) if grid.has_walls else _rings(grid, centre)


@lru_cache(maxsize=4)
def arena_of(grid: Grid) -> list[Cell]:
    """The largest part of a map that has a door, or else the largest. Around a dungeon lies solid rock."""
    doorless = grid_of(replace(grid.layout, doors=()))
    doors = Walls(door.span for door in grid.layout.doors)
    parts: list[list[Cell]] = []
    seen: set[Cell] = set()
    for cell in _rings(grid, (1, 1)):
        if cell not in seen and grid.is_standable(cell):
            parts.append(list(_flood(doorless, cell)))
            seen.update(parts[-1])

    def has_door(part: list[Cell]) -> bool:
        near = (cell for cell in part if doors.around(grid.centre(cell))) if grid.layout.doors else ()
        return any(
            doors.block((*grid.centre(a), *grid.centre(b))) for a in near for b in doorless.steps_from(a)
        )

    return max(parts, key=lambda part: (has_door(part), len(part)), default=[])


def _flood(grid: Grid, start: Cell) -> Iterator[Cell]:
    found, seen = [start], {start}
    for cell in found:  # which grows meanwhile
        yield cell
        steps = grid.steps_from(cell)
        found += filterfalse(seen.__contains__, steps)
        seen.update(steps)


def _rings(grid: Grid, centre: Cell) -> Iterator[Cell]:
    """In each ring the centre's own column comes first, to make a line."""
    x, y = centre
    for ring in range(max(grid.width, grid.height) + 1):
        span = sorted(range(-ring, ring + 1), key=abs)
        edges = sorted({-ring, ring})
        rows = [(x + dx, y + dy) for dx in span for dy in edges]
        columns = [(x + dx, y + dy) for dy in span[:-2] for dx in edges]
        yield from filter(grid.__contains__, rows + columns)
