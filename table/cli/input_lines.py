"""Lines from a pipe or a file, each as soon as it arrives, however the script was saved."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from ...engine import limits
from ...engine.content import encodings_for


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """An overlong line comes cut, though still too long to be taken; the rest of it is never held."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encodings = encodings_for(buffered.peek(4)[:4])
    is_wide = encodings[0].startswith(("utf-16", "utf-32"))
    # Latin-1 keeps the bytes as they are, so that each line can be tried in each encoding.
    text = io.TextIOWrapper(buffered, encodings[0] if is_wide else "latin-1", errors="replace")
    while line := text.readline(limits.REQUEST_SIZE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(limits.REQUEST_SIZE)
        yield (line if is_wide else _decoded(line.encode("latin-1"))).rstrip("\n").lstrip("\ufeff")


def _decoded(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")
