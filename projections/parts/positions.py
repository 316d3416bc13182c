"""Who stands where."""

from itertools import pairwise

from attrs import Factory, define

from ...events import Joined, Left, MapLaid, MapRemoved, Moved, TurnEnded, TurnStarted
from ...events.vocabulary.base import Cell
from . import folds

_NOT_ITS_OWN_STEPS = ("pushed", "carried", "follow")


@define
class Positions:
    at: dict[str, Cell] = Factory(dict)
    occupants: dict[Cell, tuple[str, ...]] = Factory(dict)  # in the order they came
    deployed: set[str] = Factory(set)  # those who still stand where the engine put them
    diagonals: dict[str, int] = Factory(dict)  # the diagonal steps taken so far in each open turn

    @folds(MapLaid, MapRemoved)
    def _map_gone(self, event: MapLaid | MapRemoved) -> None:
        self.at, self.occupants, self.deployed = {}, {}, set()

    @folds(Joined)
    def _joined(self, event: Joined) -> None:
        self._put(event.entrant.name, event.entrant.at)

    @folds(Moved)
    def _moved(self, event: Moved) -> None:
        name = event.target
        if (
            event.path
            and name in self.diagonals
            and name in self.at
            and event.manner not in _NOT_ITS_OWN_STEPS
        ):
            steps = pairwise([self.at[name], *event.path])
            self.diagonals[name] += sum(here[0] != there[0] and here[1] != there[1] for here, there in steps)
        self._put(name, event.to)
        if event.manner == "deployed":
            self.deployed.add(event.target)

    @folds(Left)
    def _left(self, event: Left) -> None:
        self._put(event.target, None)
        self.diagonals.pop(event.target, None)

    @folds(TurnStarted)
    def _turn_started(self, event: TurnStarted) -> None:
        self.diagonals[event.actor] = 0

    @folds(TurnEnded)
    def _turn_ended(self, event: TurnEnded) -> None:
        self.diagonals.pop(event.actor, None)

    def _put(self, name: str, cell: Cell | None) -> None:
        self.deployed.discard(name)
        if before := self.at.pop(name, None):
            there = self.occupants.pop(before)
            if len(there) > 1:
                self.occupants[before] = tuple([other for other in there if other != name])
        if cell:
            self.at[name] = cell
            self.occupants[cell] = (*self.occupants.get(cell, ()), name)
