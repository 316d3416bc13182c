"""A roster's file, read once for all the formats that look at it."""

import re
from functools import cached_property
from pathlib import Path
from typing import Self

from ... import registry
from ...content.files import is_json, parse_data, read_bytes, text_of
from ...errors import TEXT, InputError, input_error
from ...rules.stat_blocks import StatBlockReader
from ...scenarios import key_for
from ..raw import clipped

_WITH_SHEET = re.compile(r"(.+?\.(?:xls[xmb]?|ods))#(.+)", re.IGNORECASE)
_MAP_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt")
_STRANGERS = {
    "map": rb'\A\W*\{.*"(map_origin|line_of_sight)"',
    "picture": rb"\A(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP)",
    "pdf": rb"\A%PDF-",
    "export": rb'\A\W*\{[^\n]*"type": ?"[\w.]*fight_opened"',
    "page": rb"(?i)\A\W*<(!doctype html|html)",
}
_TELLING_BYTES = 2_000


class RosterFile:
    def __init__(self, path: Path, sheet: str | None, block_reader: StatBlockReader | None) -> None:
        self.path, self.sheet, self.block_reader = path, sheet, block_reader

    @classmethod
    def at(cls, path: Path, block_reader: StatBlockReader | None) -> Self:
        """`foes.xlsx#Orcs` names one sheet of a workbook."""
        found = _WITH_SHEET.fullmatch(str(path))
        if found and not path.exists():
            return cls(Path(found[1]), found[2], block_reader)
        return cls(path, None, block_reader)

    @cached_property
    def content(self) -> bytes:
        return read_bytes(self.path)

    @cached_property
    def text(self) -> str:
        if not (text := text_of(self.path, self.content)).strip():
            raise input_error("empty", path=self.path)
        return text

    @cached_property
    def is_json(self) -> bool:
        return is_json(self.path, self.text)

    @cached_property
    def data(self) -> object:
        """What it holds, if it is JSON and no scenario."""
        data = parse_data(self.path, self.text, keeps_repeats=True) if self.is_json else None
        return None if isinstance(data, dict) and key_for("rules", data) else data

    def seems(self, kind: str, **facts: object) -> InputError:
        return input_error("no-sheets", path=self.path, what=TEXT(f"seems.{kind}", **facts))

    def seems_text(self) -> InputError:
        """For what no format has read. It may hold stat blocks that only another game reads."""
        for game in () if self.block_reader else registry.working():
            if game.stat_blocks and any(game.stat_blocks({}, {}).find(self.text)):
                return self.seems("stat-blocks", game=game.id)
        return self.seems("text", start=clipped(self.text.lstrip()))

    def refuse_strangers(self) -> None:
        """Files that are handed over by mistake, told by how they start."""
        start = self.content[:_TELLING_BYTES]
        if self.path.suffix.lower() in _MAP_SUFFIXES:
            raise self.seems("map")
        for kind, pattern in _STRANGERS.items():
            if re.search(pattern, start, re.DOTALL):
                raise self.seems(kind)
