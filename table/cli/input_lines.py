"""Lines from a pipe or a file, each as soon as it arrives, however the script was saved."""

import io
from collections.abc import Iterator
from typing import BinaryIO

from ...engine import limits
from ...engine.content import encoding_of


def read_lines(stream: BinaryIO) -> Iterator[str]:
    """An overlong line comes cut, though still too long to be taken; the rest of it is never held."""
    buffered = stream if isinstance(stream, io.BufferedReader) else io.BufferedReader(stream)  # type: ignore[type-var]
    encoding = encoding_of(buffered.peek(4)[:4])
    is_wide = encoding.startswith(("utf_16", "utf_32"))
    # The start does not tell UTF-8 from Windows-1252, so Latin-1 keeps each line's bytes until it is whole.
    text = io.TextIOWrapper(buffered, encoding if is_wide else "latin-1", errors="replace")
    while line := text.readline(limits.REQUEST_SIZE):
        rest = line
        while rest and not rest.endswith("\n"):
            rest = text.readline(limits.REQUEST_SIZE)
        yield (line if is_wide else _decoded(line.encode("latin-1"))).rstrip("\n").lstrip("\ufeff")


def _decoded(line: bytes) -> str:
    return line.decode(encoding_of(line, may_be_wide=False), errors="replace")
