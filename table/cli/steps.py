"""A step as an argument of a command: `12`, or `p12` for the players' step 12."""

from contextlib import suppress
from typing import NamedTuple

import click

from ...events.store.log import Log


class StepNumber(NamedTuple):
    number: int
    is_players: bool = False

    def in_view(self, whole: Log, view: str) -> int:
        """In the numbers of the view that is being read."""
        if not self.is_players or view != "full":
            return self.number
        from ...engine.views import PlayersView

        return PlayersView(whole).origin_of(self.number)


def step_number(text: str) -> StepNumber:
    """A click type. A plain number does not load the engine."""
    with suppress(ValueError):
        return StepNumber(int(text))
    from ...engine.language import read_step

    if found := read_step(text):
        return StepNumber(*found)
    raise click.BadParameter(text[:40])
