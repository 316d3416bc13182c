"""The cells of an area: those whose centres lie in its shape, and that no wall hides from its origin."""

from collections.abc import Callable

from ...events.vocabulary.base import Cell
from .grid import CELL, Cells, Grid

AT_A_POINT = ("sphere", "square")
"""The shapes that lie around a point. Any other starts at its user, who is not in it."""

_HALF = CELL // 2  # the unit of a grid's vectors


def cells_in(grid: Grid, shape: str, size: int, user: Cells, point: Cell) -> list[Cell]:
    """Row by row."""
    if shape == "emanation":
        return [cell for cell in cells_within(grid, size, user) if grid.is_shared or cell not in user]
    if shape in AT_A_POINT:
        origin, holds = point, (_sphere if shape == "sphere" else _square)(grid, size, point)
    else:
        origin = grid.nearest(user, [point])[0]
        holds = _beam(grid, shape, size, origin, point)
    # A cube's far corners lie further off than its side, and rows of hexes are nearer than a cell.
    inside = filter(holds, grid.window(origin, size * 4 // (3 * CELL) + 1))
    spared = () if shape in AT_A_POINT else user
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


def _square(grid: Grid, side: int, centre: Cell) -> Callable[[Cell], bool]:
    """With centres on two opposite edges it would be a cell too wide, so the right and lower ones count."""

    def spans(offset: int, weight: int) -> bool:
        apart = weight * (2 * offset * _HALF) ** 2
        return apart < side**2 or (apart == side**2 and offset >= 0)

    return lambda cell: all(map(spans, grid.vector(centre, cell), (1, grid.row_weight)))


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
