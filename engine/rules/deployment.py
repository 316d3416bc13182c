"""Finding cells for those who were given none: each side together, and the sides apart."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ...events.vocabulary.base import Cell
from ..space.grid import CELL, Grid
from .movement import is_free_for, put
from .play import Play


def deploy(play: Play, names: Sequence[str], gap: int | None = None) -> None:
    """Puts these combatants near their side, or, for a side not yet on the map, at a post of its own.

    The first two posts are `gap` apart, as far as the map allows.
    """
    grid = play.grid
    assert grid is not None
    waiting = set(names)
    sides = list(play.table.cast.sides)
    anchors: dict[tuple[str, str], Cell] = {}
    # The secret go last, so that where the others stand says nothing about them.
    for name in sorted(names, key=lambda name: name in play.table.cast.secret):
        side = play.side(name)
        if (band := (side, play.table.cast.group_of[name])) not in anchors:
            friends = (play.cell(other) for other in _kin(play, name) if other not in waiting)
            anchors[band] = next(friends, None) or _post(play, grid, sides.index(side), waiting, gap)
        free = (cell for cell in _around(grid, anchors[band]) if is_free_for(play, name, cell))
        put(play, name, next(free, None) or play.refuse("map-full", name=name), "deployed")
        waiting.discard(name)


def _kin(play: Play, name: str) -> list[str]:
    """Its side, its own group first."""
    cast = play.table.cast
    return sorted(cast.sides[play.side(name)], key=lambda other: cast.group_of[other] != cast.group_of[name])


def _post(play: Play, grid: Grid, rank: int, waiting: set[str], gap: int | None) -> Cell:
    width, height = grid.width, grid.height
    apart = max(1, min(width - 1, gap // CELL) if gap else width - 3)
    west, middle = (width - apart + 1) // 2, (height + 1) // 2
    posts = [(west, middle), (west + apart, middle), ((width + 1) // 2, 1), ((width + 1) // 2, height)]
    posts += [(1, 1), (width, height), (width, 1), (1, height)]
    others = [cell for name, cell in play.table.positions.at.items() if name not in waiting]
    if not others or (gap and rank < 2):
        return posts[rank % len(posts)]
    return max(posts, key=lambda post: min(grid.distance(post, cell) for cell in others))


def _around(grid: Grid, centre: Cell) -> Iterator[Cell]:
    """Every cell, in rings from the centre. In each ring its own column comes first, to make a line."""
    x, y = centre
    for ring in range(max(grid.width, grid.height) + 1):
        span = sorted(range(-ring, ring + 1), key=abs)
        rows = ((x + dx, y + dy) for dx in span for dy in sorted({-ring, ring}))
        columns = ((x + dx, y + dy) for dy in span[:-2] for dx in (-ring, ring))
        yield from (cell for cell in chain(rows, columns) if cell in grid)
