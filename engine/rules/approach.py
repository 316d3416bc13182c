"""The way to a cell from which an enemy can be struck."""

from collections.abc import Sequence
from functools import lru_cache
from heapq import heappop, heappush

from ...events.vocabulary.base import Cell
from ..space.grid import CELL, Grid
from .movement import costs_for
from .scene import Scene


def can_strike(grid: Grid, cell: Cell, target: Cell, reach: int) -> bool:
    return grid.distance(cell, target) <= reach and grid.line_of_effect(cell, target)


def way_towards(scene: Scene, grid: Grid, name: str, targets: Sequence[Cell], reach: int) -> list[Cell]:
    """To a free cell within reach of a target, by A* towards the first; failing that, as near as it gets."""
    start, costs = scene.cell(name), costs_for(scene, name)
    came_from: dict[Cell, Cell] = {}
    closest = (grid.distance(start, targets[0]), start)
    frontier = [(0, 0, 0, start, start)]
    while frontier:
        _, to_go, cost, cell, before = heappop(frontier)
        if cell in came_from:
            continue
        came_from[cell] = before
        if not scene.occupants(cell):
            if any(can_strike(grid, cell, target, reach) for target in targets):
                return _path_to(cell, came_from)
            if to_go < closest[0]:
                closest = (to_go, cell)
        for onward, length in _steps_from(grid, cell):
            if onward not in came_from and not costs.is_blocked(onward):
                total = cost + (2 * length if costs.costs_double(onward) else length)
                to_go = grid.distance(onward, targets[0])
                heappush(frontier, (total + to_go, to_go, total, onward, cell))
    return _path_to(closest[1], came_from)


@lru_cache(maxsize=2**16)
def _steps_from(grid: Grid, cell: Cell) -> list[tuple[Cell, int]]:
    """The steps that the ground allows, each with its length. Alternating diagonals count as their mean."""
    return [
        (onward, CELL * 3 // 2 if grid.is_long_step(cell, onward) else CELL)
        for onward in grid.neighbours(cell)
        if grid.is_standable(onward) and not grid.cuts_corner(cell, onward)
    ]


def _path_to(cell: Cell, came_from: dict[Cell, Cell]) -> list[Cell]:
    path = []
    while came_from[cell] != cell:
        path.append(cell)
        cell = came_from[cell]
    return path[::-1]
