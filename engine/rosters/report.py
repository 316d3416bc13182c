"""The notes that say how a roster was read."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence

from ...events.text import Message, Phrase, plain
from ..content.validation import MOST_FAULTS
from ..errors import TEXT
from ..rules.ruleset import Ruleset
from .raw import Doubt, RawRoster, WrittenSheet, clipped, some

_MOST_COLUMNS_LISTED = 40
_STOPS = ".,;:!?"


class RosterNotes:
    """`doubt` and `unread` each give back the note, for its sheet to keep."""

    def __init__(self, raw_roster: RawRoster) -> None:
        self._raw = raw_roster
        self._doubts: dict[tuple[str, str], dict[str, int]] = {}  # each text with the first row that has it
        self._faults: list[Message] = []
        self._fault_count = 0

    @property
    def is_exact(self) -> bool:
        return not (self._doubts or self._faults)

    def doubt(self, number: int, doubt: Doubt) -> Message:
        text = clipped(doubt.text)
        self._doubts.setdefault((doubt.kind, doubt.header), {}).setdefault(text, number)
        return self._doubted(doubt.kind, doubt.header, {text: number})

    def unread(self, number: int, fault: Phrase, name: str = "", header: str = "") -> Message:
        """A cell, or without a header the whole row."""
        place = self._place(number, name)
        if header:
            key = "roster.row-part" if self._raw.is_grid else "roster.entry-part"
            place = TEXT(key, row=place, column=clipped(header))
        note = TEXT("roster.unread", place=place, fault=fault)
        self._fault_count += 1
        if self._fault_count <= MOST_FAULTS:
            self._faults.append(note)
        return note

    def _place(self, number: int, name: str = "") -> Message:
        key = "roster.row" if self._raw.is_grid else "roster.entry"
        return TEXT(key, number=number, name=f" ({clipped(name)})" if name else "")

    def _doubted(self, kind: str, header: str, rows: Mapping[str, int]) -> Message:
        words = [TEXT("roster.word", word=text, row=self._place(number)) for text, number in rows.items()]
        return TEXT(f"doubt.{kind}", column=header, words=some(words, 5))

    def on_faults(self) -> Iterator[Message]:
        yield from self._faults
        if more := self._fault_count - len(self._faults):
            yield TEXT("roster.more-unread", count=more)

    def on_columns(
        self, used: Collection[int], named: Collection[int], lacking: Collection[int], rules: Ruleset | None
    ) -> Iterator[Message]:
        filled = {place for row in self._raw.rows for place, cell in row.cells.items() if cell}
        for key, places in (("used", used), ("ignored", filled - {*named}), ("lacking", lacking)):
            if places:
                yield TEXT(f"roster.{key}", columns=self._headers(sorted(places)), game=rules and rules.id)

    def _headers(self, places: Sequence[int]) -> list[object]:
        """Where all the keys nested in one are among them, that one stands for them."""
        headers = self._raw.headers
        outer = [header if self._raw.is_grid else header.partition(".")[0] for header in headers]
        here, everywhere = Counter(outer[place] for place in places), Counter(outer)
        shown = [outer[p] if 1 < here[outer[p]] == everywhere[outer[p]] else headers[p] for p in places]
        named = (clipped(header) or f"#{place + 1}" for place, header in zip(places, shown, strict=True))
        return some(list(dict.fromkeys(named)), _MOST_COLUMNS_LISTED)

    def on_sheets(self, sheets: Sequence[WrittenSheet]) -> Iterator[Message]:
        for (kind, header), rows in self._doubts.items():
            yield self._doubted(kind, header, rows)
        if without := [sheet["name"] for sheet in sheets if "hp" not in sheet]:
            yield TEXT("roster.no-health", names=some(without))
        sides = {plain(sheet["side"]): sheet["side"] for sheet in sheets if "side" in sheet}
        spellings = Counter(side.rstrip(_STOPS) for side in sides)
        if near := [f"`{its}`" for side, its in sides.items() if spellings[side.rstrip(_STOPS)] > 1]:
            yield TEXT("roster.near-sides", sides=some(near))
        times = Counter(plain(sheet["name"]) for sheet in sheets)
        if repeated := {plain(s["name"]): s["name"] for s in sheets if times[plain(s["name"])] > 1}:
            yield TEXT("roster.repeated", names=some(list(repeated.values())))
