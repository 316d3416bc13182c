"""What can still be read of a damaged fight file."""

from contextlib import closing
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ..chain import Step, index_step
from ..errors import LogError, log_error
from .files import connect, overlook_missing_pages, require_our_format, scratch_log
from .log import Log
from .sqlite import SqliteLog


class Salvage(NamedTuple):
    log: Log
    is_partial: bool


def salvage(path: Path) -> Salvage:
    """The whole lines before the first damage. Later steps build on what is lost, so they are left."""
    saved = scratch_log()
    with closing(SqliteLog(connect(path))) as damaged:
        overlook_missing_pages(damaged.connection)
        require_our_format(damaged.connection)
        try:
            _copy_lines(damaged, saved)
        except LogError as error:
            if error.code not in ("no-such-step", "damaged-step", "damaged", "unreachable"):
                raise
            reached_end = error.code == "no-such-step" and error.message.facts["newest"] == saved.length()
    if not saved.length():
        raise log_error("nothing-to-salvage", path=path)
    return Salvage(saved, is_partial=not reached_end)


def _copy_lines(damaged: SqliteLog, saved: Log) -> None:
    """Until a step cannot be had. Steps are read by number, since a scan would stop at a lost page."""
    previous: Step | None = None
    line: list[Step] = []
    for number in count(1):
        # Indexed anew, since the hash covers the events and not the columns beside them.
        previous = index_step(previous, damaged.step(number).body, opens_line=not line)
        line.append(previous)
        if previous.events()[-1].last:
            saved.append(line)
            line = []
