"""`asalto export`."""

import io
import select
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import TypeAlias

import click
from attrs import evolve

from ....engine.following import follow
from ....engine.views import View, open_view
from ....events.store.places import Place
from ....events.store.salvage import salvage
from ....replays.exports.chronicle import chronicle
from ....replays.exports.cloudevents import cloudevents
from ....replays.exports.jsonl import jsonl
from ....replays.exports.selection import Selection
from ....replays.exports.spreadsheet import spreadsheet
from ...files import require_no_fight_at, write_whole
from ...texts import TEXT, CallError
from ..base import FILE, at_most_one, carrying_on_unread, complain, subcommand, view_option
from ..fights import fight_argument

Format: TypeAlias = Callable[[Selection], Iterator[bytes]]

_STREAMS: dict[str, Format] = {"jsonl": jsonl, "cloudevents": cloudevents}
_DOCUMENTS: dict[str, Format] = {"csv": spreadsheet, "markdown": chronicle}
_FORMATS = _STREAMS | _DOCUMENTS


@subcommand("export")
@fight_argument
@click.option("--format", "form", type=click.Choice(list(_FORMATS)), default="jsonl")
@click.option("--output", type=FILE, metavar="FILE")
@click.option("--after", type=click.IntRange(0), default=0, metavar="SEQ")
@click.option("--in-force", is_flag=True)
@click.option("--follow", "following", is_flag=True)
@click.option("--salvage", "salvaging", is_flag=True)
@view_option
def command(
    fight: Place,
    form: str,
    output: Path | None,
    after: int,
    in_force: bool,
    following: bool,
    salvaging: bool,
    view: str,
    language: str,
) -> None:
    output = None if output == Path("-") else output
    at_most_one(follow=following or None, salvage=salvaging or None)
    at_most_one(follow=following or None, output=output)
    if following and (in_force or form in _DOCUMENTS):
        raise CallError(TEXT("export.cannot-follow", option="--in-force" if in_force else f"--format {form}"))
    log, is_partial = salvage(fight) if salvaging else (fight.open(), False)
    with closing(log):
        seen = open_view(log, view)
        in_force = in_force or form in _DOCUMENTS
        selection = Selection(seen.log, seen.log.length(), after, in_force, view, language, is_partial)
        if output:
            require_no_fight_at(output, fight.file)
            write_whole(output, _FORMATS[form](selection))
        else:
            with carrying_on_unread():
                _write(_FORMATS[form](selection))
                if following:
                    _follow(fight, seen, _FORMATS[form], selection)
        if salvaging:
            verdict = "export.partial" if is_partial else "export.nothing-lost"
            complain(TEXT(verdict, path=fight, step=log.length()).say(language))


def _write(chunks: Iterable[bytes]) -> None:
    sys.stdout.buffer.writelines(chunks)
    sys.stdout.buffer.flush()


def _follow(fight: Place, view: View, form: Format, written: Selection) -> None:
    """A log grows by whole lines, so each write ends with a line's last event."""

    def read_news() -> list[bytes]:
        nonlocal written
        view.refresh()
        if (newest := view.log.length()) <= written.until:
            return []
        news = evolve(written, after=max(written.after, view.log.step(written.until).seq), until=newest)
        chunks, written = list(form(news)), news  # all is read first, so that a second try misses nothing
        return chunks

    for chunks in follow(fight, read_news, lambda why: complain(why.say(written.language)), _is_still_read):
        _write(chunks)


def _is_still_read() -> bool:
    """Where a closed pipe cannot be looked for, the next write finds it out."""
    try:
        watch = select.poll()
        watch.register(sys.stdout.fileno(), 0)  # errors and hang-ups are reported unasked
    except (AttributeError, io.UnsupportedOperation):
        return True
    return not any(state & (select.POLLERR | select.POLLHUP) for _, state in watch.poll(0))
