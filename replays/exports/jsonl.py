"""JSON Lines: each event as it is stored, so that the hash chain can be checked from the export alone."""

from collections.abc import Iterator

from .selection import Selection


def jsonl(selection: Selection) -> Iterator[bytes]:
    for step in selection.steps():
        yield b"".join(line + b"\n" for _, line in selection.stored(step))
