"""What a way across the map costs, and the cheapest one."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, TypeAlias

from ...events.vocabulary.base import Cell
from .grid import CELL, Grid

_Stop: TypeAlias = tuple[Cell, bool]  # a cell, and whether the next long step from it counts double


class MovementCosts(NamedTuple):
    """How the map treats one mover."""

    is_blocked: Callable[[Cell], bool]
    costs_double: Callable[[Cell], bool]
    owes_long_step: bool = False  # its next long step counts double, after an odd number of them


class MeasuredPath(NamedTuple):
    path: tuple[Cell, ...]  # the cells entered
    length: int
    cost: int


OPEN_GROUND = MovementCosts(is_blocked=lambda _: False, costs_double=lambda _: False)


def measure(
    grid: Grid, start: Cell, path: Sequence[Cell], costs: MovementCosts = OPEN_GROUND
) -> MeasuredPath:
    length = cost = 0
    stop = (start, costs.owes_long_step)
    for cell in path:
        stop, step = _step(grid, stop, cell)
        length += step
        cost += _cost(step, cell, costs)
    return MeasuredPath(tuple(path), length, cost)


def can_step(grid: Grid, start: Cell, end: Cell, costs: MovementCosts) -> bool:
    return grid.is_standable(end) and not grid.cuts_corner(start, end) and not costs.is_blocked(end)


class _Lead(NamedTuple):
    """A stop worth going on from. Leads are followed in the order of their fields."""

    at_best: int  # what the whole way would cost if the rest were open ground
    to_go: int
    off_line: int  # so that, among equally cheap ways, a straight-looking one comes first
    cost: int
    stop: _Stop


def cheapest(grid: Grid, start: Cell, goal: Cell, costs: MovementCosts) -> MeasuredPath | None:
    """A* over stops. Its estimate ignores which long step is next, so a stop may be tried again for less."""
    first = (start, costs.owes_long_step)
    least: dict[_Stop, int] = {first: 0}
    came_from: dict[_Stop, _Stop] = {}
    leads = [_Lead(0, 0, 0, 0, first)]
    while leads:
        *_, cost, stop = heappop(leads)
        here = stop[0]
        if cost > least[stop]:
            continue
        if here == goal:
            return measure(grid, start, list(_back_from(stop, came_from))[::-1], costs)
        for cell in grid.neighbours(here):
            onward, step = _step(grid, stop, cell)
            total = cost + _cost(step, cell, costs)
            if total < least.get(onward, inf) and can_step(grid, here, cell, costs):
                least[onward], came_from[onward] = total, stop
                to_go = grid.distance(cell, goal)
                off_line = abs(cell[0] - goal[0]) + abs(cell[1] - goal[1])
                heappush(leads, _Lead(total + to_go, to_go, off_line, total, onward))
    return None


def _step(grid: Grid, stop: _Stop, cell: Cell) -> tuple[_Stop, int]:
    here, double = stop
    if grid.is_long_step(here, cell):
        return (cell, not double), CELL * 2 if double else CELL
    return (cell, double), CELL


def _cost(step: int, cell: Cell, costs: MovementCosts) -> int:
    return step * 2 if costs.costs_double(cell) else step


def _back_from(stop: _Stop, came_from: dict[_Stop, _Stop]) -> Iterator[Cell]:
    while stop in came_from:
        yield stop[0]
        stop = came_from[stop]
