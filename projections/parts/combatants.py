"""Who is in the fight, on which side, and with what sheet."""

from attrs import Factory, define

from ...events import (
    Concealed,
    Disguised,
    Entrant,
    Joined,
    Left,
    Renamed,
    Resized,
    Revealed,
    RoundStarted,
    Sheet,
    SheetChanged,
    SideChanged,
)
from . import folds

_SPANS = {"large": 2, "huge": 3, "gargantuan": 4}


@define
class Combatants:
    side_of: dict[str, str] = Factory(dict)  # everyone present, in the order they joined
    sides: dict[str, tuple[str, ...]] = Factory(dict)  # the same by side; an emptied side goes
    sheets: dict[str, Sheet] = Factory(dict)  # also of those who have left
    departed: dict[str, str] = Factory(dict)  # the sides of those who left once it had begun
    begun: bool = False
    group_of: dict[str, str] = Factory(dict)
    secret: set[str] = Factory(set)
    latest: dict[str, Entrant] = Factory(dict)  # by group, as it arrived
    numbers: dict[str, int] = Factory(dict)  # the highest given, by group
    sizes: dict[str, str] = Factory(dict)  # of those whose sheets are not known
    spans: dict[str, int] = Factory(dict)  # how many cells across the large would be
    images: dict[str, str] = Factory(dict)  # the hashes of their tokens' pictures
    names: dict[str, str] = Factory(dict)  # of those who are shown under a new one
    disguises: dict[str, str] = Factory(dict)  # the players' names for those who joined in secret

    def name_of(self, name: str) -> str:
        return self.names.get(name, name)

    def size_of(self, name: str) -> str:
        """Empty where the players were not told it."""
        return sheet.size if (sheet := self.sheets.get(name)) else self.sizes.get(name, "")

    @folds(Joined)
    def _joined(self, event: Joined) -> None:
        entrant = event.entrant
        name = entrant.name
        self.side_of[name] = entrant.side
        self.sides[entrant.side] = (*self.sides.get(entrant.side, ()), name)
        self.departed.pop(name, None)
        self.names.pop(name, None)
        self.images.pop(name, None)
        if entrant.image:
            self.images[name] = entrant.image
        if entrant.size:
            self.sizes[name] = entrant.size
        self.group_of[name] = entrant.group
        self.latest[entrant.group] = entrant
        self.numbers[entrant.group] = max(entrant.number, self.numbers.get(entrant.group, 0))
        if entrant.sheet:
            self.sheets[name] = entrant.sheet
        else:
            self.sheets.pop(name, None)
        self._measure(name)
        if entrant.secret:
            self.secret.add(name)

    @folds(Left)
    def _left(self, event: Left) -> None:
        side = self.side_of.pop(event.target)
        if self.begun:
            self.departed[event.target] = side
        self.secret.discard(event.target)
        self._muster(side)

    @folds(RoundStarted)
    def _round_started(self, event: RoundStarted) -> None:
        self.begun = True

    @folds(SideChanged)
    def _side_changed(self, event: SideChanged) -> None:
        before, self.side_of[event.target] = self.side_of[event.target], event.side
        self._muster(before)
        self._muster(event.side)

    @folds(SheetChanged)
    def _sheet_changed(self, event: SheetChanged) -> None:
        self.sheets[event.target] = event.sheet
        self._measure(event.target)

    @folds(Resized)
    def _resized(self, event: Resized) -> None:
        self.sizes[event.target] = event.size
        self._measure(event.target)

    @folds(Renamed)
    def _renamed(self, event: Renamed) -> None:
        self.names[event.target] = event.name

    @folds(Disguised)
    def _disguised(self, event: Disguised) -> None:
        self.disguises[event.target] = event.name

    @folds(Concealed)
    def _concealed(self, event: Concealed) -> None:
        self.secret.add(event.target)

    @folds(Revealed)
    def _revealed(self, event: Revealed) -> None:
        self.secret.discard(event.target)

    def _measure(self, name: str) -> None:
        if span := _SPANS.get(self.size_of(name)):
            self.spans[name] = span
        else:
            self.spans.pop(name, None)

    def _muster(self, side: str) -> None:
        self.sides[side] = tuple(name for name, its in self.side_of.items() if its == side)
        if not self.sides[side]:
            del self.sides[side]
