"""`asalto explain`."""

import click

from ....engine.views import open_view
from ....events.store.places import Place
from ....projections.history import History
from ....replays.narration.explanation import explanation
from ....replays.narration.layout import rows_text
from ....replays.narration.phrases import Wording
from ....replays.sources import log_of
from ..base import show, subcommand, view_option
from ..fights import fight_argument
from ..steps import StepNumber, step_number


@subcommand("explain")
@fight_argument
@click.argument("step", type=step_number)
@view_option
def command(fight: Place, step: StepNumber, view: str, language: str) -> None:
    with log_of(fight) as log:
        history = History(open_view(log, view).log)
        show(rows_text(explanation(history, step.in_view(log, view), Wording.of(history.log)), language))
