"""The map, and who stands where."""

from attrs import Factory, define

from ...events import Board, Joined, Left, MapLaid, Moved
from ...events.vocabulary.base import Cell
from . import folds


@define
class Positions:
    board: Board | None = None
    at: dict[str, Cell] = Factory(dict)
    occupants: dict[Cell, tuple[str, ...]] = Factory(dict)  # in the order they came
    deployed: set[str] = Factory(set)  # those who still stand where the engine put them

    @folds(MapLaid)
    def _map_laid(self, event: MapLaid) -> None:
        self.board = event.board

    @folds(Joined)
    def _joined(self, event: Joined) -> None:
        self._put(event.entrant.name, event.entrant.at)

    @folds(Moved)
    def _moved(self, event: Moved) -> None:
        self._put(event.target, event.to)
        if event.manner == "deployed":
            self.deployed.add(event.target)

    @folds(Left)
    def _left(self, event: Left) -> None:
        self._put(event.target, None)

    def _put(self, name: str, cell: Cell | None) -> None:
        self.deployed.discard(name)
        if before := self.at.pop(name, None):
            there = self.occupants.pop(before)
            if len(there) > 1:
                self.occupants[before] = tuple([other for other in there if other != name])
        if cell:
            self.at[name] = cell
            self.occupants[cell] = (*self.occupants.get(cell, ()), name)
