"""Hit points, and the tally of damage for those whose hit points are not known."""

from attrs import Factory, define

from ...events import Damaged, Healed, HealthSet, Joined
from . import folds


@define
class Health:
    hp: dict[str, int | None] = Factory(dict)
    damage_taken: dict[str, int] = Factory(dict)

    @folds(Joined)
    def _joined(self, event: Joined) -> None:
        self.hp[event.entrant.name] = event.entrant.hp
        self.damage_taken[event.entrant.name] = 0

    @folds(Damaged)
    def _damaged(self, event: Damaged) -> None:
        self.hp[event.target] = event.hp
        self.damage_taken[event.target] += event.amount - event.absorbed

    @folds(Healed)
    def _healed(self, event: Healed) -> None:
        self.hp[event.target] = event.hp
        self.damage_taken[event.target] = max(0, self.damage_taken[event.target] - event.amount)

    @folds(HealthSet)
    def _set(self, event: HealthSet) -> None:
        self.hp[event.target] = event.hp
        self.damage_taken[event.target] = event.damage_taken
