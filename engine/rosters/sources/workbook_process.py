"""A program that turns the workbook on standard input into JSON: each sheet's rows of text, by its name.

It has a process to itself, with capped memory, because calamine makes room for every cell between a sheet's
corners, and aborts if it cannot. Two cells far apart, in a file of 2 KB, can ask for gigabytes.
"""

import io
import json
import re
import sys
from contextlib import suppress
from zipfile import ZipFile

NO_WORKBOOK = 1  # the status after any exception, which a damaged file can raise in many ways
TOO_LARGE = 3

_ERROR = re.compile(rb'(<c [^<>]*t=")e"')
_UNCOMPUTED = re.compile(rb'<c (r="\w+")[^<>]*><f[^<>]*>([^<>]*)</f>(?:<v ?/>|<v></v>)?</c>')


def main(memory: int, most_bytes: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        with suppress(ValueError):  # it is capped lower already, or this system has no such cap
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum

    try:
        book = CalamineWorkbook.from_filelike(_repacked(io.BytesIO(sys.stdin.buffer.read()), most_bytes))
        names = [sheet.name for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        grids = ((name, book.get_sheet_by_name(name).to_python(skip_empty_area=False)) for name in names)
        text = json.dumps({name: [list(map(_text, row)) for row in rows] for name, rows in grids})
    except MemoryError:
        sys.exit(TOO_LARGE)
    except CalamineError as error:
        sys.exit(TOO_LARGE if "limit exceeded" in str(error) else NO_WORKBOOK)
    if len(text) > most_bytes:
        sys.exit(TOO_LARGE)
    sys.stdout.write(text)


def _repacked(content: io.BytesIO, most_bytes: int) -> io.BytesIO:
    """With `#DIV/0!`, and a formula saved without its value, as text: calamine gives both as empty cells."""
    if not content.getvalue().startswith(b"PK"):
        return content
    repacked = io.BytesIO()
    with ZipFile(content) as source, ZipFile(repacked, "w") as target:
        if sum(member.file_size for member in source.infolist()) > most_bytes:
            sys.exit(TOO_LARGE)
        for member in source.infolist():
            with source.open(member) as file:
                part = file.read(member.file_size)  # and no more, should that be a lie
            part = _UNCOMPUTED.sub(rb'<c \1 t="str"><v>=\2</v></c>', _ERROR.sub(rb'\1str"', part))
            target.writestr(member.filename, part)
    repacked.seek(0)
    return repacked


def _text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
