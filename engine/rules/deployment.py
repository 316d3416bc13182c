"""Finding cells for those who were given none: each side together, and the sides apart."""

from collections.abc import Iterable, Sequence
from heapq import heappop, heappush

from ...events import Left, Moved, SheetChanged
from ...events.vocabulary.base import Cell
from .. import limits
from ..space.grid import CELL, Cells, Grid
from ..space.rooms import nearest_in_arena, outwards_from
from .movement import put
from .play import Play
from .scene import Scene
from .ways import is_free_for

_APART_ON_A_LINE = 6 * CELL  # where the fight has no opening distance


def deploy(play: Play, names: Sequence[str], gap: int | None = None) -> None:
    """Puts these combatants near their side, or, for a side not yet on the map, at a post of its own.

    The first two posts are `gap` apart, as far as the map allows. The secret go last, and only they
    take any notice of the secret, so that where the others stand says nothing about them.
    """
    grid, combatants = play.require_grid(), play.state.combatants
    waiting = set(names)
    anchors: dict[tuple[str, str], Cell] = {}
    searches: dict[tuple[Cell, int], _Vacancies] = {}
    for name in sorted(names, key=lambda name: name in combatants.secret):
        band = (play.side(name), combatants.group_of[name])
        if band not in anchors:
            placed = [other for other in _known_to(play, name) if other not in waiting]
            anchors[band] = _beside_kin(play, name, placed) or _post(play, grid, name, placed, gap)
        if (key := (anchors[band], play.span(name))) not in searches:
            searches[key] = _Vacancies(play, anchors[band])
        if name in play.state.positions.at:
            for search in searches.values():
                search.reopen(play.cells(name))
        before = len(play.events)
        put(play, name, searches[key].nearest_for(name), "deployed")
        if any(isinstance(event, Moved | Left | SheetChanged) for event in play.events[before + 1 :]):
            searches.clear()  # some rule may have made room
        waiting.discard(name)


def make_room(play: Play, names: Iterable[str]) -> None:
    """Those who have grown too large for where they stand go to the nearest place that holds them."""
    for name in names:
        if play.span(name) > 1:
            step_aside(play, name)


def step_aside(play: Play, name: str) -> None:
    """To the nearest free place, unless its own is."""
    if not is_free_for(play, name, play.cell(name)):
        put(play, name, _Vacancies(play, play.cell(name)).nearest_for(name), "placed")


class _Vacancies:
    """The free places around a cell, for those of one size. It does not look twice at a place that is not."""

    def __init__(self, scene: Scene, anchor: Cell) -> None:
        self._scene, self._grid = scene, scene.require_grid()
        self._unseen = outwards_from(self._grid, anchor)
        self._ranks: dict[Cell, int] = {}  # of those seen
        self._hopeful: list[tuple[int, Cell]] = []  # a heap of those that may be free

    def nearest_for(self, name: str) -> Cell:
        while self._hopeful:
            if is_free_for(self._scene, name, cell := self._hopeful[0][1]):
                return cell
            heappop(self._hopeful)
        for cell in self._unseen:
            rank = self._ranks.setdefault(cell, len(self._ranks))
            if is_free_for(self._scene, name, cell):
                heappush(self._hopeful, (rank, cell))
                return cell
        return self._scene.refuse("map-full", name=name)

    def reopen(self, left: Cells) -> None:
        """Someone is leaving these cells."""
        may_be_wide = self._scene.state.combatants.spans
        places = {at for cell in left for at in self._grid.within_span(cell)} if may_be_wide else set(left)
        for at in places & self._ranks.keys():
            heappush(self._hopeful, (self._ranks[at], at))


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
    if grid.is_shared:
        apart = round((gap or scene.state.setting.distance or _APART_ON_A_LINE) / CELL)
        return min(max((scene.cell(other)[0] + apart for other in placed), default=1), limits.TRACK_END), 1
    posts = _posts(grid, gap)
    sides = list(dict.fromkeys(map(scene.side, _known_to(scene, name))))
    rank = sides.index(scene.side(name))
    if not placed or (gap and rank < 2):
        return nearest_in_arena(grid, posts[rank % len(posts)])
    posts = [nearest_in_arena(grid, post) for post in posts]
    return max(posts, key=lambda post: min(grid.distance(post, scene.cell(other)) for other in placed))


def _posts(grid: Grid, gap: int | None) -> list[Cell]:
    """West and east, facing each other; north and south; and the corners."""
    width, height = grid.width, grid.height
    centre_x, centre_y = (width + 1) // 2, (height + 1) // 2
    apart = max(1, min(width - 1, gap // CELL) if gap else width - 3)
    west = (width - apart + 1) // 2
    facing = [(west, centre_y), (west + apart, centre_y), (centre_x, 1), (centre_x, height)]
    return [*facing, (1, 1), (width, height), (width, 1), (1, height)]
