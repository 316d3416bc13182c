"""A grid's rows as sheets, with every fault named by its row and column."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from .. import limits
from ..content.sheets import read_sheet, require_sound_health
from ..content.validation import MOST_FAULTS, Fault, Faults, ValidationError, fault_list, invalid
from ..errors import TEXT, input_error
from ..language.scope import RosterEntry, RosterPool
from . import cells
from .columns import PLAYER, Column, Headers
from .conventions import FileConventions
from .raw import RawRoster, Roster, Row, WrittenSheet
from .report import RosterNotes
from .targets import TargetGames
from .values import Doubt, Values

_PLAYERS_SIDE = "players"


class _Given(NamedTuple):
    value: Any
    column: Column


def read_rows(raw_roster: RawRoster, targets: TargetGames, path: Path) -> Roster:
    """Raises InputError."""
    if len(raw_roster.rows) > limits.ROSTER_SHEETS:
        raise input_error(
            "large-roster", path=path, sheets=limits.ROSTER_SHEETS, columns=limits.ROSTER_COLUMNS
        )
    named = Headers(targets).columns(raw_roster.headers)
    usable = {place: c for place, c in named.items() if c.field in targets.fields or c.field == PLAYER}
    conventions, report = FileConventions(raw_roster, usable, targets), RosterNotes(raw_roster)
    reader = _RowReader(conventions, targets, report)
    for row in raw_roster.rows:
        if len(reader.faults) <= MOST_FAULTS:
            reader.read(row)
    if reader.faults:
        raise fault_list(str(path), ValidationError(reader.faults))

    lacking = named.keys() - usable.keys()
    notes = [
        *report.on_columns(conventions.columns, named, lacking, targets.rules),
        *raw_roster.notes,
        *conventions.notes,
        *report.on_sheets(reader.sheets),
    ]
    carried = {weapon for entry in reader.entries for weapon in entry.entrant.weapons}
    weapons = {name: weapon for name, weapon in targets.own_weapons.items() if name in carried}
    return Roster(reader.sheets, notes, RosterPool(tuple(reader.entries), weapons))


class _RowReader:
    def __init__(self, conventions: FileConventions, targets: TargetGames, report: RosterNotes) -> None:
        self._columns, self._targets, self._report = conventions.columns, targets, report
        self._values = Values(targets, conventions.unit)
        self.sheets: list[WrittenSheet] = []
        self.entries: list[RosterEntry] = []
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
            if rules := self._targets.rules:
                self.entries.append(read_sheet(sheet, rules, self._targets.weapons))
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
                raise invalid("disagree", value=found.value, other=first.value, column=first.column.header)

    def _completed(self, given: Mapping[tuple[str, ...], _Given]) -> WrittenSheet:
        """The sheet, with what depends on several cells worked out."""
        if ("name",) not in given:
            raise invalid("no-name")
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
        return {field: sheet[field] for field in self._targets.fields if field in sheet}

    def _loaded(self, weapons: list[str], rounds: int) -> dict[str, int]:
        """Ammunition without a weapon's name belongs to the one gun, if there is one."""
        known = self._targets.weapons
        guns = sorted({name for name in weapons if name not in known or known[name].ammo})
        if len(guns) > 1:
            raise invalid("whose-ammo", weapon=guns[0], rounds=rounds)
        return dict.fromkeys(guns, rounds)

    @contextmanager
    def _at(self, row: Row, column: Column | None = None) -> Iterator[None]:
        faults = Faults()
        with suppress(ValidationError), faults.at():  # raised only to say that there are enough
            yield
        for fault in faults.found:
            names = (row.cells.get(place) for place, its in self._columns.items() if its.field == "name")
            place = self._report.place(row.number, next(filter(None, names), ""), column)
            self.faults.append(Fault((), TEXT("input.fault", place=place, fault=fault.worded())))
