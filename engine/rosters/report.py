"""The notes that say how a grid was read."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from ...events.text import Message, plain
from ..errors import TEXT
from ..rules.ruleset import Ruleset
from .columns import Column
from .raw import RawRoster, Row, WrittenSheet, clipped, some
from .values import Doubt

_MOST_COLUMNS_LISTED = 40


class RosterNotes:
    def __init__(self, raw_roster: RawRoster) -> None:
        self._raw = raw_roster
        self._doubts: dict[tuple[str, str], dict[str, int]] = {}  # each text with the first row that has it

    def doubt(self, row: Row, column: Column, doubt: Doubt) -> None:
        self._doubts.setdefault((doubt.kind, column.header), {}).setdefault(clipped(doubt.text), row.number)

    def place(self, number: int, name: str = "", column: Column | None = None) -> Message:
        key = "roster.entry" if self._raw.is_json else "roster.row"
        row = TEXT(key, number=number, name=f" ({clipped(name)})" if name else "")
        return TEXT(f"{key}-part", row=row, column=clipped(column.header)) if column else row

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
        outer = [header.partition(".")[0] if self._raw.is_json else header for header in headers]
        here, everywhere = Counter(outer[place] for place in places), Counter(outer)
        shown = [outer[p] if 1 < here[outer[p]] == everywhere[outer[p]] else headers[p] for p in places]
        named = (clipped(header) or f"#{place + 1}" for place, header in zip(places, shown, strict=True))
        return some(list(dict.fromkeys(named)), _MOST_COLUMNS_LISTED)

    def on_sheets(self, sheets: Sequence[WrittenSheet]) -> Iterator[Message]:
        for (kind, header), texts in self._doubts.items():
            words = [TEXT("roster.word", word=text, row=self.place(number)) for text, number in texts.items()]
            yield TEXT(f"roster.{kind}", column=header, words=some(words, 5))
        if without := [sheet["name"] for sheet in sheets if "hp" not in sheet]:
            yield TEXT("roster.no-health", names=some(without))
        times = Counter(plain(sheet["name"]) for sheet in sheets)
        if repeated := {plain(s["name"]): s["name"] for s in sheets if times[plain(s["name"])] > 1}:
            yield TEXT("roster.repeated", names=some(list(repeated.values())))
