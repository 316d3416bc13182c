"""The three kinds of map: squares, hexes, and a line."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import ClassVar

from ...events import Layout
from ...events.vocabulary.base import Cell
from .. import limits
from .grid import CELL, OPEN, WALL, Cells, Grid, Vector
from .walls import Point

WIDEST_SPAN = 4


class SquareGrid(Grid):
    compass: ClassVar[Sequence[str]] = (
        "north",
        "north-east",
        "east",
        "south-east",
        "south",
        "south-west",
        "west",
        "north-west",
    )
    corners = 4
    _AROUND: tuple[Vector, ...] = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

    def neighbours(self, cell: Cell) -> list[Cell]:
        x, y = cell
        return [(x + dx, y + dy) for dx, dy in self._AROUND]

    def footprint(self, at: Cell, span: int) -> Cells:
        return [(at[0] + dx, at[1] + dy) for dy in range(span) for dx in range(span)] if span > 1 else (at,)

    def within_span(self, cell: Cell) -> Cells:
        return self.footprint((cell[0] - WIDEST_SPAN + 1, cell[1] - WIDEST_SPAN + 1), WIDEST_SPAN)

    def centre(self, cell: Cell) -> Point:
        return cell[0] * CELL - CELL // 2, cell[1] * CELL - CELL // 2

    def vector(self, start: Cell, end: Cell) -> Vector:
        return 2 * (end[0] - start[0]), end[1] - start[1]

    def shifted(self, cell: Cell, start: Cell, end: Cell) -> Cell:
        return cell[0] + end[0] - start[0], cell[1] + end[1] - start[1]

    def cells_between(self, start: Cell, end: Cell) -> int:
        short, long = abs(start[0] - end[0]), abs(start[1] - end[1])
        if short > long:
            short, long = long, short
        return long + short // 2 if self.board.diagonals == "alternating" else long

    def is_long_step(self, start: Cell, end: Cell) -> bool:
        return self.board.diagonals == "alternating" and start[0] != end[0] and start[1] != end[1]

    def _cuts_corner(self, start: Cell, end: Cell) -> bool:
        if start[0] == end[0] or start[1] == end[1]:
            return False
        return WALL in (self.ground((start[0], end[1])), self.ground((end[0], start[1])))

    def _steps_between(self, start: Cell, end: Cell) -> int:
        return max(abs(start[0] - end[0]), abs(start[1] - end[1]))

    def _along(self, start: Cell, end: Cell, step: int, steps: int) -> Cell:
        x, y = start
        return x + _nearest((end[0] - x) * step, steps), y + _nearest((end[1] - y) * step, steps)


class Track(SquareGrid):
    """One open row, for chases and stand-offs. Nobody is wider than a cell on it, or in anyone's way."""

    compass = ("east", "west")
    corners = 2
    is_shared = True
    _AROUND = ((1, 0), (-1, 0))

    def __contains__(self, cell: Cell) -> bool:
        return cell[1] == 1 and abs(cell[0]) <= limits.TRACK_END

    def ground(self, cell: Cell) -> str:
        return OPEN if cell in self else WALL

    def window(self, centre: Cell, reach: int) -> Iterator[Cell]:
        first, last = max(-limits.TRACK_END, centre[0] - reach), min(limits.TRACK_END, centre[0] + reach)
        return ((x, 1) for x in range(first, last + 1))

    def bordering(self, cells: Cells) -> list[Cell]:
        return [*cells, *super().bordering(cells)]

    def touching(self, cell: Cell, corner: int) -> list[Cell]:
        return [cell, self.neighbours(cell)[corner - 1]]

    def line_of_effect(self, start: Cell, end: Cell) -> bool:
        return True


class HexGrid(Grid):
    """Even-numbered rows sit half a cell to the right. The sums are done in cube coordinates."""

    compass = ("north-east", "east", "south-east", "south-west", "west", "north-west")
    corners = 6
    row_weight = 3
    _ROW, _RADIUS = 130, 87  # in centimetres, rounded
    _AROUND = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))

    def neighbours(self, cell: Cell) -> list[Cell]:
        q, r, _ = _cube(cell)
        return [_offset(q + dq, r + dr) for dq, dr in self._AROUND]

    def footprint(self, at: Cell, span: int) -> Cells:
        """With the two below it; with one ring; with two."""
        if span <= 2:
            return (at, *self.neighbours(at)[2:4]) if span == 2 else (at,)
        (q, r, _), rings = _cube(at), span - 2
        around = range(-rings, rings + 1)
        return [_offset(q + dq, r + dr) for dr in around for dq in around if abs(dq + dr) <= rings]

    def within_span(self, cell: Cell) -> Cells:
        return self.footprint(cell, WIDEST_SPAN)

    def centre(self, cell: Cell) -> Point:
        x, y = cell
        return x * CELL - y % 2 * CELL // 2, (y - 1) * self._ROW + self._RADIUS

    def vector(self, start: Cell, end: Cell) -> Vector:
        return 2 * (end[0] - start[0]) - end[1] % 2 + start[1] % 2, end[1] - start[1]

    def shifted(self, cell: Cell, start: Cell, end: Cell) -> Cell:
        q, r, _ = (own + to - at for own, at, to in zip(_cube(cell), _cube(start), _cube(end), strict=True))
        return _offset(q, r)

    def cells_between(self, start: Cell, end: Cell) -> int:
        (q1, r1, s1), (q2, r2, s2) = _cube(start), _cube(end)
        return max(abs(q1 - q2), abs(r1 - r2), abs(s1 - s2))

    def _along(self, start: Cell, end: Cell, step: int, steps: int) -> Cell:
        scaled = [a * steps + (b - a) * step for a, b in zip(_cube(start), _cube(end), strict=True)]
        q, r, s = (_nearest(part, steps) for part in scaled)
        q_off, r_off, s_off = (abs(n * steps - part) for n, part in zip((q, r, s), scaled, strict=True))
        # The three must sum to 0, so the one that was rounded furthest gives way.
        if q_off >= r_off and q_off >= s_off:
            q = -r - s
        elif r_off >= s_off:
            r = -q - s
        on_map = _offset(q, r)
        if on_map not in self and step < steps:  # a tie along the map's ragged edge
            return min(max(on_map[0], 1), self.width), on_map[1]
        return on_map


def _nearest(numerator: int, denominator: int) -> int:
    """Halves round up, whichever end the line is drawn from."""
    return (2 * numerator + denominator) // (2 * denominator)


def _cube(cell: Cell) -> tuple[int, int, int]:
    q = cell[0] - (cell[1] + 1) // 2
    return q, cell[1], -q - cell[1]


def _offset(q: int, r: int) -> Cell:
    return q + (r + 1) // 2, r


_TILINGS: dict[str, type[Grid]] = {"square": SquareGrid, "hex": HexGrid, "line": Track}


@lru_cache(maxsize=16)
def grid_of(layout: Layout) -> Grid:
    return _TILINGS[layout.board.grid](layout)
