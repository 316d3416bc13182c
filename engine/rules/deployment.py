"""Finding cells for those who were given none: each side together, and the sides apart."""

from collections.abc import Iterator, Sequence
from itertools import chain

from ...events.vocabulary.base import Cell
from ..space.grid import CELL, Grid
from .movement import is_free_for, put
from .play import Play
from .scene import Scene


def deploy(play: Play, names: Sequence[str], gap: int | None = None) -> None:
    """Puts these combatants near their side, or, for a side not yet on the map, at a post of its own.

    The first two posts are `gap` apart, as far as the map allows. The secret go last, and only they
    take any notice of the secret, so that where the others stand says nothing about them.
    """
    grid, combatants = play.grid, play.state.combatants
    assert grid is not None
    waiting = set(names)
    anchors: dict[tuple[str, str], Cell] = {}
    for name in sorted(names, key=lambda name: name in combatants.secret):
        band = (play.side(name), combatants.group_of[name])
        if band not in anchors:
            placed = [other for other in _known_to(play, name) if other not in waiting]
            anchors[band] = _beside_kin(play, name, placed) or _post(play, grid, name, placed, gap)
        free = (cell for cell in _around(grid, anchors[band]) if is_free_for(play, name, cell))
        put(play, name, next(free, None) or play.refuse("map-full", name=name), "deployed")
        waiting.discard(name)


def _known_to(scene: Scene, name: str) -> list[str]:
    """In the order they joined, and the secret last."""
    combatants = scene.state.combatants
    in_the_open = [other for other in combatants.side_of if other not in combatants.secret]
    hidden = [other for other in combatants.side_of if other in combatants.secret]
    return in_the_open + hidden if name in combatants.secret else in_the_open


def _beside_kin(scene: Scene, name: str, placed: Sequence[str]) -> Cell | None:
    """Where someone of its group stands, or else someone of its side."""
    group_of = scene.state.combatants.group_of
    friends = [other for other in placed if not scene.are_enemies(name, other)]
    kin = [other for other in friends if group_of[other] == group_of[name]] or friends
    return scene.cell(kin[0]) if kin else None


def _post(scene: Scene, grid: Grid, name: str, placed: Sequence[str], gap: int | None) -> Cell:
    """Its side's own post if it is the first, or if a gap is to be kept; else the furthest from everyone."""
    posts = _posts(grid, gap)
    sides = list(dict.fromkeys(map(scene.side, _known_to(scene, name))))
    rank = sides.index(scene.side(name))
    if not placed or (gap and rank < 2):
        return posts[rank % len(posts)]
    return max(posts, key=lambda post: min(grid.distance(post, scene.cell(other)) for other in placed))


def _posts(grid: Grid, gap: int | None) -> list[Cell]:
    """West and east, facing each other; north and south; and the corners."""
    width, height = grid.width, grid.height
    centre_x, centre_y = (width + 1) // 2, (height + 1) // 2
    apart = max(1, min(width - 1, gap // CELL) if gap else width - 3)
    west = (width - apart + 1) // 2
    facing = [(west, centre_y), (west + apart, centre_y), (centre_x, 1), (centre_x, height)]
    return [*facing, (1, 1), (width, height), (width, 1), (1, height)]


def _around(grid: Grid, centre: Cell) -> Iterator[Cell]:
    """Every cell, in rings from the centre. In each ring its own column comes first, to make a line."""
    x, y = centre
    for ring in range(max(grid.width, grid.height) + 1):
        span = sorted(range(-ring, ring + 1), key=abs)
        rows = ((x + dx, y + dy) for dx in span for dy in sorted({-ring, ring}))
        columns = ((x + dx, y + dy) for dy in span[:-2] for dx in (-ring, ring))
        yield from (cell for cell in chain(rows, columns) if cell in grid)
