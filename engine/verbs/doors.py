"""Opening and closing doors, and putting them in."""

from ...events import Action, Door, DoorsSet, WallsChanged
from ...events.vocabulary.base import Cell, Segment
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.scene import spell_cell
from ..rules.verbs import verb
from ..space.grid import Grid
from ..space.tilings import SquareGrid
from ..space.walls import cut, meet
from .maps import require_cells, require_room_for_all


@verb("door", f"CELL [{'|'.join(SquareGrid.compass)}] (open|closed)")
def door(play: Play, action: Action) -> None:
    assert action.cell is not None
    grid, cell, (*named, state) = require_cells(play), action.cell, action.words
    if named and named[0] not in grid.sides and not _is_door_there(grid, cell, named[0]):
        play.refuse("no-such-edge", edges=[play.word(side) for side in grid.sides])
    spans = _at_edge(play, grid, cell, named[0]) if named else _only_door(play, grid, cell)
    doors = [Door(span, open=state == "open") for span in spans]
    if all(each in grid.layout.doors for each in doors):
        play.refuse(f"door-already-{state}", cell=spell_cell(cell))
    play.emit(DoorsSet(tuple(doors)))
    require_room_for_all(play)


def _neighbour(grid: Grid, cell: Cell, side: str) -> Cell:
    return grid.neighbours(cell)[grid.compass.index(side)]


def _step(grid: Grid, cell: Cell, side: str) -> Segment:
    return *grid.centre(cell), *grid.centre(_neighbour(grid, cell, side))


def _doors_across(grid: Grid, cell: Cell, side: str) -> tuple[Segment, ...]:
    """A door need not lie on the grid. It is that of an edge if it stands in the way of a step over it."""
    step = _step(grid, cell, side)
    return tuple([door.span for door in grid.layout.doors if meet(door.span, step)])


def _is_door_there(grid: Grid, cell: Cell, side: str) -> bool:
    return side in grid.compass and bool(_doors_across(grid, cell, side))


def _only_door(play: Play, grid: Grid, cell: Cell) -> tuple[Segment, ...]:
    """Failing one at a side, one that is set across a corner."""
    for sides in (grid.sides, grid.compass):
        found = {spans: side for side in sides if (spans := _doors_across(grid, cell, side))}
        if len(found) > 1:
            play.refuse(
                "which-door", cell=spell_cell(cell), edges=[play.word(side) for side in found.values()]
            )
        if found:
            return next(iter(found))
    return play.refuse("no-door", cell=spell_cell(cell))


def _at_edge(play: Play, grid: Grid, cell: Cell, side: str) -> tuple[Segment, ...]:
    """The door that is there. A new one is cut out of any wall that stands in its way."""
    if spans := _doors_across(grid, cell, side):
        return spans
    step, edge = _step(grid, cell, side), grid.edge(cell, _neighbour(grid, cell, side))
    pieces = {wall: cut(wall, edge) for wall in grid.layout.walls if meet(wall, step)}
    if not pieces:
        return (edge,)
    play.emit(WallsChanged(tuple([piece for _, rest in pieces.values() for piece in rest]), tuple(pieces)))
    return tuple([span for span, _ in pieces.values()])


CONTENTS: Contents = (door,)
