"""A grid's rows as sheets, with every fault named by its row and column."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ...events.wording import Message, Phrase, plain
from ..errors import TEXT, input_error
from ..lines.scope import Bench, Recruit
from ..scenarios.faults import Fault, Faults, Faulty, fault_list, faulty
from ..scenarios.sheets import read_sheet, require_sound_health
from . import cells
from .audience import Audience
from .columns import PLAYER, Column, Headers
from .grid import MOST_COLUMNS, MOST_SHEETS, Grid, Roster, Row, WrittenSheet, clipped, some
from .habits import Habits
from .values import Unknown, Values

_PLAYERS_SIDE = "players"


def read_grid(grid: Grid, audience: Audience, path: Path) -> Roster:
    """Raises InputError."""
    if len(grid.rows) > MOST_SHEETS:
        raise input_error("large-roster", path=path, sheets=MOST_SHEETS, columns=MOST_COLUMNS)
    named = Headers(audience).columns(grid.headers)
    usable = {place: c for place, c in named.items() if c.field in audience.fields or c.field == PLAYER}
    habits = Habits(grid, usable, audience)
    reader = _RowReader(grid, habits, audience)
    for row in grid.rows:
        reader.read(row)
    if reader.faults:
        raise fault_list(str(path), Faulty(reader.faults))

    notes = [*_column_notes(grid, named, usable, habits.columns, audience), *grid.notes, *habits.notes]
    carried = {weapon for recruit in reader.recruits for weapon in recruit.entrant.weapons}
    weapons = {name: weapon for name, weapon in audience.own_weapons.items() if name in carried}
    return Roster(
        reader.sheets, habits.unit, [*notes, *reader.notes()], Bench(tuple(reader.recruits), weapons)
    )


def _column_notes(
    grid: Grid,
    named: Mapping[int, Column],
    usable: Mapping[int, Column],
    used: Mapping[int, Column],
    audience: Audience,
) -> Iterator[Phrase]:
    filled = {place for row in grid.rows for place, cell in row.cells.items() if cell}
    headers = [clipped(header) or f"#{place + 1}" for place, header in enumerate(grid.headers)]
    groups = {
        "used": list(used),
        "ignored": [place for place in sorted(filled) if place not in named and place < len(headers)],
        "lacking": [place for place in named if place not in usable],
    }
    for key, places in groups.items():
        # Nested keys go by their first part where that says it all.
        outer = Counter(headers[place].partition(".")[0] for place in places if grid.is_json)
        shown = [
            f"{first}.*" if outer[first := headers[p].partition(".")[0]] > 2 else headers[p] for p in places
        ]
        if shown:
            game = audience.rules and audience.rules.id
            yield TEXT(f"roster.{key}", columns=some(list(dict.fromkeys(shown)), 40), game=game)


class _RowReader:
    def __init__(self, grid: Grid, habits: Habits, audience: Audience) -> None:
        self._columns, self._audience = habits.columns, audience
        self._values = Values(audience, habits.unit)
        self._row_word = "entry" if grid.is_json else "row"
        self._unknown: dict[str, dict[str, int]] = {}  # by column, each word with the first row that has it
        self._averaged: list[int] = []
        self.sheets: list[WrittenSheet] = []
        self.recruits: list[Recruit] = []
        self.faults: list[Fault] = []

    def read(self, row: Row) -> None:
        earlier = len(self.faults)
        entries: dict[tuple[str, ...], tuple[Any, Column]] = {}
        for place, column in self._columns.items():
            cell = row.cells.get(place, "")
            if cell and (column.field == "name" or not cells.is_empty(cell)):
                with self._at(row, column):
                    self._read_cell(row, column, cell, entries)
        if len(self.faults) > earlier:
            return
        with self._at(row):
            sheet = self._completed(entries)
            if rules := self._audience.rules:
                self.recruits.append(read_sheet(sheet, rules, self._audience.weapons))
            else:
                require_sound_health(sheet.get("hp"), sheet.get("max_hp", sheet.get("hp")))
            self.sheets.append(sheet)

    def _read_cell(
        self, row: Row, column: Column, cell: str, entries: dict[tuple[str, ...], tuple[Any, Column]]
    ) -> None:
        for found in self._values.read(column, cell):
            if isinstance(found, Unknown):
                self._unknown.setdefault(column.header, {}).setdefault(clipped(found.word), row.number)
                continue
            value, first = entries.setdefault(found.path, (found.value, column))
            if first is not column and isinstance(value, list):  # as with `Weapon 1` and `Weapon 2`
                value += found.value
            elif value != found.value:
                raise faulty("disagree", value=found.value, other=value, column=first.header)
        if column.field in ("hp", "max_hp") and cells.average(cell):
            self._averaged.append(row.number)

    def _completed(self, entries: Mapping[tuple[str, ...], tuple[Any, Column]]) -> WrittenSheet:
        """The sheet, with what depends on several cells worked out."""
        if ("name",) not in entries:
            raise faulty("no-name")
        sheet: WrittenSheet = {"name": None}
        for (field, *key), (value, _) in entries.items():
            sheet[field] = {**sheet.get(field, {}), key[0]: value} if key else value
        if sheet.pop(PLAYER, False):
            sheet.setdefault("side", _PLAYERS_SIDE)
        if "max_hp" in sheet:
            sheet.setdefault("hp", sheet["max_hp"])
        if "initiative" in sheet and "beyond-dex" in entries["initiative",][1].qualifiers:
            sheet["initiative"] += (sheet.get("abilities", {}).get("dex", 10) - 10) // 2
        if "" in sheet.get("ammo", ()):
            guns = {name for name in sheet.get("weapons", ()) if self._audience.weapons[name].ammo}
            rounds = sheet["ammo"].pop("")
            if len(guns) > 1:
                raise faulty("whose-ammo", weapon=min(guns), rounds=rounds)
            sheet["ammo"] |= dict.fromkeys(guns, rounds)
        return sheet

    @contextmanager
    def _at(self, row: Row, column: Column | None = None) -> Iterator[None]:
        faults = Faults()
        with faults.at():
            yield
        for fault in faults.found:
            self.faults.append(
                Fault((), TEXT("input.fault", place=self._place(row, column), fault=fault.worded()))
            )

    def _place(self, row: Row, column: Column | None) -> Message:
        names = (row.cells.get(place) for place, its in self._columns.items() if its.field == "name")
        name = next(filter(None, names), "")
        place = TEXT(
            f"roster.{self._row_word}", number=row.number, name=f" ({clipped(name)})" if name else ""
        )
        return TEXT(f"roster.{self._row_word}-part", row=place, column=column.header) if column else place

    def notes(self) -> Iterator[Phrase]:
        for header, words in self._unknown.items():
            first = TEXT(f"roster.{self._row_word}", number=min(words.values()), name="")
            yield TEXT(
                "roster.unknown", column=header, words=some([f"“{word}”" for word in words]), first=first
            )
        if self._averaged:
            yield TEXT("roster.averaged", rows=some(self._averaged))
        if without := [sheet["name"] for sheet in self.sheets if "hp" not in sheet]:
            yield TEXT("roster.no-health", names=some(without))
        times = Counter(plain(sheet["name"]) for sheet in self.sheets)
        if repeated := {plain(s["name"]): s["name"] for s in self.sheets if times[plain(s["name"])] > 1}:
            yield TEXT("roster.repeated", names=some(list(repeated.values())))
