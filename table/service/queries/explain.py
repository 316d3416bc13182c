"""`explain [STEP]`. Without a step: the last one in force that rolled dice, or else the last of all."""

from itertools import islice

from ....engine.dice import rolls_in
from ....replays.narration.explanation import explanation
from ....replays.narration.layout import rows_text
from ..replies import QueryResult
from . import QueryContext

_LOOK_BACK = 20


def answer(context: QueryContext) -> QueryResult:
    history, number = context.timeline.history, context.query.number
    if number is None:
        head = context.timeline.cursor.head
        recent = islice(history.chain(head), _LOOK_BACK)
        number = next((step.number for step in recent if rolls_in(step.events())), head)
    rows = explanation(history, number, context.words)
    return QueryResult(rows, {"step": number, "text": rows_text(rows, context.language)})
