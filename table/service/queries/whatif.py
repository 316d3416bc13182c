"""`whatif`: what a correction would change."""

from ....replays.narration.changes import tell_line
from ....replays.narration.phrases import Told
from ..replies import QueryResult
from . import QueryContext


def answer(context: QueryContext) -> QueryResult:
    steps, decision = context.referee.suppose(context.query.rest)
    rows, report = tell_line(context.timeline.history, steps, context.words, decision, supposed=True)
    # The steps were never written, so no row may show a step's number.
    unnumbered = [row._replace(style="verdict", step=None) if row.step else row for row in rows]
    return QueryResult([*unnumbered, Told("reminder", context.words.text("change.supposed"))], report)
