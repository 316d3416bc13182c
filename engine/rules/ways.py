"""Where a combatant can stand and step, and the straight ways across the map."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from ...events.vocabulary.base import Cell
from ..space.paths import OPEN_GROUND, MeasuredPath, MovementCosts, can_step, measure
from .conditions import DOWN, MOUNTED
from .scene import Scene, spell_cell


def is_free_for(scene: Scene, name: str, cell: Cell) -> bool:
    return scene.require_grid().is_standable(cell, scene.span(name)) and not scene.others_at(name, cell)


def require_free(scene: Scene, name: str, cell: Cell, along: Sequence[str] = ()) -> None:
    grid = scene.require_grid()
    if not grid.is_standable(cell):
        scene.refuse("cannot-stand-there", cell=spell_cell(cell))
    if not grid.is_standable(cell, span := scene.span(name)):
        scene.refuse("does-not-fit", name=name, cell=spell_cell(cell), span=span)
    if others := [other for other in scene.others_at(name, cell) if other not in along]:
        scene.refuse("cell-taken", cell=spell_cell(cell), name=others[0])


def require_elsewhere(scene: Scene, name: str, cell: Cell, along: Sequence[str] = ()) -> None:
    if cell == scene.cell(name):
        scene.refuse("already-there", name=name, cell=spell_cell(cell))
    require_free(scene, name, cell, along)


def to_last_free(scene: Scene, name: str, path: Iterable[Cell]) -> tuple[Cell, ...]:
    """The path, cut back to the last cell on it where one could stop."""
    stops = list(path)
    while stops and not is_free_for(scene, name, stops[-1]):
        stops.pop()
    return tuple(stops)


def costs_for(
    scene: Scene, name: str, *, always_double: bool = False, passes: Callable[[str], bool] | None = None
) -> MovementCosts:
    """Allies and those who are down let a mover through, and so does any enemy that it `passes`."""

    def blocks(other: str) -> bool:
        return scene.are_enemies(name, other) and not (scene.has(other, DOWN) or (passes and passes(other)))

    def is_blocked(_: Cell, at: Cell) -> bool:
        return any(map(blocks, scene.others_at(name, at)))

    owes = owes_long_step(scene, name)
    return MovementCosts(is_blocked, difficulty_for(scene, name), owes, scene.span(name), always_double)


def difficulty_for(scene: Scene, name: str) -> Callable[[Cell], bool]:
    """Whether it would stand on difficult ground at a cell, with any part of its footprint."""
    grid = scene.grid
    if not (grid and grid.has_difficult_ground):
        return OPEN_GROUND.is_difficult
    mounted, span = scene.has(name, MOUNTED), scene.span(name)
    return lambda at: any(grid.is_difficult(cell, mounted) for cell in grid.footprint(at, span))


def owes_long_step(scene: Scene, name: str) -> bool:
    """Alternating diagonals are counted over the whole turn."""
    board, steps = scene.state.terrain.board, scene.state.positions.diagonals.get(name, 0)
    return board is not None and (board.grid, board.diagonals) == ("square", "alternating") and steps % 2 == 1


def straight_way(scene: Scene, name: str, path: Sequence[Cell], costs: MovementCosts) -> MeasuredPath:
    """These very cells, with nothing in the way."""
    grid = scene.require_grid()
    for here, cell in pairwise([scene.cell(name), *path]):
        if not can_step(grid, here, cell, costs):
            scene.refuse("way-blocked", name=name, cell=spell_cell(cell))
    return measure(grid, scene.cell(name), path, costs)


def line_through(scene: Scene, name: str, other: str) -> Iterator[Cell]:
    """Where one would stand, step by step, going straight at another and on past it."""
    grid = scene.require_grid()
    own, theirs = grid.nearest(scene.cells(name), scene.cells(other))
    return (grid.shifted(scene.cell(name), own, cell) for cell in grid.ray(own, theirs))


def line_away(scene: Scene, name: str, other: str) -> Iterator[Cell]:
    """The same, going straight away from it. From a shared place on a line, to its own side's end."""
    grid = scene.require_grid()
    own, theirs = grid.nearest(scene.cells(name), scene.cells(other))
    if own == theirs and grid.is_shared:
        is_first = scene.side(name) == next(iter(scene.state.combatants.sides))
        theirs = grid.neighbours(own)[not is_first]
    return (grid.shifted(scene.cell(name), own, cell) for cell in grid.beyond(theirs, own))
