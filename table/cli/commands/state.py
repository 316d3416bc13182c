"""`asalto state`. To start quickly, `--json` loads neither the engine nor a catalogue unless it must."""

from contextlib import closing

import click
import msgspec

from ....events.store.log import Log
from ....events.store.places import Place
from ....projections.history import History
from ...service.wire import state_json
from ..base import (
    at_most_one,
    complain,
    json_option,
    show,
    subcommand,
    view_option,
    write_json,
)
from ..fights import fight_argument
from ..steps import StepNumber, step_number


@subcommand("state")
@fight_argument
@click.option("--at", type=step_number, metavar="STEP")
@click.option("--round", "round_number", type=int, metavar="N")
@json_option
@view_option
def command(
    fight: Place, at: StepNumber | None, round_number: int | None, as_json: bool, view: str, language: str
) -> None:
    at_most_one(at=at, round=round_number)
    with closing(fight.open()) as whole:
        log: Log = whole
        if view != "full":
            from ....engine.views import open_view

            log = open_view(whole, view).log
        history = History(log)
        if round_number is not None:
            head, state = 0, history.end_of_round(round_number)
        else:
            head = (history.cursor() if at is None else history.cursor_as_of(at.in_view(whole, view))).head
            state = history.state_at(head)
        if as_json:
            write_json(msgspec.json.encode(state_json(state, language)))
            return
        from ...screens import state_text
        from ...screens.last_area import last_area

        show(state_text(state, language, last_area(history, head)))
    _say_if_game_is_missing(state.setting.rules, language)


def _say_if_game_is_missing(game: str, language: str) -> None:
    from ....engine import InputError, registry

    try:
        registry.load(game)
    except InputError as error:
        complain(error.say(language))
