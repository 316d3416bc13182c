"""Which cells belong together, for setting people down on the right side of a wall."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain, filterfalse
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from ...events.vocabulary.base import Cell, Segment
from .grid import Grid
from .tilings import grid_of
from .walls import meet


class _Stretch(NamedTuple):
    row: int
    columns: range


def outwards_from(grid: Grid, centre: Cell) -> Iterator[Cell]:
    """Every cell, the nearer first. With walls between cells, those that can be walked to come before all."""
    return chain(_flood(grid, centre), _rings(grid, centre)) if grid.has_walls else _rings(grid, centre)


def nearest_in_arena(grid: Grid, cell: Cell) -> Cell:
    """That is the largest part that has a door, or else the largest. Around a dungeon lies solid rock."""
    arena = _arena_of(grid) if grid.has_walls else ()
    nearest = ((min(max(cell[0], columns[0]), columns[-1]), row) for row, columns in arena)
    return min(nearest, key=partial(grid.squared, cell), default=cell)


@lru_cache(maxsize=4)
def _arena_of(grid: Grid) -> list[_Stretch]:
    doorless = grid_of(replace(grid.layout, doors=()))
    doors: dict[int, list[tuple[int, Segment]]] = defaultdict(list)  # by the rows and columns that are near
    for x1, y1, x2, y2 in (door.span for door in grid.layout.doors):
        for column, row in grid.around(((x1 + x2) // 2, (y1 + y2) // 2)):
            doors[row].append((column, (x1, y1, x2, y2)))

    def has_door(part: list[_Stretch]) -> bool:
        near = (((x, row), door) for row, columns in part for x, door in doors[row] if x in columns)
        return any(
            meet(grid.centre(a) + grid.centre(b), door) for a, door in near for b in doorless.steps_from(a)
        )

    parts = sorted(_parts(doorless), key=lambda part: -sum(len(each.columns) for each in part))
    return next(filter(has_door, parts), parts[0]) if parts else []


def _parts(grid: Grid) -> Iterator[list[_Stretch]]:
    """Those that can be walked through. Found by stretches and not by cells, they cost as the walls do."""
    unseen = {row: list(grid.stretches(row)) for row in range(1, grid.height + 1)}
    for first_row, waiting in unseen.items():
        while waiting:
            part = [_Stretch(first_row, waiting.pop(0))]
            for stretch in part:  # which grows meanwhile
                for row in (stretch.row - 1, stretch.row + 1):
                    others = unseen.get(row, [])
                    start = bisect_left(others, stretch.columns.start, key=attrgetter("stop"))
                    end = bisect_right(others, stretch.columns.stop, key=attrgetter("start"))
                    for columns in others[start:end]:
                        if _are_joined(grid, stretch, other := _Stretch(row, columns)):
                            part.append(other)
                            others.remove(columns)
            yield part


def _are_joined(grid: Grid, one: _Stretch, other: _Stretch) -> bool:
    first, last = max(one.columns[0], other.columns[0] - 1), min(one.columns[-1], other.columns[-1] + 1)
    for cell in ((column, one.row) for column in range(first, last + 1)):
        for x, y in grid.neighbours(cell):
            if y == other.row and x in other.columns and not grid.is_barred(cell, (x, y)):
                return True
    return False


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
