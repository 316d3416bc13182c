"""Rows as sheets. A cell that cannot be read costs only itself, and is noted with its row and column."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ...events import AsaltoError, Weapon
from ...events.text import Lines, Phrase
from .. import limits
from ..content.sheets import read_sheet, require_sound_health
from ..content.validation import Faults, ValidationError, invalid
from ..errors import TEXT, input_error
from ..language.scope import RosterEntry, RosterPool
from . import cells
from .attacks import HEADER, weapon_for, weapon_name
from .columns import PLAYER, TEMPORARY, Column, Headers
from .conventions import FileConventions
from .raw import Doubt, RawRoster, Roster, Row, WrittenSheet, require_within_limits, some
from .report import RosterNotes
from .targets import TargetGames
from .values import FieldValue, Values

_PLAYERS_SIDE = "players"


class _Given(NamedTuple):
    value: Any
    column: Column


def read_rows(raw_roster: RawRoster, targets: TargetGames, path: Path) -> Roster:
    """Raises InputError if not one row gives a sheet."""
    require_within_limits(path, len(raw_roster.rows), len(raw_roster.headers))
    named = Headers(targets).columns(raw_roster.headers)
    usable = {place: c for place, c in named.items() if c.field in (*targets.fields, PLAYER, TEMPORARY)}
    conventions, report = FileConventions(raw_roster, usable, targets), RosterNotes(raw_roster)
    values, weapons = Values(targets, conventions.unit), {**targets.own_weapons}
    for number, cause in raw_roster.lost_rows:
        report.unread(number, cause)

    sheets, entries = [], []
    for row in raw_roster.rows:
        reading = _RowReading(row, conventions.columns, values, targets, report)
        if reading.sheet:
            sheets.append(reading.sheet)
        if reading.entry:
            text = {raw_roster.headers[place]: cell for place, cell in row.cells.items() if cell}
            entries.append(reading.entry._replace(notes=some(reading.notes), text=text))
            weapons |= reading.weapons
    if not sheets:
        raise input_error("no-row-read", path=path, faults=Lines(list(report.on_faults())))

    notes = [
        *report.on_columns(conventions.columns, named, named.keys() - usable.keys(), targets.rules),
        *raw_roster.notes,
        *conventions.notes,
        *report.on_sheets(sheets),
        *report.on_faults(),
    ]
    carried = {name: weapons[name] for entry in entries for name in entry.entrant.weapons if name in weapons}
    return Roster(sheets, notes, RosterPool(tuple(entries), carried), report.is_exact)


class _RowReading:
    """`sheet` is empty if the row is lost. There is an `entry` only if the game is known."""

    def __init__(
        self,
        row: Row,
        columns: Mapping[int, Column],
        values: Values,
        targets: TargetGames,
        report: RosterNotes,
    ) -> None:
        self._row, self._targets, self._report = row, targets, report
        self._given: dict[tuple[str, ...], _Given] = {}
        names = (row.cells.get(place) for place, column in columns.items() if column.field == "name")
        self._name = next(filter(None, names), "")
        self.sheet: WrittenSheet = {}
        self.entry: RosterEntry | None = None
        self.weapons: dict[str, Weapon] = {}  # those of its stat block
        self.notes: list[Phrase] = []
        if not self._name:
            self._unread(TEXT("fault.no-name"))
            return

        for doubt in row.doubts:
            self._doubt(doubt)
        for place, column in columns.items():
            cell = row.cells.get(place, "")
            if cell and (column.field == "name" or not cells.is_empty(cell)):  # someone may be called Na
                with self._noting(column.header):
                    self._take(column, list(values.read(column, cell)))
        if ("name",) in self._given:
            self._complete()
            self._arm()
            self._check()

    def _take(self, column: Column, reading: list[FieldValue | Doubt]) -> None:
        for found in reading:
            if isinstance(found, Doubt):
                self._doubt(found._replace(header=column.header))
                continue
            first = self._given.setdefault(found.path, _Given(found.value, column))
            if first.column is not column and isinstance(first.value, list):  # `Weapon 1` and `Weapon 2`
                first.value.extend(found.value)
            elif first.value != found.value:
                raise invalid("disagree", value=found.value, other=first.value, column=first.column.header)

    def _complete(self) -> None:
        """Lays the sheet out, and works out what depends on several cells."""
        sheet = self.sheet
        for (field, *key), (value, _) in self._given.items():
            sheet[field] = {**sheet.get(field, {}), key[0]: value} if key else value
        if sheet.pop(PLAYER, False):
            sheet.setdefault("side", _PLAYERS_SIDE)
        if "max_hp" in sheet and sheet.setdefault("hp", sheet["max_hp"]) > sheet["max_hp"]:
            self._doubt(Doubt(f"{sheet['hp']}/{sheet['max_hp']}", "raised", self._header_of("hp")))
            sheet["max_hp"] = sheet["hp"]
        if (initiative := self._given.get(("initiative",))) and "beyond-dex" in initiative.column.qualifiers:
            sheet["initiative"] += (sheet.get("abilities", {}).get("dex", 10) - 10) // 2
        if "" in sheet.get("ammo", ()):
            ammo = sheet.pop("ammo")
            with self._noting(self._header_of("ammo")):
                ammo |= self._loaded(sheet.get("weapons", []), ammo.pop(""))
            sheet |= {"ammo": ammo} if ammo else {}

    def _loaded(self, weapons: list[str], rounds: int) -> dict[str, int]:
        """Ammunition without a weapon's name belongs to the one gun, if there is one."""
        known = self._targets.weapons
        guns = sorted({name for name in weapons if name not in known or known[name].ammo})
        if len(guns) > 1:
            raise invalid("whose-ammo", weapon=guns[0], rounds=rounds)
        return dict.fromkeys(guns, rounds)

    def _arm(self) -> None:
        for attack in self._row.attacks[: limits.WEAPONS_CARRIED]:
            name = weapon_name(attack, self.sheet["name"])
            with self._noting(HEADER):
                if self._targets.rules:
                    self.weapons[name] = weapon_for(name, attack, self._targets.rules)
                self.sheet.setdefault("weapons", []).append(name)

    def _check(self) -> None:
        """Takes off the sheet each field that does not go with the rest, such as more rounds than fit."""
        sheet = self.sheet = {name: self.sheet[name] for name in self._targets.fields if name in self.sheet}
        while sheet:
            try:
                self.entry = self._entry(sheet)
                return
            except ValidationError as error:
                path, message, _ = error.faults[0]
                field = path[0] if path else "weapons"  # too many of them
            if field in sheet:
                del sheet[field]
                self._unread(message, self._header_of(field))
            else:
                sheet.clear()
                self._unread(message)

    def _entry(self, sheet: WrittenSheet) -> RosterEntry | None:
        if rules := self._targets.rules:
            return read_sheet(sheet, rules, self._targets.weapons | self.weapons)
        faults = Faults()
        with faults.at("hp"):
            require_sound_health(sheet.get("hp"), sheet.get("max_hp", sheet.get("hp")))
        faults.raise_any()
        return None

    def _header_of(self, field: str) -> str:
        return next((given.column.header for path, given in self._given.items() if path[0] == field), field)

    def _doubt(self, doubt: Doubt) -> None:
        self.notes.append(self._report.doubt(self._row.number, doubt))

    def _unread(self, fault: Phrase, header: str = "") -> None:
        self.notes.append(self._report.unread(self._row.number, fault, self._name, header))

    @contextmanager
    def _noting(self, header: str) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            self._unread(error.faults[0].message, header)
        except AsaltoError as error:
            self._unread(error.message, header)
