"""What a way across the map costs, and the cheapest one."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from typing import NamedTuple, TypeAlias

from ...events.vocabulary.base import Cell
from .grid import CELL, Grid

_Stop: TypeAlias = tuple[Cell, bool]  # a cell, and whether the next long step from it counts double


class Going(NamedTuple):
    """How the map treats one mover."""

    is_blocked: Callable[[Cell], bool]
    costs_double: Callable[[Cell], bool]


class Way(NamedTuple):
    path: tuple[Cell, ...]  # the cells entered
    length: int
    cost: int


OPEN_GOING = Going(is_blocked=lambda _: False, costs_double=lambda _: False)


def measure(grid: Grid, start: Cell, path: Sequence[Cell], going: Going = OPEN_GOING) -> Way:
    length = cost = 0
    stop = (start, False)
    for cell in path:
        stop, step = _step(grid, stop, cell)
        length += step
        cost += step * 2 if going.costs_double(cell) else step
    return Way(tuple(path), length, cost)


def can_step(grid: Grid, start: Cell, end: Cell, going: Going) -> bool:
    return grid.is_standable(end) and not grid.cuts_corner(start, end) and not going.is_blocked(end)


def cheapest(grid: Grid, start: Cell, goal: Cell, going: Going) -> Way | None:
    """A* over stops. Among equally cheap ways it takes a straight-looking one, the same each time."""
    came_from: dict[_Stop, _Stop | None] = {}
    # Each entry: the best that it could come to, three tie-breaks, its cost, its stop, and the stop before.
    frontier: list[tuple[int, int, int, int, int, _Stop, _Stop | None]] = []
    heappush(frontier, (0, 0, 0, 0, 0, (start, False), None))
    while frontier:
        *_, cost, stop, before = heappop(frontier)
        if stop in came_from:
            continue
        came_from[stop] = before
        if stop[0] == goal:
            return measure(grid, start, list(_back_from(stop, came_from))[::-1], going)
        for cell in grid.neighbours(stop[0]):
            onward, step = _step(grid, stop, cell)
            if onward not in came_from and can_step(grid, stop[0], cell, going):
                total = cost + (step * 2 if going.costs_double(cell) else step)
                to_go = grid.distance(cell, goal)
                off_line = abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
                heappush(frontier, (total + to_go, to_go, off_line, len(came_from), total, onward, stop))
    return None


def _step(grid: Grid, stop: _Stop, cell: Cell) -> tuple[_Stop, int]:
    here, double = stop
    if grid.is_long_step(here, cell):
        return (cell, not double), CELL * 2 if double else CELL
    return (cell, double), CELL


def _back_from(stop: _Stop, came_from: dict[_Stop, _Stop | None]) -> Iterator[Cell]:
    while (before := came_from[stop]) is not None:
        yield stop[0]
        stop = before
