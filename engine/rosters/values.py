"""What a cell puts on a sheet, by the field that its column names."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias, get_args, get_origin

from ...events import AsaltoError, Unit
from .. import limits
from ..rules.gear import UNARMED
from ..scenarios import forms
from ..scenarios.convert import converter_for, required
from ..scenarios.faults import Faulty, faulty
from ..scenarios.sheets import read_condition
from . import cells
from .audience import Audience
from .columns import PLAYER, Column
from .grid import clipped
from .writing import spell_status


class Entry(NamedTuple):
    path: tuple[str, ...]
    value: Any


class Unknown(NamedTuple):
    """A word that the game lacks. It is left out and reported, and the rest of the sheet stands."""

    word: str


Reading: TypeAlias = Iterator[Entry | Unknown]


class Values:
    def __init__(self, audience: Audience, unit: Unit | None) -> None:
        self._audience, self._unit = audience, unit
        self._words: dict[tuple[str, Any, str], Any] = {}

    def read(self, column: Column, cell: str) -> Reading:
        """Raises Faulty."""
        if len(cell) > limits.LINE_LENGTH:
            raise faulty("long-cell", limit=limits.LINE_LENGTH)
        if column.field == PLAYER:
            return iter(() if cells.word(cell) == "no" else [Entry(column.path, True)])
        kind = required(self._audience.fields[column.field].kind)
        if column.field == "hp":
            return self._health(cell)
        if column.field in ("weapons", "holding"):
            return self._weapons(column, cell)
        if get_origin(kind) is dict:
            return self._table(column, cell)
        if get_origin(kind) is tuple:
            return self._list(column, cell, get_args(kind)[0])
        return self._single(column, cell, kind)

    def _checked(self, field: str, raw: object, kind: Any) -> Any:
        return converter_for(self._audience.fields[field].game).value(raw, kind)

    def _word(self, field: str, text: str, kind: Any) -> Any:
        """None if no game here knows it."""
        if (key := (field, kind, text)) not in self._words:
            owner = self._audience.fields[field].game
            self._words[key] = None
            for game in [owner] if field != "conditions" else self._audience.games:
                try:
                    is_status = field == "conditions"
                    found = (
                        spell_status(read_condition(text, game))
                        if is_status
                        else self._checked(field, text, kind)
                    )
                except (Faulty, AsaltoError):
                    continue
                self._words[key] = found
        return self._words[key]

    def _health(self, cell: str) -> Reading:
        now, slash, full = cell.partition("/") if "(" not in cell else (cell, "", "")
        yield Entry(("hp",), cells.average(now) or cells.figure(now).value)
        if slash:
            yield Entry(("max_hp",), self._checked("max_hp", cells.figure(full).value, forms.Positive))

    def _single(self, column: Column, cell: str, kind: Any) -> Reading:
        if kind is forms.Length:
            yield Entry(column.path, self._length(column, cell))
        elif kind is bool:
            if (answer := cells.word(cell)) not in ("yes", "no"):
                raise faulty("not-yes-or-no", value=clipped(cell))
            yield Entry(column.path, answer == "yes")
        elif kind in (int, forms.Natural, forms.Positive):
            number = (column.field == "max_hp" and cells.average(cell)) or cells.figure(cell).value
            yield Entry(column.path, self._checked(column.field, number, kind))
        elif kind in (forms.Name, forms.Dice):
            yield Entry(column.path, self._checked(column.field, cell, kind))
        elif found := self._word(column.field, cell, kind):
            yield Entry(column.path, found)
        else:  # of "Medium or Small", the first
            first, *others = cell.split()
            if others and (found := self._word(column.field, first.rstrip(","), kind)):
                yield Entry(column.path, found)
            yield Unknown(" ".join(others) if others and found else cell)

    def _length(self, column: Column, cell: str) -> int | float:
        number, unit = cells.length(cell)
        if self._unit and (unit := unit or column.unit):
            number = round(number * unit / Decimal(self._unit.centimetres), 2)
        return int(number) if number == int(number) else float(number)

    def _list(self, column: Column, cell: str, kind: Any) -> Reading:
        found = []
        for item in cells.items(cell):
            if cells.word(item) == "none":
                continue
            if word := self._word(column.field, item, kind):
                found.append(word)
            else:
                yield Unknown(item)
        if found:
            yield Entry(column.path, found)

    def _weapons(self, column: Column, cell: str) -> Reading:
        found: list[str] = []
        for item in cells.items(cell):
            name, number = (item, 1) if self._audience.weapon_id(item) else cells.copies(item)
            if weapon := self._audience.weapon_id(name):
                found += [weapon] * min(number, limits.WEAPONS_CARRIED + 1)
            elif cells.word(name) != "none" and self._audience.id_of("weapon", name) != UNARMED:
                yield Unknown(name)
        if found or column.field == "holding":
            yield Entry(column.path, found)

    def _table(self, column: Column, cell: str) -> Reading:
        """A column for one key, or a cell that lists keys with their figures."""
        field = column.field
        key_kind, value_kind = get_args(self._audience.fields[field].kind)
        if field == "ammo" and len(column.path) == 1 and cell[0].isdigit():
            yield Entry(("ammo", ""), cells.figure(cell).value)  # of its one gun
            return
        for name, text in [(column.path[1], cell)] if len(column.path) == 2 else cells.pairs(cell):
            key = self._audience.weapon_id(name) if field == "ammo" else self._word(field, name, key_kind)
            if key is None or text is None:
                yield Unknown(name)
            elif field == "abilities":
                yield from self._ability(key, cells.figure(text))
            else:
                yield Entry((field, key), self._checked(field, cells.figure(text).value, value_kind))

    def _ability(self, ability: str, figure: cells.Figure) -> Reading:
        """`16`, `+3`, `16 (+3)` or `+3 (16)`."""
        figures = [figure, cells.figure(figure.aside)] if figure.aside else [figure]
        score = next((its.value for its in figures if not its.signed), None)
        if score is not None:
            yield Entry(("abilities", ability), score)
        for its in figures:
            if its.signed and (score is None or its.value != (score - 10) // 2):
                yield Entry(("modifiers", ability), its.value)
