"""The question that waits, and how many steps have led here."""

from attrs import define

from ...events import Answered, Asked, Declared
from . import folds


@define
class PendingQuestion:
    question: Asked | None = None
    links: int = 0

    @folds(Declared, Answered)
    def _step_opened(self, event: Declared | Answered) -> None:
        self.question = None
        self.links += 1

    @folds(Asked)
    def _asked(self, event: Asked) -> None:
        self.question = event
