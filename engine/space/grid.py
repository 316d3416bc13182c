"""Cells, their ground, and the distances and straight lines between them."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from functools import lru_cache
from itertools import count, islice, takewhile

from ...events import Board
from ...events.vocabulary.base import Cell

CELL = 150
"""A cell's width in centimetres: 1.5 m, or 5 ft."""

WALL, DIFFICULT, DIFFICULT_FOR_MOUNTS, DROP = "#", "~", "%", "o"
MARKS = ".#~%o123456789"


class Grid(ABC):
    directions: int
    """How many neighbours a cell has."""

    corners: int

    def __init__(self, board: Board) -> None:
        self.board = board
        self.width, self.height = len(board.rows[0]), len(board.rows)

    def __contains__(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.width and 1 <= cell[1] <= self.height

    def ground(self, cell: Cell) -> str:
        """The map's edge is a wall."""
        return self.board.rows[cell[1] - 1][cell[0] - 1] if cell in self else WALL

    def is_standable(self, cell: Cell) -> bool:
        return self.ground(cell) not in (WALL, DROP)

    def is_difficult(self, cell: Cell, mounted: bool) -> bool:
        ground = self.ground(cell)
        return ground == DIFFICULT or (mounted and ground == DIFFICULT_FOR_MOUNTS)

    def elevation(self, cell: Cell) -> int:
        ground = self.ground(cell)
        return int(ground) * CELL if ground.isdigit() else 0

    def distance(self, start: Cell, end: Cell) -> int:
        return self.cells_between(start, end) * CELL

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """The cells nearest the line between two centres, from the one after `start` up to `end`."""
        return list(islice(self.ray(start, end), self._steps(start, end)))

    def ray(self, start: Cell, through: Cell) -> Iterator[Cell]:
        """The same line, going on past `through` as far as the map does."""
        if steps := self._steps(start, through):
            cells = (self._along(start, through, step, steps) for step in count(1))
            yield from takewhile(self.__contains__, cells)

    def line_of_effect(self, start: Cell, end: Cell) -> bool:
        return all(self.ground(cell) != WALL for cell in self.line(start, end))

    def opposite(self, centre: Cell, neighbour: Cell) -> Cell:
        return self._along(neighbour, centre, 2, 1)

    def touching(self, cell: Cell, corner: int) -> list[Cell]:
        """The cells that meet at one of a cell's corners, numbered clockwise from 1."""
        around = self.neighbours(cell)
        between = self.directions // self.corners
        return [cell, *(around[(corner - 1) * between - back] for back in range(between + 1))]

    @abstractmethod
    def neighbours(self, cell: Cell) -> list[Cell]:
        """Clockwise from the top, on the map or off it."""

    @abstractmethod
    def shifted(self, cell: Cell, start: Cell, end: Cell) -> Cell:
        """Where a cell comes to if it goes as far, and the same way, as from `start` to `end`."""

    @abstractmethod
    def cells_between(self, start: Cell, end: Cell) -> int: ...

    @abstractmethod
    def is_long_step(self, start: Cell, end: Cell) -> bool:
        """Whether a step to a neighbour is of the kind that counts double every second time."""

    @abstractmethod
    def cuts_corner(self, start: Cell, end: Cell) -> bool:
        """Whether a step to a neighbour squeezes past a wall's corner."""

    @abstractmethod
    def _steps(self, start: Cell, end: Cell) -> int: ...

    @abstractmethod
    def _along(self, start: Cell, end: Cell, step: int, steps: int) -> Cell:
        """The cell `step / steps` of the way from one to the other."""


class SquareGrid(Grid):
    directions, corners = 8, 4
    _AROUND = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))

    def neighbours(self, cell: Cell) -> list[Cell]:
        return [(cell[0] + dx, cell[1] + dy) for dx, dy in self._AROUND]

    def shifted(self, cell: Cell, start: Cell, end: Cell) -> Cell:
        return cell[0] + end[0] - start[0], cell[1] + end[1] - start[1]

    def cells_between(self, start: Cell, end: Cell) -> int:
        short, long = sorted((abs(start[0] - end[0]), abs(start[1] - end[1])))
        return long + short // 2 if self.board.diagonals == "alternating" else long

    def is_long_step(self, start: Cell, end: Cell) -> bool:
        return self.board.diagonals == "alternating" and start[0] != end[0] and start[1] != end[1]

    def cuts_corner(self, start: Cell, end: Cell) -> bool:
        if start[0] == end[0] or start[1] == end[1]:
            return False
        return WALL in (self.ground((start[0], end[1])), self.ground((end[0], start[1])))

    def _steps(self, start: Cell, end: Cell) -> int:
        return max(abs(start[0] - end[0]), abs(start[1] - end[1]))

    def _along(self, start: Cell, end: Cell, step: int, steps: int) -> Cell:
        x, y = (_nearest(a * steps + (b - a) * step, steps) for a, b in zip(start, end, strict=True))
        return x, y


class HexGrid(Grid):
    """Even-numbered rows sit half a cell to the right. The sums are done in cube coordinates."""

    directions, corners = 6, 6
    _AROUND = ((1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1))

    def neighbours(self, cell: Cell) -> list[Cell]:
        q, r, _ = _cube(cell)
        return [_offset(q + dq, r + dr) for dq, dr in self._AROUND]

    def shifted(self, cell: Cell, start: Cell, end: Cell) -> Cell:
        q, r, _ = (own + to - at for own, at, to in zip(_cube(cell), _cube(start), _cube(end), strict=True))
        return _offset(q, r)

    def cells_between(self, start: Cell, end: Cell) -> int:
        return max(abs(a - b) for a, b in zip(_cube(start), _cube(end), strict=True))

    def is_long_step(self, start: Cell, end: Cell) -> bool:
        return False

    def cuts_corner(self, start: Cell, end: Cell) -> bool:
        return False

    def _steps(self, start: Cell, end: Cell) -> int:
        return self.cells_between(start, end)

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


@lru_cache(maxsize=16)
def grid_of(board: Board) -> Grid:
    return HexGrid(board) if board.grid == "hex" else SquareGrid(board)
