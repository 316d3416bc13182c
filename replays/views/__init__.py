"""Who may see what. A view is itself a log, so whatever reads a log can read a view."""

from typing import Protocol

from ...events.store.log import Log


class View(Protocol):
    @property
    def log(self) -> Log:
        """Append-only, with `seq` and `step` numbers of its own."""

    def refresh(self) -> None:
        """Takes in what has been written to the fight since."""


class FullView:
    def __init__(self, log: Log) -> None:
        self.log = log

    def refresh(self) -> None:
        """It is the fight's own log."""


def open_view(log: Log, name: str) -> View:
    """`full` or `players`, up to date."""
    return {"full": FullView}[name](log)
