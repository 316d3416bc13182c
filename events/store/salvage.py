"""What can still be read of a damaged fight."""

from contextlib import closing
from itertools import count
from typing import NamedTuple

from ..chain import Step, index_step, link
from ..errors import LogError, log_error
from .files import connect, overlook_missing_pages, require_our_format, scratch_log
from .log import Log
from .places import Place
from .sqlite import SqliteLog


class Salvage(NamedTuple):
    log: Log
    is_partial: bool


def salvage(fight: Place) -> Salvage:
    """The whole lines before the first damage. Later steps build on what is lost, so they are left."""
    saved = scratch_log()
    with closing(_open_what_is_left(fight)) as damaged:
        try:
            _copy_lines(damaged, saved)
        except LogError as error:
            if error.code not in ("no-such-step", "damaged-step", "damaged", "unreachable"):
                raise
            reached_end = error.code == "no-such-step" and error.message.facts["newest"] == saved.length()
    if not saved.length():
        raise log_error("nothing-to-salvage", path=fight)
    return Salvage(saved, is_partial=not reached_end)


def _open_what_is_left(fight: Place) -> Log:
    if not fight.file:
        return fight.open(verify=False)
    log = SqliteLog(connect(fight.file), verify=False)
    try:
        overlook_missing_pages(log.connection)
        require_our_format(log.connection)
    except BaseException:
        log.close()
        raise
    return log


def _copy_lines(damaged: Log, saved: Log) -> None:
    """Until a step cannot be had. Steps are read by number, since a scan would stop at a lost page."""
    previous: Step | None = None
    line: list[Step] = []
    for number in count(1):
        # Indexed anew, since the hash covers the events and not the columns beside them.
        stored = damaged.step(number)
        if link(previous.hash if previous else "", stored.body) != stored.hash:
            raise log_error("damaged-step", step=number)
        previous = index_step(previous, stored.body, opens_line=not line)
        line.append(previous)
        if previous.events()[-1].last:
            saved.append(line)
            line = []
