"""Those whom an area catches on a map."""

from collections.abc import Sequence

from ...events import AreaCovered
from ...events.vocabulary.base import Cell
from ..space.areas import AT_A_POINT, cells_in, cells_within
from .play import Play
from .scene import Scene


def blast(play: Play, source: str | None, radius: int, *centres: Cell) -> list[str]:
    """Everyone so near one of these cells, as the map measures, and not behind a wall."""
    return _cover(play, source, cells_within(play.require_grid(), radius, centres))


def shaped(play: Play, name: str, shape: str, size: int, point: Cell) -> list[str]:
    """Only an area at a point can catch its own user."""
    caught = _cover(play, name, cells_in(play.require_grid(), shape, size, play.cells(name), point))
    return [other for other in caught if other != name or shape in AT_A_POINT]


def inside(scene: Scene, user: Sequence[Cell], shape: str, size: int, point: Cell) -> set[Cell]:
    """The cells of the same area, from those of its user, for a rule that only looks."""
    return set(cells_in(scene.require_grid(), shape, size, user, point))


def _cover(play: Play, source: str | None, cells: Sequence[Cell]) -> list[str]:
    """Each once, in the order they joined."""
    if play.state.setting.core > 1:  # a line of release 1.0 has to come out as it did
        play.emit(AreaCovered(source, tuple(cells)))
    covered = set(cells)
    return [name for name in play.state.combatants.side_of if not covered.isdisjoint(play.cells(name))]
