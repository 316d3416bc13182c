"""The round, the order of play, and who has had a turn."""

from attrs import Factory, define

from ...events import Activated, InitiativeSet, Joined, OrderSet, RoundStarted, TurnEnded, TurnSkipped
from . import folds


@define
class Initiative:
    round: int | None = None
    surprise: str | None = None
    order: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    counts: dict[str, int] = Factory(dict)
    active: str | None = None
    side: str | None = None
    done: set[str] = Factory(set)

    @folds(RoundStarted)
    def _round_started(self, event: RoundStarted) -> None:
        self.round, self.surprise, self.done = event.round, event.surprise, set()

    @folds(InitiativeSet)
    def _initiative_set(self, event: InitiativeSet) -> None:
        self.counts[event.target] = event.initiative

    @folds(OrderSet)
    def _order_set(self, event: OrderSet) -> None:
        self.order = event.order
        self.slots = event.slots or event.order

    @folds(Activated)
    def _activated(self, event: Activated) -> None:
        self.active = event.actor
        self.side = event.side

    @folds(TurnEnded, TurnSkipped)
    def _turn_over(self, event: TurnEnded | TurnSkipped) -> None:
        self.done.add(event.actor)

    @folds(Joined)
    def _joined(self, event: Joined) -> None:
        # The name may have been someone else's.
        self.done.discard(event.entrant.name)
        self.counts.pop(event.entrant.name, None)
