"""The walls and doors between cells, as characters."""

from ...engine.rules import Grid, Scene, spell_cell
from ...events.text import say
from ...events.vocabulary.base import Cell
from ..texts import TEXT
from .doorways import crossings_of
from .marks import TOKEN_WIDTH
from .spans import Line, Span

_NOTHING = Span(" ")
_OPEN, _CLOSED = Span("/", "door"), Span("+", "door")
_JOINTS = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by their arms: 1 up, 2 right, 4 down, 8 left


class Barriers:
    def __init__(self, grid: Grid) -> None:
        self._grid = grid
        self._doors = {
            frozenset((crossing.cell, crossing.beyond)): _OPEN if door.open else _CLOSED
            for door, crossings in crossings_of(grid).items()
            for crossing in crossings
        }

    def west_of(self, x: int, y: int) -> Span:
        return self._between((x - 1, y), (x, y), "│")

    def above(self, columns: range, y: int) -> list[Line]:
        """The edges over a row of squares, if anything lies along them."""
        corners = range(columns.start, columns.stop + 1)
        edges = {x: self._between((x, y - 1), (x, y), "─") for x in columns}
        if set(edges.values()) == {_NOTHING} and not any(self._door_at_corner(x, y) for x in corners):
            return []
        line: Line = []
        for x in corners:
            edge = edges.get(x, _NOTHING)
            arms = (self.west_of(x, y - 1), edge, self.west_of(x, y), edges.get(x - 1, _NOTHING))
            joint = Span(_JOINTS[sum(1 << place for place, arm in enumerate(arms) if arm != _NOTHING)])
            line += [self._door_at_corner(x, y) or joint, Span(edge.text * TOKEN_WIDTH, edge.role)]
        return [line[:-1]]

    def _door_at_corner(self, x: int, y: int) -> Span | None:
        """At a cell's top left one."""
        return self._door((x - 1, y - 1), (x, y)) or self._door((x, y - 1), (x - 1, y))

    def _door(self, one: Cell, other: Cell) -> Span | None:
        return self._doors.get(frozenset((one, other)))

    def _between(self, one: Cell, other: Cell, wall: str) -> Span:
        return self._door(one, other) or (Span(wall) if self._grid.is_parted(one, other) else _NOTHING)


def door_notes(scene: Scene, columns: range, rows: range, language: str) -> list[str]:
    """The doors in view, as a line names them."""
    listed: dict[str, list[str]] = {"closed-doors": [], "open-doors": []}
    for door, crossings in crossings_of(scene.require_grid()).items():
        if seen := next(
            (each for each in crossings if each.cell[0] in columns and each.cell[1] in rows), None
        ):
            name = f"{spell_cell(seen.cell)} {say(scene.word(seen.side), language)}"
            listed["open-doors" if door.open else "closed-doors"].append(name)
    return [
        TEXT(f"screen.{key}", doors="; ".join(doors)).say(language) for key, doors in listed.items() if doors
    ]
