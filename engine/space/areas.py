"""The cells of an area: those whose centres lie in its shape, and that no wall hides from its origin."""

from collections.abc import Callable

from ...events.vocabulary.base import Cell
from .grid import CELL, Cells, Grid

_HALF = CELL // 2  # the unit of a grid's vectors


def cells_in(grid: Grid, shape: str, size: int, user: Cells, point: Cell) -> list[Cell]:
    """Row by row. A sphere lies around the point; any other shape starts at its user, who is not in it."""
    if shape == "emanation":
        return [cell for cell in cells_within(grid, size, user) if grid.is_shared or cell not in user]
    origin = point if shape == "sphere" else grid.nearest(user, [point])[0]
    holds = _sphere(grid, size, origin) if shape == "sphere" else _beam(grid, shape, size, origin, point)
    # A cube's far corners lie further off than its side, and rows of hexes are nearer than a cell.
    inside = filter(holds, grid.window(origin, size * 4 // (3 * CELL) + 1))
    spared = () if shape == "sphere" else user
    return [cell for cell in inside if cell not in spared and grid.line_of_effect(origin, cell)]


def cells_within(grid: Grid, radius: int, centres: Cells) -> list[Cell]:
    """Row by row, those so near one of these cells, as the map measures distances."""
    reached = {
        cell
        for centre in centres
        for cell in grid.window(centre, radius // CELL)
        if grid.distance(centre, cell) <= radius and grid.line_of_effect(centre, cell)
    }
    return sorted(reached, key=lambda cell: cell[::-1])


def _sphere(grid: Grid, radius: int, centre: Cell) -> Callable[[Cell], bool]:
    return lambda cell: grid.squared(centre, cell) * _HALF**2 <= radius**2


def _beam(grid: Grid, shape: str, size: int, origin: Cell, point: Cell) -> Callable[[Cell], bool]:
    """A cone, a line or a cube. Lengths are compared as squares, so that no root is ever taken."""
    (dx, dy), weight, aim = grid.vector(origin, point), grid.row_weight, grid.squared(origin, point)
    width = CELL if shape == "line" else size

    def holds(cell: Cell) -> bool:
        x, y = grid.vector(origin, cell)
        along, aside = (x * dx + weight * y * dy) * _HALF, (y * dx - x * dy) * _HALF  # both times the aim
        if along <= 0 or along**2 > size**2 * aim:
            return False
        spread = weight * (2 * aside) ** 2
        if shape == "cone":
            return spread <= along**2
        # With a row of centres on either edge it would be a cell too wide, so only its right one counts.
        return spread < width**2 * aim or (spread == width**2 * aim and aside > 0)

    return holds
