"""Distances, lines, corners, directions and cheapest paths, each against a plainer way to the same answer."""

import math
import random
from itertools import combinations, pairwise, product

import pytest

from asalto.engine.space.grid import CELL
from asalto.engine.space.paths import OPEN_GROUND, MovementCosts, Search, measure
from asalto.engine.space.tilings import grid_of
from asalto.events import Board, Layout

KINDS = [("square", "alternating"), ("square", "equal"), ("hex", "equal")]
each_kind = pytest.mark.parametrize("kind", KINDS, ids="-".join)


def grid(kind, rows=("." * 8,) * 7):
    return grid_of(Layout(Board(grid=kind[0], rows=tuple(rows), diagonals=kind[1], fall="2d6")))


def cells(of):
    return list(product(range(1, of.width + 1), range(1, of.height + 1)))


def centre(kind, cell):
    x, y = cell
    return (x + (0.5 if y % 2 == 0 else 0), y * math.sqrt(3) / 2) if kind[0] == "hex" else (x, y)


def naive_costs(kind, field, start, costs):
    """The least cost to every cell, by relaxing every step until nothing improves."""
    best, waiting = {(start, 0): 0}, [(start, 0)]
    while waiting:
        here, diagonals = stop = waiting.pop(0)
        for cell in field.neighbours(here):
            is_diagonal = kind[0] == "square" and cell[0] != here[0] and cell[1] != here[1]
            beside = (field.ground((here[0], cell[1])), field.ground((cell[0], here[1])))
            if field.ground(cell) in "#o" or costs.is_blocked(here, cell) or (is_diagonal and "#" in beside):
                continue
            counted = is_diagonal and kind[1] == "alternating"
            step = CELL * (2 if counted and diagonals else 1) * (2 if costs.is_difficult(cell) else 1)
            onward = (cell, (diagonals + counted) % 2)
            if best[stop] + step < best.get(onward, math.inf):
                best[onward] = best[stop] + step
                waiting.append(onward)
    return {cell: min(best.get((cell, odd), math.inf) for odd in (0, 1)) for cell, _ in best}


@each_kind
def test_the_cheapest_path_costs_what_a_naive_search_finds(kind):
    for seed in range(10):
        chance = random.Random(seed)
        field = grid(kind, ["".join(chance.choices(".~#o", (12, 4, 2, 1), k=9)) for _ in range(8)])
        start, *enemies = chance.sample(cells(field), 4)
        costs = MovementCosts(
            lambda _, cell, enemies=enemies: cell in enemies,
            lambda cell, field=field: field.ground(cell) == "~",
        )
        least = naive_costs(kind, field, start, costs)
        for goal in cells(field):
            search = Search(field, start, costs, goal)
            way = next((search.way_to(lead) for lead in search if lead.cell == goal), None)
            assert (way and way.cost) == least.get(goal), (seed, start, goal)
            if way:
                assert all(b in field.neighbours(a) for a, b in pairwise((start, *way.path)))
                assert (start, *way.path)[-1] == goal


@each_kind
def test_on_open_ground_a_distance_is_the_shortest_walk(kind):
    field = grid(kind)
    for start in [(1, 1), (4, 4), (8, 3)]:
        costs = naive_costs(kind, field, start, OPEN_GROUND)
        assert {cell: field.distance(start, cell) for cell in cells(field)} == costs


@each_kind
def test_a_line_is_a_shortest_walk_and_the_same_from_either_end(kind):
    field = grid(kind)
    for start, end in combinations(cells(field), 2):
        line = [start, *field.line(start, end)]
        assert line[::-1] == [end, *field.line(end, start)]
        assert all(b in field.neighbours(a) for a, b in pairwise(line)), line
        assert measure(field, start, line[1:]).length == field.distance(start, end)


@each_kind
def test_a_line_keeps_within_half_a_cell_of_the_line_between_the_centres(kind):
    field = grid(kind)
    for start, end in combinations(cells(field), 2):
        (x0, y0), (x1, y1) = centre(kind, start), centre(kind, end)
        for x, y in (centre(kind, cell) for cell in field.line(start, end)):
            off = abs((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / math.hypot(x1 - x0, y1 - y0)
            assert off <= 0.5 + 1e-9, (start, end)


@each_kind
def test_a_ray_goes_on_past_its_line_without_a_gap(kind):
    field = grid(kind)
    for start, through in product([(1, 1), (4, 4), (8, 6)], cells(field)):
        line, ray = field.line(start, through), list(field.ray(start, through))
        assert ray[: len(line)] == line
        assert all(b in field.neighbours(a) for a, b in pairwise([start, *ray]))


@each_kind
def test_a_wall_stops_a_line_both_ways_and_a_drop_does_not(kind):
    field = grid(kind, ["..#..", ".....", "..o.."])
    assert not field.line_of_effect((1, 1), (5, 1))
    assert not field.line_of_effect((5, 1), (1, 1))
    assert field.line_of_effect((1, 3), (5, 3))


@pytest.mark.parametrize(
    ("kind", "sizes"), list(zip(KINDS, ([9, 21, 37], [9, 25, 49], [7, 19, 37]), strict=True))
)
def test_how_many_cells_a_radius_holds(kind, sizes):
    field = grid(kind)
    within = [sum(field.distance((4, 4), cell) <= n * CELL for cell in cells(field)) for n in (1, 2, 3)]
    assert within == sizes


def bearing(kind, start, end):
    """Degrees clockwise from straight up."""
    (x0, y0), (x1, y1) = centre(kind, start), end
    return round(math.degrees(math.atan2(x1 - x0, y0 - y1))) % 360


@pytest.mark.parametrize("cell", [(4, 3), (4, 4)])
@pytest.mark.parametrize(
    ("kind", "bearings"), [(KINDS[0], range(0, 360, 45)), (KINDS[2], range(30, 360, 60))]
)
def test_directions_go_clockwise_from_the_top(kind, bearings, cell):
    field = grid(kind)
    around = field.neighbours(cell)
    assert [bearing(kind, cell, centre(kind, near)) for near in around] == list(bearings)
    assert [field.bearings([cell], near) for near in around] == [{place} for place in range(len(around))]


@pytest.mark.parametrize("cell", [(4, 3), (4, 4)])
@pytest.mark.parametrize(
    ("kind", "count", "bearings"), [(KINDS[0], 4, [315, 45, 135, 225]), (KINDS[2], 3, range(0, 360, 60))]
)
def test_corners_go_clockwise_from_the_top_left_or_the_top(kind, count, bearings, cell):
    field = grid(kind)
    for corner, expected in enumerate(bearings, start=1):
        touching = field.touching(cell, corner)
        assert len(set(touching)) == count
        assert all(field.distance(a, b) == CELL for a, b in combinations(touching, 2))
        point = [sum(axis) / count for axis in zip(*(centre(kind, each) for each in touching), strict=True)]
        assert bearing(kind, cell, point) == expected
