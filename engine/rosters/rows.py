"""Rows as sheets. A cell that cannot be read costs only itself, and is noted with its row and column."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from ...events import AsaltoError, Power, Weapon
from ...events.text import Lines, Phrase
from .. import limits
from ..content.sheets import read_sheet, require_sound_health
from ..content.validation import Faults, ValidationError, invalid
from ..errors import TEXT, input_error
from ..language.scope import RosterEntry, RosterPool
from ..rules.stat_blocks import BlockEntry
from . import blocks, cells
from .attacks import HEADER, weapon_for, weapon_name
from .columns import PLAYER, TEMPORARY, Column, Headers
from .conventions import FileConventions
from .raw import Doubt, RawRoster, Roster, Row, WrittenSheet, clipped, require_within_limits, some, take_out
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

    readings, entries = [], []
    for row in raw_roster.rows:
        block = blocks.block_among(row.cells, raw_roster.headers, targets.block_reader)
        reading = _RowReading(row, block, conventions.columns, values, targets, report)
        if reading.sheet:
            readings.append(reading)
        if reading.entry:
            text = {raw_roster.headers[place]: cell for place, cell in row.cells.items() if cell}
            own_notes = [*some(reading.notes), *blocks.left_to_the_table(reading.played)]
            entries.append(reading.entry._replace(notes=own_notes, text=text))
            weapons |= reading.weapons
    if not readings:
        raise input_error("no-row-read", path=path, faults=Lines(list(report.on_faults())))

    sheets = [reading.sheet for reading in readings]
    used = {*conventions.columns, *(place for reading in readings for place in reading.block)}
    played = [each for reading in readings for each in reading.played]
    notes = [
        *report.on_columns(used, {*named, *used}, named.keys() - usable.keys() - used, targets.rules),
        *blocks.on_roster(played),
        *raw_roster.notes,
        *conventions.notes,
        *report.on_sheets(sheets),
        *report.on_faults(),
    ]
    carried = {name: weapons[name] for entry in entries for name in entry.entrant.weapons if name in weapons}
    powers = {name: power for reading in readings for name, power in reading.powers.items()}
    is_exact = report.is_exact and blocks.are_whole(played)
    on_actions = [blocks.on_creature(each.sheet["name"], each.played) for each in readings if each.played]
    return Roster(sheets, notes, RosterPool(tuple(entries), carried, powers), is_exact, on_actions)


class _RowReading:
    """`sheet` is empty if the row is lost. There is an `entry` only if the game is known."""

    def __init__(
        self,
        row: Row,
        block: Mapping[int, str],
        columns: Mapping[int, Column],
        values: Values,
        targets: TargetGames,
        report: RosterNotes,
    ) -> None:
        self._row, self._targets, self._report = row, targets, report
        self.block = block  # the pieces of its stat block, by column
        self._given: dict[tuple[str, ...], _Given] = {}
        names = (row.cells.get(place) for place, column in columns.items() if column.field == "name")
        self._name = next(filter(None, names), "")
        self.sheet: WrittenSheet = {}
        self.entry: RosterEntry | None = None
        self.weapons: dict[str, Weapon] = {}  # those of its stat block
        self.powers: dict[str, Power] = {}
        self.played: list[BlockEntry] = []
        self._block_cells: dict[str, str] = {}
        self.notes: list[Phrase] = []
        if not self._name:
            self._unread(TEXT("fault.no-name"))
            return

        for doubt in row.doubts:
            if not (block and doubt.header == HEADER):
                self._doubt(doubt)
        for place, column in columns.items():
            cell = "" if place in block else row.cells.get(place, "")
            if cell and (column.field == "name" or not cells.is_empty(cell)):  # someone may be called Na
                self._read_cell(column, cell, values)
        if ("name",) in self._given:
            self._complete()
            if block:
                self._read_block()
            if not self.weapons:
                self._arm()
            self._check()

    def _read_cell(self, column: Column, cell: str, values: Values) -> None:
        if self.block and blocks.is_for_reader(column, cell):
            earlier = self._block_cells.get(column.field)
            self._block_cells[column.field] = f"{earlier}; {cell}" if earlier else cell
        elif not (self.block and "gear" in column.qualifiers):  # its attacks say what it does with that
            with self._noting(column.header):
                self._take(column, list(values.read(column, cell)))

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

    def _read_block(self) -> None:
        """A figure that has a column of its own stands."""
        reader, rules, name = self._targets.block_reader, self._targets.rules, self.sheet["name"]
        assert reader and rules
        block = reader.read(name, "\n".join(self.block.values()), self._block_cells)
        creature, self.played, faults = blocks.sound_creature(clipped(name), block, rules)
        self.weapons, self.powers = creature.weapons, creature.powers
        for field, value in creature.sheet.items():
            if isinstance(value, dict):
                self.sheet[field] = value | self.sheet.get(field, {})
            elif isinstance(value, list):
                self.sheet[field] = list(dict.fromkeys([*value, *self.sheet.get(field, ())]))
            else:
                self.sheet.setdefault(field, value)
        for header, fault in faults:
            self._unread(fault, header)
        for text in some(block.unread):
            self._doubt(Doubt(str(text), "unknown", blocks.HEADER))
        if block.missing and ("hp",) not in self._given:  # else the file keeps the figures apart
            self._doubt(Doubt(", ".join(block.missing), "missing", blocks.HEADER))

    def _arm(self) -> None:
        for attack in self._row.attacks[: limits.WEAPONS_CARRIED]:
            name = weapon_name(attack, self.sheet["name"])
            with self._noting(HEADER):
                if self._targets.rules:
                    self.weapons[name] = weapon_for(name, attack, self._targets.rules)
                self.sheet.setdefault("weapons", []).append(name)

    def _check(self) -> None:
        """Takes off the sheet each figure that does not go with the rest, such as more rounds than fit."""
        sheet = self.sheet = {
            name: self.sheet[name] for name in (*self._targets.fields, "powers") if name in self.sheet
        }
        while sheet:
            try:
                self.entry = self._entry(sheet)
                return
            except ValidationError as error:
                path, message, _ = error.faults[0]
            if taken := take_out(sheet, path or ["weapons"]):  # with no path, there are too many of them
                self._unread(message, self._header_of(*taken))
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

    def _header_of(self, field: str, *key: str) -> str:
        paths = ((field, *key), (field, ""))  # the second is that of ammunition without a weapon's name
        return next(
            (self._given[its].column.header for its in paths if its in self._given), ".".join(paths[0])
        )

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
