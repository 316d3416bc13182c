"""Cells, their ground, and the distances and straight lines between them."""

from abc import ABC, abstractmethod
from bisect import bisect, insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, combinations, count, islice, product, starmap, takewhile
from math import ceil, floor
from typing import ClassVar, TypeAlias

from ...events import Layout
from ...events.vocabulary.base import Cell, Segment
from .walls import Point, met_ways, walls_of

CELL = 150
"""A cell's width in centimetres: 1.5 m, or 5 ft."""

OPEN, WALL, DIFFICULT, DIFFICULT_FOR_MOUNTS, DROP = ".", "#", "~", "%", "o"
MARKS = ".#~%o123456789"
_NO_FLOOR = WALL + DROP

Cells: TypeAlias = Sequence[Cell]
Vector: TypeAlias = tuple[int, int]


class Grid(ABC):
    """A `span` is how many cells across a combatant is. It stands `at` one cell of its footprint."""

    compass: ClassVar[Sequence[str]]
    """The way to each of a cell's neighbours, clockwise from the top."""

    corners: ClassVar[int]
    is_shared: ClassVar[bool] = False  # whether any number may stand in one cell
    row_weight: ClassVar[int] = 4  # the square of a row's height, in half cells

    def __init__(self, layout: Layout) -> None:
        self.layout, self.board = layout, layout.board
        self.has_walls = bool(layout.walls)  # between cells
        self.width, self.height = len(self.board.rows[0]), len(self.board.rows)
        closed = tuple([door.span for door in layout.doors if not door.open])
        self._barriers = [walls_of(segments) for segments in (layout.walls, closed) if segments]
        self._standable: dict[tuple[Cell, int], bool] = {}
        self._steps: dict[tuple[Cell, int], list[Cell]] = {}
        self._parted: dict[Cell, set[Cell]] = {}
        centres = [self.centre(cell) for cell in ((1, 1), *self.neighbours((1, 1)))]
        self._ways = [(x - centres[0][0], y - centres[0][1]) for x, y in centres]  # the same from any cell
        marks = set("".join(self.board.rows))
        self.has_difficult_ground = not marks.isdisjoint((DIFFICULT, DIFFICULT_FOR_MOUNTS))
        self._has_solid_cells, self._has_drops = WALL in marks, DROP in marks

    # Ground

    def __contains__(self, cell: Cell) -> bool:
        return 1 <= cell[0] <= self.width and 1 <= cell[1] <= self.height

    def ground(self, cell: Cell) -> str:
        """The map's edge is a wall."""
        x, y = cell
        return self.board.rows[y - 1][x - 1] if 0 < x <= self.width and 0 < y <= self.height else WALL

    def is_difficult(self, cell: Cell, mounted: bool) -> bool:
        ground = self.ground(cell)
        return ground == DIFFICULT or (mounted and ground == DIFFICULT_FOR_MOUNTS)

    def elevation(self, cell: Cell) -> int:
        ground = self.ground(cell)
        return int(ground) * CELL if ground.isdigit() else 0

    def window(self, centre: Cell, reach: int) -> Iterator[Cell]:
        """Row by row, the cells that are at most so many rows and columns away."""
        x, y = centre
        rows = range(max(1, y - reach), min(self.height, y + reach) + 1)
        columns = range(max(1, x - reach), min(self.width, x + reach) + 1)
        return ((column, row) for row, column in product(rows, columns))

    # Standing and stepping

    def is_parted(self, one: Cell, other: Cell) -> bool:
        """Whether a wall between cells, or a closed door, meets the line between their centres."""
        if not self._barriers:
            return False
        line = (*self.centre(one), *self.centre(other))
        return any(barrier.block(line) for barrier in self._barriers)

    def fits(self, at: Cell, span: int = 1) -> bool:
        """No wall runs through it."""
        cells = self.footprint(at, span)
        if self._barriers and self._is_split(cells):
            return False
        return WALL not in map(self.ground, cells)

    def _is_split(self, cells: Cells) -> bool:
        if len(cells) == 1:
            return cells[0] in self._parted_from(cells[0])
        # Most walls that run through it part two neighbours, which is known of each cell.
        if not set(cells).isdisjoint(chain.from_iterable(map(self._parted_from, cells))):
            return True
        return any(starmap(self.is_parted, combinations(cells, 2)))

    def _parted_from(self, cell: Cell) -> set[Cell]:
        """Those of its neighbours, and itself, of which `is_parted` holds."""
        if (parted := self._parted.get(cell)) is None:
            centre, parted = self.centre(cell), set()
            for barrier in self._barriers:
                if walls := barrier.around(centre):
                    near = cell, *self.neighbours(cell)
                    parted.update(map(near.__getitem__, met_ways(centre, self._ways, walls)))
            self._parted[cell] = parted
        return parted

    def is_over_drop(self, at: Cell, span: int = 1) -> bool:
        return self._has_drops and DROP in map(self.ground, self.footprint(at, span))

    def is_standable(self, at: Cell, span: int = 1) -> bool:
        if (is_so := self._standable.get((at, span))) is None:
            is_so = self._standable[at, span] = self.fits(at, span) and not self.is_over_drop(at, span)
        return is_so

    def can_pass(self, start: Cell, end: Cell, span: int = 1) -> bool:
        """Whether nothing solid stops a step to a neighbour. A drop is not solid."""
        return self.fits(end, span) and not self.is_barred(start, end, span)

    def is_barred(self, start: Cell, end: Cell, span: int = 1) -> bool:
        """Whether something lies between two neighbours, whatever is in them."""
        if span > 1:
            return any(map(self.is_barred, self.footprint(start, span), self.footprint(end, span)))
        return (self._has_solid_cells and self._cuts_corner(start, end)) or self.is_parted(start, end)

    def steps_from(self, at: Cell, span: int = 1) -> list[Cell]:
        """The neighbours to which the map lets one walk."""
        if (steps := self._steps.get((at, span))) is None:
            # No wall runs through the centre of a cell that is not parted from this one.
            steps = [cell for cell in self._unparted(at) if self.ground(cell) not in _NO_FLOOR]
            if span > 1:
                roomy = (cell for cell in steps if self.is_standable(cell, span))
                steps = [cell for cell in roomy if not self.is_barred(at, cell, span)]
            elif self._has_solid_cells:
                steps = [cell for cell in steps if not self._cuts_corner(at, cell)]
            self._steps[at, span] = steps
        return steps

    def stretches(self, row: int) -> Iterator[range]:
        """The columns of each part of a row that can be walked from end to end."""
        (left, y), (right, _) = self.centre((1, row)), self.centre((self.width, row))
        met = (ends for barrier in self._barriers for ends in barrier.along(y, left, right))
        obstacles = [(1 + (start - left) / CELL, 1 + (end - left) / CELL) for start, end in met]
        obstacles += [
            (x, x) for x, mark in enumerate(self.board.rows[row - 1] + WALL, 1) if mark in _NO_FLOOR
        ]
        first = 1
        for start, end in sorted(obstacles):
            if columns := range(first, min(ceil(start), self.width + 1)):
                yield columns
            first = max(first, floor(end) + 1)

    def around(self, point: Point) -> Iterator[Cell]:
        """The cell that holds it, and those beside that."""
        height = self.centre((1, 2))[1] - self.centre((1, 1))[1]
        return self.window((point[0] // CELL + 1, point[1] // height + 1), 1)

    def bordering(self, cells: Cells) -> list[Cell]:
        """The cells beside these, with no wall between."""
        if len(cells) == 1:
            return self._unparted(cells[0])
        around = chain.from_iterable(map(self._unparted, cells))
        return [near for near in dict.fromkeys(around) if near not in cells]

    def _unparted(self, cell: Cell) -> list[Cell]:
        if parted := self._barriers and self._parted_from(cell):
            return [near for near in self.neighbours(cell) if near not in parted]
        return self.neighbours(cell)

    # Distances and directions

    def distance(self, start: Cell, end: Cell) -> int:
        return self.cells_between(start, end) * CELL

    def nearest(self, these: Cells, those: Cells) -> tuple[Cell, Cell]:
        """One of each. Among pairs that are as many cells apart, the one that is truly nearest."""
        if len(these) == len(those) == 1:
            return these[0], those[0]
        return min(product(these, those), key=lambda pair: (self.cells_between(*pair), self.squared(*pair)))

    def gap(self, these: Cells, those: Cells) -> int:
        if len(these) == len(those) == 1:
            return self.cells_between(these[0], those[0]) * CELL
        return min(starmap(self.cells_between, product(these, those))) * CELL

    def least_gap(self, crowds: Iterable[Cells]) -> int | None:
        """Between any two of them. Of each row, only the cells on either hand of a column can be nearest."""
        rows: dict[int, list[int]] = {}  # the columns that the earlier crowds take
        least = None
        for crowd in crowds:
            for (x, y), (row, columns) in product(crowd, rows.items()):
                if least is None or abs(row - y) < least:
                    place = bisect(columns, x)
                    for column in columns[max(0, place - 1) : place + 1]:
                        apart = self.cells_between((x, y), (column, row))
                        least = apart if least is None else min(least, apart)
            for x, y in crowd:
                insort(rows.setdefault(y, []), x)
        return None if least is None else least * CELL

    def squared(self, start: Cell, end: Cell) -> int:
        """The square of the straight distance between two centres, in half cells."""
        across, down = self.vector(start, end)
        return across**2 + self.row_weight * down**2

    def bearings(self, cells: Cells, neighbour: Cell) -> set[int]:
        """On which side or at which corner of these cells it lies, as places in the compass."""
        least = min(self.squared(cell, neighbour) for cell in cells)
        facing = (self.neighbours(cell) for cell in cells if self.squared(cell, neighbour) == least)
        return {around.index(neighbour) for around in facing if neighbour in around}

    @property
    def sides(self) -> Sequence[str]:
        """The ways in the compass that lead over an edge, and not a corner."""
        return self.compass[:: len(self.compass) // self.corners]

    def touching(self, cell: Cell, corner: int) -> list[Cell]:
        """The cells that meet at one of a cell's corners, numbered clockwise from 1."""
        around = self.neighbours(cell)
        between = len(around) // self.corners
        return [cell, *(around[(corner - 1) * between - back] for back in range(between + 1))]

    def edge(self, cell: Cell, neighbour: Cell) -> Segment:
        """The side that two cells share, the same from either."""
        (x1, y1), (x2, y2) = sorted((self.centre(cell), self.centre(neighbour)))
        share = 0.5 if self.corners == 4 else 0.3  # half a side, to the way between the centres
        across, down = round((y1 - y2) * share), round((x2 - x1) * share)
        x, y = (x1 + x2) // 2, (y1 + y2) // 2
        return x - across, y - down, x + across, y + down

    # Straight lines

    def line(self, start: Cell, end: Cell) -> list[Cell]:
        """The cells nearest the line between two centres, from the one after `start` up to `end`."""
        return list(islice(self.ray(start, end), self._steps_between(start, end)))

    def ray(self, start: Cell, through: Cell) -> Iterator[Cell]:
        """The same line, going on past `through` as far as the map does."""
        if steps := self._steps_between(start, through):
            cells = (self._along(start, through, step, steps) for step in count(1))
            yield from takewhile(self.__contains__, cells)

    def beyond(self, start: Cell, through: Cell) -> Iterator[Cell]:
        """Only the part past `through`."""
        return islice(self.ray(start, through), self._steps_between(start, through), None)

    def line_of_effect(self, start: Cell, end: Cell) -> bool:
        if self.is_parted(start, end):
            return False
        return not self._has_solid_cells or WALL not in map(self.ground, self.line(start, end))

    def has_line(self, these: Cells, those: Cells) -> bool:
        """Of effect, from any of these to any of those."""
        return any(starmap(self.line_of_effect, product(these, those)))

    # What each tiling supplies

    @abstractmethod
    def neighbours(self, cell: Cell) -> list[Cell]:
        """In the compass's order, on the map or off it."""

    @abstractmethod
    def footprint(self, at: Cell, span: int) -> Cells: ...

    @abstractmethod
    def within_span(self, cell: Cell) -> Cells:
        """All the cells at which one could stand and cover this one."""

    @abstractmethod
    def centre(self, cell: Cell) -> Point:
        """In centimetres from the map's top left corner."""

    @abstractmethod
    def vector(self, start: Cell, end: Cell) -> Vector:
        """In half cells across, and rows down."""

    @abstractmethod
    def shifted(self, cell: Cell, start: Cell, end: Cell) -> Cell:
        """Where a cell comes to if it goes as far, and the same way, as from `start` to `end`."""

    @abstractmethod
    def cells_between(self, start: Cell, end: Cell) -> int: ...

    def is_long_step(self, start: Cell, end: Cell) -> bool:
        """Whether a step to a neighbour is of the kind that counts double every second time."""
        return False

    def _cuts_corner(self, start: Cell, end: Cell) -> bool:
        """Whether a step to a neighbour squeezes past the corner of a cell that is a wall."""
        return False

    def _steps_between(self, start: Cell, end: Cell) -> int:
        return self.cells_between(start, end)

    @abstractmethod
    def _along(self, start: Cell, end: Cell, step: int, steps: int) -> Cell:
        """The cell `step / steps` of the way from one to the other."""
