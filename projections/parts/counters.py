"""What combatants count from turn to turn, such as luck or spell slots."""

from attrs import Factory, define

from ...events import CounterSet, Left
from . import folds


@define
class Counters:
    left: dict[str, dict[str, int]] = Factory(dict)
    full: dict[str, dict[str, int]] = Factory(dict)

    @folds(CounterSet)
    def _set(self, event: CounterSet) -> None:
        self.left[event.target] = self.left.get(event.target, {}) | {event.counter: event.left}
        self.full[event.target] = self.full.get(event.target, {}) | {event.counter: event.full}

    @folds(Left)
    def _left(self, event: Left) -> None:
        self.left.pop(event.target, None)
        self.full.pop(event.target, None)
