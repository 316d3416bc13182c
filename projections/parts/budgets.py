"""The open turns, and what is left of each."""

from attrs import Factory, define

from ...events import BudgetChanged, Left, TurnDelayed, TurnEnded, TurnStarted
from . import folds


@define
class Budgets:
    left: dict[str, dict[str, int]] = Factory(dict)

    @folds(TurnStarted)
    def _turn_started(self, event: TurnStarted) -> None:
        self.left[event.actor] = event.budget

    @folds(BudgetChanged)
    def _changed(self, event: BudgetChanged) -> None:
        self.left[event.actor] = self.left[event.actor] | event.left

    @folds(TurnEnded, TurnDelayed)
    def _turn_closed(self, event: TurnEnded | TurnDelayed) -> None:
        self.left.pop(event.actor, None)

    @folds(Left)
    def _left(self, event: Left) -> None:
        self.left.pop(event.target, None)
