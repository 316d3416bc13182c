"""`asalto replay`."""

from collections.abc import Iterator
from pathlib import Path

import click

from ....engine.views import open_view
from ....events.errors import log_error
from ....events.store.log import Log
from ....events.store.places import Place
from ....projections.history import History
from ....replays.narration.layout import row_text
from ....replays.narration.phrases import Wording
from ....replays.narration.replay import replay_rows, start_of_round
from ....replays.sources import log_of
from ...files import require_no_fight_at, require_no_other_work_at, write_whole
from ...screens import state_text
from ...texts import TEXT
from ..base import FILE, at_most_one, complain, show, subcommand, view_option
from ..fights import fight_argument


@subcommand("replay")
@fight_argument
@click.option("--round", "round_number", type=int, metavar="N")
@click.option("--as-played", is_flag=True)
@click.option("--html", type=FILE, metavar="OUT")
@view_option
def command(
    fight: Place, round_number: int | None, as_played: bool, html: Path | None, view: str, language: str
) -> None:
    at_most_one(as_played=as_played or None, html=html)
    with log_of(fight) as whole:
        log = open_view(whole, view).log
        if html is None:
            for text in _replay(log, round_number, as_played, language):
                show(text)
            return
        require_no_fight_at(html, fight.file)
        require_no_other_work_at(html)
        from ...web.replay_page import replay_page

        write_whole(html, [replay_page(log, language, round_number, whole.image).encode()])
        show(TEXT("history.written", path=html).say(language))
        if view == "full":
            complain(TEXT("history.master-page").say(language))


def _replay(log: Log, round_number: int | None, as_played: bool, language: str) -> Iterator[str]:
    history = History(log)
    replay = replay_rows(history, Wording.of(log), round_number, as_played)
    rows = (row_text(row, language) for row in replay)
    if round_number is None:
        yield from rows
        return
    if as_played:  # the round may have been undone, so only its rows tell whether there was one
        if not (told := list(rows)):
            raise log_error("no-such-round", round=round_number)
        yield from told
        return
    before, after = start_of_round(history, round_number), history.end_of_round(round_number)
    yield f"{TEXT('history.before').say(language)}: {state_text(before, language)}\n"
    yield from rows
    yield f"\n{TEXT('history.after').say(language)}: {state_text(after, language)}"
