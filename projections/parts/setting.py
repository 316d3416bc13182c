"""What is being played, under which options, and how it stands."""

from collections.abc import Mapping

from attrs import Factory, define

from ...events import DistanceSet, FightEnded, FightOpened, FightWon, Gauge, OptionSet, Unit, Upgraded
from ...events.text import plain
from ...events.vocabulary.base import Value
from . import folds


@define
class Setting:
    title: str = ""
    rules: str = ""
    revision: int = 1  # of the game's rules
    core: int = 1  # the revision of the rules that all games share
    unit: Unit = Unit("cm", 1)
    gauges: tuple[Gauge, ...] = ()
    options: Mapping[str, Value] = Factory(
        dict
    )  # replaced whole, so that what is decoded from it can be kept
    distance: int | None = None
    winner: str | None = None
    ended: bool = False

    def lists(self, option: str, *names: str) -> bool:
        """Whether an option such as `players` has one of these names, in any case and accents."""
        listed = self.options.get(option)
        return isinstance(listed, tuple) and not {*map(plain, listed)}.isdisjoint(map(plain, names))

    @folds(FightOpened)
    def _opened(self, event: FightOpened) -> None:
        self.title, self.rules, self.unit, self.gauges = event.title, event.rules, event.unit, event.gauges
        self.revision = event.revision

    @folds(Upgraded)
    def _upgraded(self, event: Upgraded) -> None:
        self.core, self.revision = event.core, event.revision

    @folds(OptionSet)
    def _option_set(self, event: OptionSet) -> None:
        self.options = {**self.options, event.option: event.value}

    @folds(DistanceSet)
    def _distance_set(self, event: DistanceSet) -> None:
        self.distance = event.length

    @folds(FightWon)
    def _won(self, event: FightWon) -> None:
        self.winner = event.side

    @folds(FightEnded)
    def _ended(self, event: FightEnded) -> None:
        self.ended = True
