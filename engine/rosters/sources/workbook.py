"""Excel's and LibreOffice's workbooks. A formula gives the value that was saved with it."""

import json
import subprocess
import sys
from contextlib import suppress

from ....events.text import plain
from ... import limits
from ...content.files import WORKBOOK_STARTS, require_small
from ...errors import TEXT, input_error
from ..raw import RawRoster, some
from . import workbook_process
from .file import RosterFile
from .grids import find_header, read_grid


def read(file: RosterFile) -> RawRoster | None:
    if not file.content.startswith(WORKBOOK_STARTS):
        return None
    sheets = _sheets(file)
    names = [name for name in sheets if file.sheet is None or plain(name) == plain(file.sheet)]
    if not names:
        raise input_error("no-such-sheet", path=file.path, name=file.sheet, known=some(list(sheets)))
    headers = {name: header for name in names if (header := find_header(sheets[name]))}
    if not headers:
        raise file.seems("workbook", sheets=some(names))
    # An empty template may name more fields than the sheet that is in use.
    best = max(headers, key=lambda name: (len(sheets[name]) > headers[name].number, headers[name].recognised))
    notes = [TEXT("roster.sheet", name=best)] if len(sheets) > 1 else []
    if others := [name for name in headers if name != best]:
        notes.append(TEXT("roster.other-sheets", names=some(others), example=f"{file.path.name}#{others[0]}"))
    roster = read_grid(sheets[best], headers[best], file)
    return roster._replace(notes=[*notes, *roster.notes])


def _sheets(file: RosterFile) -> dict[str, list[list[str]]]:
    require_small(file.path, file.content)
    memory, size, seconds = limits.WORKBOOK_MEMORY, limits.UNPACKED_BYTES, limits.WORKBOOK_SECONDS
    command = [sys.executable, "-P", workbook_process.__file__, str(memory), str(size)]
    with suppress(subprocess.TimeoutExpired):
        done = subprocess.run(command, input=file.content, capture_output=True, timeout=seconds, check=False)
        if done.returncode == workbook_process.NO_WORKBOOK:
            raise file.seems("packed")
        if done.returncode == 0:
            return dict(json.loads(done.stdout))
    raise input_error(
        "large-workbook", path=file.path, megabytes=size // 10**6, memory=memory // 10**6, seconds=seconds
    )
