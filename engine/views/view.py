"""What every view can do, and the view that hides nothing."""

from collections.abc import Sequence
from typing import Protocol

from ...events import Action, FightOpened
from ...events.chain import Step, seal_of, sealed_step
from ...events.store.log import Log

PLAYERS_ID = "players-"


class View(Protocol):
    @property
    def log(self) -> Log:
        """Append-only, with `seq` and `step` numbers of its own."""

    def refresh(self) -> None:
        """Takes in what has been written to the fight since."""

    def shown_for(self, line: Sequence[Step]) -> list[Step]:
        """The steps that one of the fight's lines added to the view."""

    def seal_after(self, step: int) -> str:
        """The seal of the line that holds this step, which an audit can prove."""


class FullView:
    def __init__(self, log: Log) -> None:
        self.log = log

    def refresh(self) -> None:
        """It is the fight's own log."""

    def shown_for(self, line: Sequence[Step]) -> list[Step]:
        return list(line)

    def seal_after(self, step: int) -> str:
        return seal_of(self.log.step(step).hash)


def seal_for(view: View, steps: Sequence[Step]) -> str | None:
    """If these steps of the view end a round or the fight."""
    return view.seal_after(step.number) if (step := sealed_step(steps)) else None


def is_players_opening(opened: FightOpened) -> bool:
    """Whether a log or an export that begins so is a players' view, and not a whole fight."""
    return opened.id.startswith(PLAYERS_ID)


UNEXPLAINED = Action("happen")
"""Stands for a line that the players may not see, where they see something come of it."""
