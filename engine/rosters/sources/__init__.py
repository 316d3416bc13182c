"""The formats that a roster can have, a module or a folder each.

A format's `read` takes a `RosterFile` and gives a `RawRoster`, or None if the file is not of that format.
Tables go through `grids`, and lists of creatures through `objects`.
"""

from ..raw import RawRoster
from . import (
    delimited,
    fight_club,
    foundry,
    improved_initiative,
    markdown,
    objects,
    open5e,
    stat_blocks,
    workbook,
)
from .file import RosterFile

__all__ = ["RosterFile", "read_source"]

FORMATS = (
    workbook,
    fight_club,
    foundry,
    improved_initiative,
    open5e,
    objects,
    stat_blocks,
    markdown,
    delimited,
)
"""In the order in which they are tried, so the less particular come later."""


def read_source(file: RosterFile) -> RawRoster | None:
    """None for a scenario. Raises InputError, which says what a file without sheets seems to be."""
    file.refuse_strangers()
    return next(filter(None, (source.read(file) for source in FORMATS)), None)
