"""Powers: their figures, and who has them."""

from attrs import Factory, define

from ...events import Joined, Left, Power, PowerDefined, PowerGained, PowerLost
from . import folds


@define
class Powers:
    defined: dict[str, Power] = Factory(dict)
    of: dict[str, tuple[str, ...]] = Factory(dict)

    @folds(PowerDefined)
    def _defined(self, event: PowerDefined) -> None:
        self.defined[event.power.name] = event.power

    @folds(Joined)
    def _joined(self, event: Joined) -> None:
        if event.entrant.powers:
            self.of[event.entrant.name] = event.entrant.powers

    @folds(PowerGained)
    def _gained(self, event: PowerGained) -> None:
        self.of[event.target] = (*self.of.get(event.target, ()), event.power)

    @folds(PowerLost)
    def _lost(self, event: PowerLost) -> None:
        self.of[event.target] = tuple([power for power in self.of[event.target] if power != event.power])

    @folds(Left)
    def _left(self, event: Left) -> None:
        self.of.pop(event.target, None)
