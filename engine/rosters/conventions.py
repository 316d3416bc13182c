"""What no single cell tells, and the whole file does: its unit, and what its figures are figures of."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from statistics import median
from typing import TypeVar

from attrs import evolve

from ...events import Unit
from ...events.text import Phrase
from .. import limits
from ..content.validation import ValidationError
from ..errors import TEXT
from ..rules.fields import Length
from . import cells
from .columns import Column
from .raw import RawRoster, clipped, some
from .targets import TargetGames

Read = TypeVar("Read")

_HIGHEST_USUAL_MODIFIER = 5
_LOWEST_USUAL_SCORE = 10
_MOST_BEYOND_DEX = 7  # by how much a typical initiative modifier can exceed DEX; a typical roll adds 10


class FileConventions:
    """Leaves in `columns` those that are to be read, each with what the file has shown about it."""

    def __init__(self, raw_roster: RawRoster, columns: Mapping[int, Column], targets: TargetGames) -> None:
        self._raw, self._targets = raw_roster, targets
        self.columns = dict(columns)
        self.notes: list[Phrase] = []
        self._drop_prose()
        self._settle_abilities()
        self._settle_initiative()
        self.unit = self._settle_units()

    def _of(self, field: str) -> dict[int, Column]:
        return {place: column for place, column in self.columns.items() if column.field == field}

    def _by_row(self, place: int, reader: Callable[[str], Read]) -> dict[int, Read]:
        """A column's cells that can be read. The others are reported when their rows are."""
        found = {}
        for row in self._raw.rows:
            with suppress(ValidationError):
                if 0 < len(cell := row.cells.get(place, "")) <= limits.LINE_LENGTH:
                    found[row.number] = reader(cell)
        return found

    def _read(self, place: int, reader: Callable[[str], Read]) -> list[Read]:
        return list(self._by_row(place, reader).values())

    def _drop_prose(self) -> None:
        """A column `Attack` is as often a description as a bonus."""
        for place, column in self._of("attack").items():
            texts = [text for text in self._read(place, str) if not cells.is_empty(text)]
            if texts and not self._read(place, cells.figure):
                self.notes.append(TEXT("roster.prose", column=column.header, value=clipped(texts[0])))
                del self.columns[place]

    def _settle_abilities(self) -> None:
        unsaid = {p: c for p, c in self._of("abilities").items() if len(c.path) == 2 and not c.qualifiers}
        figures = [figure for place in unsaid for figure in self._read(place, cells.figure)]
        if not figures or not self._raw.is_grid or any(figure.aside for figure in figures):
            return
        highest = max(figure.value for figure in figures)
        if highest <= _HIGHEST_USUAL_MODIFIER or (
            highest < _LOWEST_USUAL_SCORE and any(figure.signed for figure in figures)
        ):
            self.columns |= {p: evolve(c, path=("modifiers", c.path[1])) for p, c in unsaid.items()}
            self.notes.append(TEXT("roster.modifiers", columns=[c.header for c in unsaid.values()]))

    def _settle_initiative(self) -> None:
        for place, column in self._of("initiative").items():
            if "beyond-dex" in column.qualifiers:
                taken = "beyond-dex"
            elif self._holds_rolls(place, column):
                taken = "rolled"
                del self.columns[place]
            else:
                taken = "modifier"
            self.notes.append(TEXT(f"roster.initiative-{taken}", column=column.header))

    def _holds_rolls(self, place: int, column: Column) -> bool:
        if column.qualifiers or not self._raw.is_grid:
            return column.qualifiers == {"rolled"}
        if any("modifier" in other.qualifiers for other in self._of("initiative").values()):
            return True
        if any(figure.signed and figure.value >= 0 for figure in self._read(place, cells.figure)):
            return False
        dexterity = self._dexterity()
        beyond = [
            roll.value - dexterity.get(row, 0) for row, roll in self._by_row(place, cells.figure).items()
        ]
        return bool(beyond) and median(beyond) > _MOST_BEYOND_DEX

    def _dexterity(self) -> dict[int, int]:
        """The modifier, by row."""
        for place, column in self.columns.items():
            if column.path[1:] == ("dex",):
                return {
                    row: its.value if its.signed or column.field == "modifiers" else (its.value - 10) // 2
                    for row, its in self._by_row(place, cells.figure).items()
                }
        return {}

    def _settle_units(self) -> Unit | None:
        """The unit that the sheets will be in. Bare lengths are in the file's only unit, or else in that."""
        stated, bare = self._units_stated()
        rules = self._targets.rules
        known = {game.unit.centimetres: game.unit for game in self._targets.every_game}
        first = known.get(stated[0]) if stated else None
        unit = rules.unit if rules else first
        if unit is None:
            return None
        usual = first if first and len(stated) == 1 else unit
        self.columns |= {place: evolve(self.columns[place], unit=usual.centimetres) for place in bare}
        if bare and stated != [unit.centimetres]:
            headers = [self.columns[place].header for place in bare]
            self.notes.append(TEXT("roster.unit-taken", columns=some(headers), unit=usual.symbol))
        if not rules:
            self.notes.append(TEXT("roster.unit-kept", unit=unit.symbol))
        elif set(stated) - {unit.centimetres}:
            self.notes.append(TEXT("roster.unit-converted", unit=unit.symbol))
        return unit

    def _units_stated(self) -> tuple[list[int], list[int]]:
        """The units that headers and cells name, in centimetres, and the columns with lengths in none."""
        stated, bare = [], []
        for place, column in self.columns.items():
            if (field := self._targets.fields.get(column.field)) and field.kind is Length:
                units = [its.unit or column.unit for its in self._read(place, cells.speed) if its]
                stated += [unit for unit in units if unit]
                bare += [place] if None in units else []
        return list(dict.fromkeys(stated)), bare
