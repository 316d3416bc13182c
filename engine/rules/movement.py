"""Distances between combatants, and moving them, with a map or without."""

from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple

from ...events import Action, Moved
from ...events.text import Message
from ...events.vocabulary.base import Cell
from ..space.grid import DROP, WALL, Grid
from ..space.paths import OPEN_GROUND, MeasuredPath, MovementCosts, can_step, cheapest, measure
from .checks import Check
from .conditions import DOWN, MOUNTED
from .health import hurt
from .moments import AfterMove, LeavingCell
from .play import Play
from .rolling import roll_dice
from .scene import Scene, spell_cell


def distance_to(scene: Scene, name: str, target: str, action: Action | None = None) -> int:
    """Without a map everyone is at hand, unless the line gives a `range`."""
    return (action.range or 0) if action and not scene.grid else scene.distance(name, target)


def require_within(
    play: Play, name: str, target: str, distance: int, limit: int, rule: Message | None = None
) -> None:
    """`target` is a name, or a cell as it is spelled. A game's own refusal may quote the `rule`."""
    if distance > limit and not play.forced:
        figures = {"distance": play.length(distance), "limit": play.length(limit)}
        play.refuse("out-of-range", name=name, target=target, rule=rule, **figures)


def require_line_of_effect(scene: Scene, name: str, cell: Cell) -> None:
    if scene.grid and not scene.grid.line_of_effect(scene.cell(name), cell):
        scene.refuse("wall-between", name=name, target=next(iter(scene.occupants(cell)), spell_cell(cell)))


def reach_for(
    play: Play, name: str, target: str, limit: int, action: Action | None = None, rule: Message | None = None
) -> int:
    """The distance to another combatant, who must be within the limit and not behind a wall."""
    if name == target:
        play.refuse("own-target", name=name)
    distance = distance_to(play, name, target, action)
    require_within(play, name, target, distance, limit, rule)
    if play.grid:
        require_line_of_effect(play, name, play.cell(target))
    return distance


def is_free_for(scene: Scene, name: str, cell: Cell) -> bool:
    assert scene.grid is not None
    return scene.grid.is_standable(cell) and scene.occupants(cell) in ((), (name,))


def require_free(scene: Scene, name: str, cell: Cell, along: Sequence[str] = ()) -> None:
    assert scene.grid is not None
    if not scene.grid.is_standable(cell):
        scene.refuse("cannot-stand-there", cell=spell_cell(cell))
    if others := [other for other in scene.occupants(cell) if other != name and other not in along]:
        scene.refuse("cell-taken", cell=spell_cell(cell), name=others[0])


def costs_for(
    scene: Scene, name: str, *, always_double: bool = False, passes: Callable[[str], bool] | None = None
) -> MovementCosts:
    """Allies and those who are down let a mover through, and so does any enemy that it `passes`."""
    grid, mounted = scene.grid, scene.has(name, MOUNTED)
    assert grid is not None

    def blocks(other: str) -> bool:
        return scene.are_enemies(name, other) and not (scene.has(other, DOWN) or (passes and passes(other)))

    def is_blocked(cell: Cell) -> bool:
        return any(map(blocks, scene.occupants(cell)))

    def costs_double(cell: Cell) -> bool:
        return always_double or grid.is_difficult(cell, mounted)

    return MovementCosts(is_blocked, costs_double, owes_long_step(scene, name))


def owes_long_step(scene: Scene, name: str) -> bool:
    """Alternating diagonals are counted over the whole turn."""
    board, steps = scene.state.positions.board, scene.state.positions.diagonals.get(name, 0)
    return board is not None and (board.grid, board.diagonals) == ("square", "alternating") and steps % 2 == 1


def way_to(
    scene: Scene, name: str, cell: Cell, costs: MovementCosts, along: Sequence[str] = ()
) -> MeasuredPath:
    """The cheapest way to a free cell. Those who come `along` keep their places, and need room too."""
    grid, start = scene.grid, scene.cell(name)
    assert grid is not None

    def cells_of_others(at: Cell) -> list[Cell]:
        return [grid.shifted(scene.cell(other), start, at) for other in along]

    def is_blocked(at: Cell) -> bool:
        return any(
            costs.is_blocked(each) or not grid.is_standable(each) for each in (at, *cells_of_others(at))
        )

    require_elsewhere(scene, name, cell, along)
    for end in cells_of_others(cell):
        require_free(scene, name, end, along)
    way = cheapest(grid, start, cell, costs._replace(is_blocked=is_blocked) if along else costs)
    return way or scene.refuse("no-way", name=name, cell=spell_cell(cell))


def straight_way_to(scene: Scene, name: str, cell: Cell, costs: MovementCosts) -> MeasuredPath:
    assert scene.grid is not None
    require_elsewhere(scene, name, cell)
    return straight_way(scene, name, scene.grid.line(scene.cell(name), cell), costs)


def straight_way(scene: Scene, name: str, path: Sequence[Cell], costs: MovementCosts) -> MeasuredPath:
    """These very cells, with nothing in the way."""
    assert scene.grid is not None
    for here, cell in pairwise([scene.cell(name), *path]):
        if not can_step(scene.grid, here, cell, costs):
            scene.refuse("way-blocked", name=name, cell=spell_cell(cell))
    return measure(scene.grid, scene.cell(name), path, costs)


def require_elsewhere(scene: Scene, name: str, cell: Cell, along: Sequence[str] = ()) -> None:
    if cell == scene.cell(name):
        scene.refuse("already-there", name=name, cell=spell_cell(cell))
    require_free(scene, name, cell, along)


def to_last_free(scene: Scene, name: str, path: Sequence[Cell]) -> tuple[Cell, ...]:
    """The path, cut back to the last cell on it where one could stop."""
    stops = list(path)
    while stops and not is_free_for(scene, name, stops[-1]):
        stops.pop()
    return tuple(stops)


def move(play: Play, name: str, manner: str, path: Sequence[Cell] = (), length: int | None = None) -> bool:
    """Along a path, cell by cell; or, without one, by a length. Returns False if it was stopped on the way.

    A move is one event, unless a rule acts as it leaves a cell: then it stands in that cell meanwhile.
    """
    grid, start = play.grid, play.state.positions.at.get(name)
    if not (path and grid and start):
        if length is not None:
            _go(play, name, manner, (), length)
        return True
    entered = covered = 0
    costs = OPEN_GROUND._replace(owes_long_step=length is not None and owes_long_step(play, name))
    for place, (here, onward) in enumerate(pairwise([start, *path])):
        if not play.is_heard(leaving := LeavingCell(name, manner, here, onward)):
            continue
        if place > entered:
            so_far = measure(grid, start, path[:place], costs).length
            _go(play, name, manner, path[entered:place], so_far - covered)
            entered, covered = place, so_far
        if _is_stopped(play, leaving):
            return False
    whole = measure(grid, start, path).length if length is None else length
    _go(play, name, manner, path[entered:], whole - covered)
    return True


def move_together(play: Play, name: str, along: Sequence[str], manner: str, way: MeasuredPath) -> None:
    """The others go by the same offset, as far as the first of them gets."""
    grid, start = play.grid, play.state.positions.at.get(name)
    path = way.path
    if not move(play, name, manner, path, way.length):
        path = path[: path.index(play.cell(name)) + 1] if play.cell(name) in path else ()
    for other in along:
        if not (grid and start and way.path):
            move(play, other, manner, length=way.length)
        elif path:
            own = [grid.shifted(play.cell(other), start, cell) for cell in path]
            move(play, other, manner, own, way.length if path == way.path else None)


def _is_stopped(play: Play, leaving: LeavingCell) -> bool:
    """By a rule that says so, or that fells the mover or puts it elsewhere."""
    name = leaving.subject
    was_down = play.has(name, DOWN)
    play.announce(leaving)
    is_felled = play.has(name, DOWN) and not was_down
    return leaving.stopped or is_felled or play.state.positions.at.get(name) != leaving.start


def _go(play: Play, name: str, manner: str, path: Sequence[Cell], length: int) -> None:
    start = play.state.positions.at.get(name)
    moved = Moved(name, manner, path[-1] if path else start, length, tuple(path))
    play.emit(moved)
    play.announce(AfterMove(name, moved, start))
    play.changed(name, start)


def put(play: Play, name: str, cell: Cell, manner: str) -> None:
    """Sets someone down elsewhere, which is not moving."""
    start = play.state.positions.at.get(name)
    play.emit(Moved(name, manner, cell))
    play.changed(name, start)


class Shove(NamedTuple):
    path: tuple[Cell, ...]
    drop: Cell | None  # the drop just past the path, if that is what stopped it


def shove(scene: Scene, grid: Grid, start: Cell, cells: Iterable[Cell], limit: int) -> Shove:
    """How far someone can be pushed along a line: up to the limit, and short of walls, others and drops."""
    path: list[Cell] = []
    for cell in cells:
        blocked = grid.ground(cell) == WALL or grid.cuts_corner(path[-1] if path else start, cell)
        if blocked or scene.occupants(cell) or grid.distance(start, cell) > limit:
            break
        if grid.ground(cell) == DROP:
            return Shove(tuple(path), cell)
        path.append(cell)
    return Shove(tuple(path), None)


def away_from(grid: Grid, origin: Cell, cell: Cell) -> list[Cell]:
    """The line from `origin` as it goes on past `cell`."""
    return list(grid.ray(origin, cell))[len(grid.line(origin, cell)) :]


def take_fall(play: Play, name: str, source: str | None) -> None:
    """The map's damage for a drop, which armour does not lessen."""
    assert play.grid is not None
    hurt(play, name, roll_dice(play, play.grid.board.fall, Check(name, "fall")), "fall", source)
