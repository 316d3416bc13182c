"""`log [N]`: the last declarations in force, with their steps."""

from itertools import islice

from ....events import Declared
from ....projections.history import opener
from ....replays.narration.narrator import narrate
from ....replays.narration.phrases import Told
from ...texts import TEXT
from ..replies import QueryResult
from . import QueryContext

_DEFAULT_COUNT = 20


def answer(context: QueryContext) -> QueryResult:
    words, timeline = context.words, context.timeline
    steps = (step for step in timeline.history.chain(timeline.cursor.head) if step.kind == "declaration")
    newest_first = list(islice(steps, context.query.number or _DEFAULT_COUNT))
    declarations = [opener(step, Declared) for step in reversed(newest_first)]
    rows: list[Told] = []
    headed_round = None
    for declared in declarations:
        if declared.round is not None and declared.round != headed_round:
            rows.append(Told("round", words.round(declared.round)))
            headed_round = declared.round
        rows += narrate([declared], words)
    result = [
        {
            "step": each.step,
            "round": each.round,
            "actor": each.action.actor,
            "line": words.line(each).say(context.language),
        }
        for each in declarations
    ]
    return QueryResult(rows or [Told("note", TEXT("history.empty-log"))], result)
