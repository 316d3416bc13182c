"""A grid's rows as sheets, with every fault named by its row and column."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..errors import TEXT, input_error
from ..lines.scope import Bench, Recruit
from ..scenarios.faults import MOST_FAULTS, Fault, Faults, Faulty, fault_list, faulty
from ..scenarios.sheets import read_sheet, require_sound_health
from . import cells
from .audience import Audience
from .columns import PLAYER, Column, Headers
from .grid import Grid, Roster, Row, WrittenSheet
from .habits import Habits
from .report import Report
from .values import Doubt, Values

_PLAYERS_SIDE = "players"


class _Given(NamedTuple):
    value: Any
    column: Column


def read_grid(grid: Grid, audience: Audience, path: Path) -> Roster:
    """Raises InputError."""
    if len(grid.rows) > limits.ROSTER_SHEETS:
        raise input_error(
            "large-roster", path=path, sheets=limits.ROSTER_SHEETS, columns=limits.ROSTER_COLUMNS
        )
    named = Headers(audience).columns(grid.headers)
    usable = {place: c for place, c in named.items() if c.field in audience.fields or c.field == PLAYER}
    habits, report = Habits(grid, usable, audience), Report(grid)
    reader = _RowReader(habits, audience, report)
    for row in grid.rows:
        if len(reader.faults) <= MOST_FAULTS:
            reader.read(row)
    if reader.faults:
        raise fault_list(str(path), Faulty(reader.faults))

    lacking = named.keys() - usable.keys()
    notes = [
        *report.on_columns(habits.columns, named, lacking, audience.rules),
        *grid.notes,
        *habits.notes,
        *report.on_sheets(reader.sheets),
    ]
    carried = {weapon for recruit in reader.recruits for weapon in recruit.entrant.weapons}
    weapons = {name: weapon for name, weapon in audience.own_weapons.items() if name in carried}
    return Roster(reader.sheets, notes, Bench(tuple(reader.recruits), weapons))


class _RowReader:
    def __init__(self, habits: Habits, audience: Audience, report: Report) -> None:
        self._columns, self._audience, self._report = habits.columns, audience, report
        self._values = Values(audience, habits.unit)
        self.sheets: list[WrittenSheet] = []
        self.recruits: list[Recruit] = []
        self.faults: list[Fault] = []

    def read(self, row: Row) -> None:
        earlier = len(self.faults)
        given: dict[tuple[str, ...], _Given] = {}
        for place, column in self._columns.items():
            cell = row.cells.get(place, "")
            if cell and (column.field == "name" or not cells.is_empty(cell)):  # someone may be called Na
                with self._at(row, column):
                    self._read_cell(row, column, cell, given)
        if len(self.faults) > earlier:
            return
        with self._at(row):
            sheet = self._completed(given)
            if rules := self._audience.rules:
                self.recruits.append(read_sheet(sheet, rules, self._audience.weapons))
            else:
                require_sound_health(sheet.get("hp"), sheet.get("max_hp", sheet.get("hp")))
            self.sheets.append(sheet)

    def _read_cell(self, row: Row, column: Column, cell: str, given: dict[tuple[str, ...], _Given]) -> None:
        for found in self._values.read(column, cell):
            if isinstance(found, Doubt):
                self._report.doubt(row, column, found)
                continue
            first = given.setdefault(found.path, _Given(found.value, column))
            if first.column is not column and isinstance(first.value, list):  # `Weapon 1` and `Weapon 2`
                first.value.extend(found.value)
            elif first.value != found.value:
                raise faulty("disagree", value=found.value, other=first.value, column=first.column.header)

    def _completed(self, given: Mapping[tuple[str, ...], _Given]) -> WrittenSheet:
        """The sheet, with what depends on several cells worked out."""
        if ("name",) not in given:
            raise faulty("no-name")
        sheet: WrittenSheet = {}
        for (field, *key), (value, _) in given.items():
            sheet[field] = {**sheet.get(field, {}), key[0]: value} if key else value
        if sheet.pop(PLAYER, False):
            sheet.setdefault("side", _PLAYERS_SIDE)
        if "max_hp" in sheet:
            sheet.setdefault("hp", sheet["max_hp"])
        if (initiative := given.get(("initiative",))) and "beyond-dex" in initiative.column.qualifiers:
            sheet["initiative"] += (sheet.get("abilities", {}).get("dex", 10) - 10) // 2
        if "" in sheet.get("ammo", ()):
            sheet["ammo"] |= self._loaded(sheet.get("weapons", []), sheet["ammo"].pop(""))
        return {field: sheet[field] for field in self._audience.fields if field in sheet}

    def _loaded(self, weapons: list[str], rounds: int) -> dict[str, int]:
        """Ammunition without a weapon's name belongs to the one gun, if there is one."""
        known = self._audience.weapons
        guns = sorted({name for name in weapons if name not in known or known[name].ammo})
        if len(guns) > 1:
            raise faulty("whose-ammo", weapon=guns[0], rounds=rounds)
        return dict.fromkeys(guns, rounds)

    @contextmanager
    def _at(self, row: Row, column: Column | None = None) -> Iterator[None]:
        faults = Faults()
        with suppress(Faulty), faults.at():  # raised only to say that there are enough
            yield
        for fault in faults.found:
            names = (row.cells.get(place) for place, its in self._columns.items() if its.field == "name")
            place = self._report.place(row.number, next(filter(None, names), ""), column)
            self.faults.append(Fault((), TEXT("input.fault", place=place, fault=fault.worded())))
