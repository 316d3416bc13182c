"""What a way across the map costs, and the cheapest one."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from heapq import heappop, heappush
from math import inf
from typing import NamedTuple, TypeAlias

from ...events.vocabulary.base import Cell
from .grid import CELL, Grid

_Stop: TypeAlias = tuple[Cell, bool]  # a cell, and whether the next long step from it counts double


class MovementCosts(NamedTuple):
    """How the map treats one mover."""

    is_blocked: Callable[[Cell, Cell], bool]  # a step from one to the other, by anything but the map
    is_difficult: Callable[[Cell], bool]
    owes_long_step: bool = False  # its next long step counts double, after an odd number of them
    span: int = 1
    always_double: bool = False  # as if all ground were difficult
    surcharge: int = 0  # how many times more each length costs, on any ground

    @property
    def least_price(self) -> int:
        """Of a unit of length."""
        return 1 + self.always_double + self.surcharge


class MeasuredPath(NamedTuple):
    path: tuple[Cell, ...]  # the cells entered
    length: int
    cost: int


OPEN_GROUND = MovementCosts(is_blocked=lambda *_: False, is_difficult=lambda _: False)


def measure(
    grid: Grid, start: Cell, path: Sequence[Cell], costs: MovementCosts = OPEN_GROUND
) -> MeasuredPath:
    return measure_within(grid, start, path, costs, inf, inf)


def measure_within(
    grid: Grid, start: Cell, path: Iterable[Cell], costs: MovementCosts, longest: float, dearest: float
) -> MeasuredPath:
    """As much of the path as is within both a length and a cost."""
    length = cost = 0
    stop, entered = (start, costs.owes_long_step), []
    for cell in path:
        stop, step = _step(grid, stop, cell)
        if length + step > longest or cost + (price := _cost(step, cell, costs)) > dearest:
            break
        length, cost = length + step, cost + price
        entered.append(cell)
    return MeasuredPath(tuple(entered), length, cost)


def can_step(grid: Grid, start: Cell, end: Cell, costs: MovementCosts) -> bool:
    return end in grid.steps_from(start, costs.span) and not costs.is_blocked(start, end)


class Lead(NamedTuple):
    """A stop worth going on from. Leads are followed in the order of their fields."""

    at_best: int  # what the whole way would cost if the rest were open ground
    to_go: int
    off_line: int  # so that, among equally cheap ways, a straight-looking one comes first
    cost: int
    stop: _Stop

    @property
    def cell(self) -> Cell:
        return self.stop[0]


class Search:
    """A* over stops, or with no goal an even spread. Whoever takes its leads says when to stop.

    Its estimate ignores which long step is next, so a stop may be tried again for less.
    """

    def __init__(self, grid: Grid, start: Cell, costs: MovementCosts, goal: Cell | None = None) -> None:
        self._grid, self._start, self._costs, self._goal = grid, start, costs, goal
        self._came_from: dict[_Stop, _Stop] = {}

    def __iter__(self) -> Iterator[Lead]:
        """Each has an `at_best` no lower than the one before."""
        grid, costs = self._grid, self._costs
        first = (self._start, costs.owes_long_step)
        least: dict[_Stop, int] = {first: 0}
        leads = [self._lead(first, 0)]
        while leads:
            lead = heappop(leads)
            if lead.cost > least[lead.stop]:
                continue
            yield lead
            for cell in grid.steps_from(here := lead.cell, costs.span):
                onward, step = _step(grid, lead.stop, cell)
                if lead.cost + step >= (to_beat := least.get(onward, inf)):
                    continue  # whatever the ground
                total = lead.cost + _cost(step, cell, costs)
                if total < to_beat and not costs.is_blocked(here, cell):
                    least[onward], self._came_from[onward] = total, lead.stop
                    heappush(leads, self._lead(onward, total))

    def way_to(self, lead: Lead) -> MeasuredPath:
        path, stop = [], lead.stop
        while stop in self._came_from:
            path.append(stop[0])
            stop = self._came_from[stop]
        return measure(self._grid, self._start, path[::-1], self._costs)

    def _lead(self, stop: _Stop, cost: int) -> Lead:
        cell = stop[0]
        goal = self._goal or cell
        to_go = self._grid.distance(cell, goal)
        return Lead(cost + to_go, to_go, abs(cell[0] - goal[0]) + abs(cell[1] - goal[1]), cost, stop)


def _step(grid: Grid, stop: _Stop, cell: Cell) -> tuple[_Stop, int]:
    here, double = stop
    if grid.is_long_step(here, cell):
        return (cell, not double), CELL * 2 if double else CELL
    return (cell, double), CELL


def _cost(step: int, cell: Cell, costs: MovementCosts) -> int:
    return step * (costs.surcharge + (2 if costs.always_double or costs.is_difficult(cell) else 1))
