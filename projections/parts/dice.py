"""The die keys that this round's rolls hold, so that the next roll can take the lowest free one."""

from attrs import Factory, define

from ...events import Rolled, RoundStarted
from . import folds


@define
class DiceKeys:
    round: int | None = None
    filled: dict[tuple[str | None, str], int] = Factory(dict)  # every index below this is held
    beyond: set[tuple[str | None, str, int]] = Factory(set)  # a correction can leave gaps

    def first_free(self, roller: str | None, purpose: str, least: int = 0) -> int:
        """The lowest index from `least` on that no roll in force holds."""
        index = max(least, self.filled.get((roller, purpose), 0))
        while (roller, purpose, index) in self.beyond:
            index += 1
        return index

    @folds(RoundStarted)
    def _round_started(self, event: RoundStarted) -> None:
        self.round, self.filled, self.beyond = event.round, {}, set()

    @folds(Rolled)
    def _rolled(self, event: Rolled) -> None:
        key = event.key
        if key is None or key.round != self.round:
            return
        series = (key.roller or event.roller, event.purpose)
        if key.index == self.filled.get(series, 0):
            self.filled[series] = key.index + 1
        else:
            self.beyond.add((*series, key.index))
            self.filled[series] = self.first_free(*series)
