"""Steps, lines of effect and areas among random walls, against a geometry that tries every wall and cell."""

import math
import random
from fractions import Fraction
from itertools import combinations, product

import pytest

from asalto.engine import Encounter
from asalto.engine.space.areas import cells_in
from asalto.engine.space.rooms import nearest_in_arena
from asalto.engine.space.tilings import grid_of
from asalto.events import Board, Door, Layout
from support import protocol

WIDTH, HEIGHT = 8, 7
CELLS = [(x, y) for y in range(1, HEIGHT + 1) for x in range(1, WIDTH + 1)]
TINY = 1e-9
each_map = pytest.mark.parametrize(("tiling", "seed"), list(product(["square", "hex"], range(4))))


class Plain:
    """A map with walls on the grid's lines, through its centres and anywhere, and doors open and closed."""

    def __init__(self, tiling, seed, walls=7):
        self.tiling, self.chance = tiling, random.Random(seed)
        self.walls = [self.segment() for _ in range(walls)]
        doors = tuple(Door(self.segment(), open=bool(n % 2)) for n in range(walls // 2))
        board = Board(tiling, ("." * WIDTH,) * HEIGHT, "equal", "2d6")
        self.grid = grid_of(Layout(board, tuple(self.walls), doors))
        self.walls += [door.span for door in doors if not door.open]

    def segment(self):
        snap = self.chance.choice([150, 150, 75, 1])
        x, y = (self.chance.randrange(0, 1200, snap) for _ in "xy")
        across, down = (snap * self.chance.randint(-300 // snap, 300 // snap) for _ in "xy")
        return x, y, x + across, y + down

    def centre(self, cell):
        x, y = cell
        if self.tiling == "square":
            return 150 * x - 75, 150 * y - 75
        return 150 * x - (75 if y % 2 else 0), 130 * y - 43

    def true_centre(self, cell):
        """In cells, with no rounding."""
        x, y = cell
        return complex(x, y) if self.tiling == "square" else complex(x - y % 2 / 2, y * math.sqrt(3) / 2)

    def is_clear(self, one, other):
        return not any(meets(self.centre(one), self.centre(other), wall[:2], wall[2:]) for wall in self.walls)

    def footprint(self, at, span):
        everywhere = product(range(-2, WIDTH + 5), range(-2, HEIGHT + 5))
        offsets = {cell: self.true_centre(cell) - self.true_centre(at) for cell in everywhere}
        if self.tiling == "square":
            return [cell for cell, off in offsets.items() if 0 <= off.real < span and 0 <= off.imag < span]
        if span == 2:
            return [cell for cell, off in offsets.items() if not off or (abs(off) < 1.1 and off.imag > 0)]
        return [cell for cell, off in offsets.items() if abs(off) < max(0, span - 2) + 0.1]

    def can_step(self, start, end, span):
        before, after = self.footprint(start, span), self.footprint(end, span)
        moves = zip(*(sorted(cells, key=lambda cell: cell[::-1]) for cells in (before, after)), strict=True)
        lines = [*moves, *combinations(after, 2)]
        return set(after) <= set(CELLS) and all(self.is_clear(*line) for line in lines)

    def holds(self, shape, size, origin, point, cell):
        if shape == "sphere":
            return abs(self.true_centre(cell) - self.true_centre(point)) <= size + TINY
        aim = self.true_centre(point) - self.true_centre(origin)
        turned = (self.true_centre(cell) - self.true_centre(origin)) / (aim / abs(aim))
        along, aside = turned.real, turned.imag
        if not TINY < along <= size + TINY:
            return False
        if shape == "cone":
            return abs(aside) <= along / 2 + TINY
        half = 0.5 if shape == "line" else size / 2
        return -half + TINY < aside <= half + TINY


def meets(a, b, c, d):
    """By solving for the point that the two share."""

    def lies_on(p, start, end):
        return math.isclose(math.dist(start, p) + math.dist(p, end), math.dist(start, end), abs_tol=TINY)

    divisor = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0])
    if divisor == 0:
        return lies_on(a, c, d) or lies_on(b, c, d) or lies_on(c, a, b) or lies_on(d, a, b)
    first = Fraction((c[0] - a[0]) * (d[1] - c[1]) - (c[1] - a[1]) * (d[0] - c[0]), divisor)
    second = Fraction((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0]), divisor)
    return 0 <= first <= 1 and 0 <= second <= 1


@each_map
def test_a_line_of_effect_is_one_that_no_wall_crosses_or_touches(tiling, seed):
    plain = Plain(tiling, seed)
    verdicts = {pair: plain.is_clear(*pair) for pair in combinations(CELLS, 2)}
    assert {pair: plain.grid.line_of_effect(*pair) for pair in verdicts} == verdicts
    assert {pair: plain.grid.line_of_effect(*pair[::-1]) for pair in verdicts} == verdicts
    assert set(verdicts.values()) == {True, False}


@each_map
@pytest.mark.parametrize("span", [1, 2, 3, 4])
def test_a_step_takes_a_whole_footprint_past_no_wall(tiling, seed, span):
    plain = Plain(tiling, seed, walls=8 // span)
    on_map = [cell for cell in CELLS if set(plain.grid.footprint(cell, span)) <= set(CELLS)]
    for start in plain.chance.sample(on_map, 10):
        assert sorted(plain.grid.footprint(start, span)) == plain.footprint(start, span)
        assert all(start in plain.grid.within_span(cell) for cell in plain.footprint(start, span))
        allowed = [end for end in plain.grid.neighbours(start) if plain.can_step(start, end, span)]
        assert plain.grid.steps_from(start, span) == allowed, start


@pytest.mark.parametrize(("tiling", "seed"), list(product(["square", "hex"], range(60))))
def test_sides_are_set_down_in_the_largest_room_that_has_a_door(tiling, seed):
    plain = Plain(tiling, seed)
    walls = tuple(plain.segment() for _ in range(seed % 30 + 1))
    rows = tuple("".join(plain.chance.choices(".#o", [12, 2, 1], k=WIDTH)) for _ in range(HEIGHT))
    board = Board(tiling, rows, "equal", "2d6")
    doorless, rooms = grid_of(Layout(board, walls)), []
    for cell in filter(doorless.is_standable, CELLS):
        near = [room for room in rooms if not room.isdisjoint(doorless.steps_from(cell))]
        rooms = [*(room for room in rooms if room not in near), {cell}.union(*near)]
    largest = [room for room in rooms if len(room) == max(map(len, rooms))]

    def arena(*doors):
        grid = grid_of(Layout(board, walls, doors))
        found = {cell: nearest_in_arena(grid, cell) for cell in CELLS}
        for cell, nearest in found.items():
            assert grid.squared(cell, nearest) == min(grid.squared(cell, each) for each in found.values())
        return set(found.values())

    assert arena() in largest
    smallest = min((room for room in rooms if len(room) > 1), key=len)
    start = min(smallest)
    (x1, y1), (x2, y2) = map(plain.centre, (start, doorless.steps_from(start)[0]))
    door = Door(((3 * x1 + x2) // 4, (3 * y1 + y2) // 4, x1, y1), open=False)
    assert arena(door) == smallest


def test_a_wall_that_runs_far_off_the_map_makes_no_room_there():
    grid = grid_of(Layout(Board("square", ("...",), "equal", "2d6"), ((300, 10, 9000, 100),)))
    assert nearest_in_arena(grid, (1, 1)) == (1, 1)


@each_map
@pytest.mark.parametrize("shape", ["sphere", "cone", "line", "cube"])
def test_an_area_holds_the_centres_in_its_shape_that_no_wall_hides(tiling, seed, shape):
    plain = Plain(tiling, seed, walls=2 * seed)
    for _ in range(25):
        (user, point), size = plain.chance.sample(CELLS, 2), plain.chance.randint(1, 6)
        origin = point if shape == "sphere" else user
        inside = [cell for cell in CELLS if plain.holds(shape, size, user, point, cell)]
        expected = [cell for cell in inside if plain.is_clear(origin, cell)]
        assert cells_in(plain.grid, shape, 150 * size, [user], point) == expected, (user, point, size)


@each_map
def test_an_emanation_spreads_from_every_cell_of_its_user(tiling, seed):
    plain = Plain(tiling, seed, walls=4)
    for span, size in product([1, 2, 3], [1, 2]):
        user, reached = plain.footprint((4, 3), span), set()
        for start in user:
            near = {start}
            for _ in range(size):
                near |= {onward for cell in near for onward in plain.grid.neighbours(cell)}
            reached |= {cell for cell in near if plain.is_clear(start, cell)}
        expected = [cell for cell in CELLS if cell in reached and cell not in user]
        assert cells_in(plain.grid, "emanation", 150 * size, user, (4, 3)) == expected


def test_one_who_is_aimed_at_and_not_reached_is_said_to_be_outside():
    fight = Encounter.create({"rules": "generic"})
    for line in (
        "map 12 3",
        "add Ana side pcs at 1,1",
        "add Near hp 9 at 2,1",
        "add Far hp 9 at 9,1",
        'power flames area "cone 15" damage 4',
        "give Ana flames",
        "start dice 20 2 1",
    ):
        fight.do(line)
    assert "Far is not caught" in protocol(fight)("cast flames at Far")["text"]
    assert fight.state.combatants["Near"].hp == 5
