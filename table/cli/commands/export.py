"""`asalto export`."""

import io
import select
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

import click
from attrs import evolve

from ....engine.views import View, open_view
from ....events.store.files import open_log
from ....events.store.salvage import salvage
from ....replays.exports.chronicle import chronicle
from ....replays.exports.cloudevents import cloudevents
from ....replays.exports.jsonl import jsonl
from ....replays.exports.selection import Selection
from ....replays.exports.spreadsheet import spreadsheet
from ...files import require_no_fight_at, write_whole
from ...texts import TEXT, CallError
from ..base import FILE, at_most_one, complain, fight_argument, subcommand, view_option

Format: TypeAlias = Callable[[Selection], Iterator[bytes]]

_STREAMS: dict[str, Format] = {"jsonl": jsonl, "cloudevents": cloudevents}
_DOCUMENTS: dict[str, Format] = {"csv": spreadsheet, "markdown": chronicle}
_FORMATS = _STREAMS | _DOCUMENTS
_POLL_SECONDS = 0.05


@subcommand("export")
@fight_argument
@click.option("--format", "form", type=click.Choice(list(_FORMATS)), default="jsonl")
@click.option("--output", type=FILE, metavar="FILE")
@click.option("--after", type=click.IntRange(0), default=0, metavar="SEQ")
@click.option("--in-force", is_flag=True)
@click.option("--follow", is_flag=True)
@click.option("--salvage", "salvaging", is_flag=True)
@view_option
def command(
    fight: Path,
    form: str,
    output: Path | None,
    after: int,
    in_force: bool,
    follow: bool,
    salvaging: bool,
    view: str,
    language: str,
) -> None:
    output = None if output == Path("-") else output
    at_most_one(follow=follow or None, salvage=salvaging or None)
    at_most_one(follow=follow or None, output=output)
    if follow and (in_force or form in _DOCUMENTS):
        raise CallError(TEXT("export.cannot-follow", option="--in-force" if in_force else f"--format {form}"))
    log, is_partial = salvage(fight) if salvaging else (open_log(fight), False)
    with closing(log):
        seen = open_view(log, view)
        in_force = in_force or form in _DOCUMENTS
        selection = Selection(seen.log, seen.log.length(), after, in_force, view, language, is_partial)
        if output:
            require_no_fight_at(output, fight)
            write_whole(output, _FORMATS[form](selection))
        else:
            _write(_FORMATS[form], selection)
        if follow:
            _follow(seen, _FORMATS[form], selection)
        if salvaging:
            verdict = "export.partial" if is_partial else "export.nothing-lost"
            complain(TEXT(verdict, path=fight, step=log.length()).say(language))


def _write(form: Format, selection: Selection) -> None:
    sys.stdout.buffer.writelines(form(selection))
    sys.stdout.buffer.flush()


def _follow(view: View, form: Format, written: Selection) -> None:
    """A log grows by whole lines, so each write ends with a line's last event."""
    while _is_still_read_after(_POLL_SECONDS):
        view.refresh()
        if (newest := view.log.length()) > written.until:
            after = max(written.after, view.log.step(written.until).seq)
            written = evolve(written, log=view.log, after=after, until=newest)
            _write(form, written)


def _is_still_read_after(seconds: float) -> bool:
    """Waits, unless the pipe is closed. Where that cannot be watched for, the next write finds it out."""
    try:
        watch = select.poll()
        watch.register(sys.stdout.fileno(), 0)  # errors and hang-ups are reported unasked
    except (AttributeError, io.UnsupportedOperation):
        pass
    else:
        if any(state & (select.POLLERR | select.POLLHUP) for _, state in watch.poll(0)):
            return False
    time.sleep(seconds)
    return True
