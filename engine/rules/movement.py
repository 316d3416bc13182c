"""Moving combatants and pushing them, with a map or without."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from ...events import Moved
from ...events.vocabulary.base import Cell
from ..space.grid import CELL
from ..space.paths import OPEN_GROUND, MeasuredPath, measure
from .checks import Check
from .conditions import DOWN
from .health import hurt
from .moments import AfterMove, LeavingCell
from .play import Play
from .rolling import roll_dice
from .scene import Scene
from .ways import line_away, line_through, owes_long_step

PUSHED, FALL = "pushed", "fall"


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
    put_all(play, {name: cell}, manner)


def put_all(play: Play, cells: Mapping[str, Cell], manner: str) -> None:
    """No rule sees some of them moved and others not."""
    starts = {name: play.state.positions.at.get(name) for name in cells}
    for name, cell in cells.items():
        play.emit(Moved(name, manner, cell))
    for name, start in starts.items():
        play.changed(name, start)


def take_along(play: Play, leader: AfterMove, cells: Mapping[str, Cell], manner: str) -> None:
    """Puts others where a move has brought them. They provoke nothing, but have come the same way."""
    grid, move = play.require_grid(), leader.move
    assert move.to is not None
    starts = {name: play.cell(name) for name in cells}
    put_all(play, cells, manner)
    for name, cell in cells.items():
        path = tuple(grid.shifted(cell, move.to, step) for step in move.path)
        play.announce(AfterMove(name, Moved(name, manner, cell, move.length, path), starts[name]))


class Shove(NamedTuple):
    path: tuple[Cell, ...]
    drop: Cell | None  # the drop just past the path, if that is what stopped it


def shove(scene: Scene, name: str, line: Iterable[Cell], limit: int) -> Shove:
    """How far someone can be pushed along a line: up to the limit, and short of walls, others and drops."""
    grid = scene.require_grid()
    start, span = scene.cell(name), scene.span(name)
    sharers = set(scene.others_at(name, start))  # such as its rider
    path: list[Cell] = []
    for cell in line:
        is_empty = sharers.issuperset(scene.others_at(name, cell))
        is_clear = is_empty and grid.can_pass(path[-1] if path else start, cell, span)
        if not is_clear or grid.distance(start, cell) > limit:
            break
        if grid.is_over_drop(cell, span):
            return Shove(tuple(path), cell)
        path.append(cell)
    return Shove(tuple(path), None)


def push(play: Play, name: str, away_from: str, length: int) -> None:
    """Straight away, and over a drop if there is one."""
    if play.grid is None:
        move(play, name, PUSHED, length=length)
    else:
        _force(play, name, line_away(play, name, away_from), length, away_from)


def pull(play: Play, name: str, towards: str, length: int) -> None:
    if play.grid is None:
        move(play, name, PUSHED, length=length)
    else:
        gap = max(0, play.distance(name, towards) - CELL)
        _force(play, name, line_through(play, name, towards) if gap else (), min(length, gap), towards)


def _force(play: Play, name: str, line: Iterable[Cell], length: int, source: str) -> None:
    path, drop = shove(play, name, line, length)
    move(play, name, PUSHED, (*path, drop) if drop else path)
    if drop:
        take_fall(play, name, source)


def trail(scene: Scene, name: str, at: Cell, other: str, pushed: Sequence[Cell]) -> list[Cell]:
    """The way by which one `at` a cell follows another, who is about to be pushed along that path."""
    grid = scene.require_grid()
    own, theirs = grid.nearest(scene.cells(name, at), scene.cells(other))
    stood, span = scene.cell(other), scene.span(name)
    vacated = [grid.shifted(theirs, stood, cell) for cell in (stood, *pushed)[:-1]]
    steps = pairwise([at, *(grid.shifted(at, own, cell) for cell in vacated if cell != own)])
    is_clear = span == scene.span(other) == 1  # in the other's very steps, it meets no wall
    return [cell for _, cell in takewhile(lambda step: is_clear or grid.can_pass(*step, span), steps)]


def take_fall(play: Play, name: str, source: str | None) -> None:
    """The map's damage for a drop, which armour does not lessen."""
    hurt(play, name, roll_dice(play, play.require_grid().board.fall, Check(name, FALL)), FALL, source)
