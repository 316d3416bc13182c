"""`whatif`: what a correction would change."""

from ...replays.telling.changes import tell_line
from ...replays.telling.phrases import Told
from ..replies import Answer
from . import Asking


def answer(asking: Asking) -> Answer:
    steps, decision = asking.referee.suppose(asking.query.rest)
    rows, report = tell_line(asking.timeline.history, steps, asking.words, decision.reasons, supposed=True)
    # The steps were never written, so no row may show a step's number.
    unnumbered = [row._replace(style="verdict", step=None) if row.step else row for row in rows]
    return Answer([*unnumbered, Told("reminder", asking.words.text("change.supposed"))], report)
