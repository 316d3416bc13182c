"""CSV, TSV and Markdown's tables."""

import csv
import io
import re
from collections.abc import Iterator
from pathlib import Path

from ... import limits
from ...content.validation import MOST_FAULTS
from ...errors import input_error
from ..raw import RawRoster, require_within_limits
from .file import RosterFile
from .grids import find_header, read_grid

_SEPARATORS = ",;\t|"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)


def read(file: RosterFile) -> RawRoster | None:
    if file.is_json:
        return None
    separators = _SEPARATORS
    text = file.text.rstrip(f"{separators} \n")  # a sheet can end in a million empty rows
    if (declared := _DECLARED.match(text)) and declared[1] not in '" ':
        separators, text = declared[1], text[declared.end() :]
    headers = {each: found for each in separators if (found := find_header(_records(text, each, file.path)))}
    if not headers:
        raise file.seems_text()
    separator = max(headers, key=lambda each: headers[each].recognised)
    return read_grid(_records(text, separator, file.path), headers[separator], file)


def _records(text: str, separator: str, path: Path) -> Iterator[list[str] | None]:
    """A stray quote would swallow the rows after it, so reading starts again on the line below."""
    padded = re.compile(f'" +(?={re.escape(separator)}|$)', re.MULTILINE)  # as in `"Paco" ; 18`
    lines = io.StringIO(padded.sub('"', text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    broken = 0
    for _ in range(2 * limits.ROSTER_SHEETS):  # every other row may be blank
        start = lines.tell()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error:
            if (broken := broken + 1) > MOST_FAULTS:
                raise input_error("many-quotes", path=path, count=MOST_FAULTS) from None
            lines.seek(start)
            lines.readline()
            yield None
        else:
            require_within_limits(path, 0, len(cells))
            yield cells
    require_within_limits(path, 2 * limits.ROSTER_SHEETS, 0)
