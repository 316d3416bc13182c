"""Stat blocks as plain text or Markdown, for a game that reads them itself."""

import re

from ...rules.stat_blocks import StatBlockReader
from ..blocks import HEADER
from ..columns import fields_named
from ..raw import RawRoster, Row
from .file import RosterFile


def read(file: RosterFile) -> RawRoster | None:
    if not file.block_reader or file.is_json or file.path.suffix.lower() in (".csv", ".tsv"):
        return None
    first_cells = re.split(r"[,;\t|]", file.text.lstrip().partition("\n")[0][:2000])
    if first_cells[1:] and "name" in fields_named(first_cells):  # a table, which may have blocks in its cells
        return None
    roster = roster_in(file.text, file.block_reader)
    return roster if roster.rows else None


def roster_in(text: str, reader: StatBlockReader) -> RawRoster:
    found = enumerate(reader.find(text), 1)
    rows = [Row(number, {0: name, 1: block}) for number, (name, block) in found]
    return RawRoster(["name", HEADER], rows, is_grid=False)
