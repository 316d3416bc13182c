"""`log [N]`: the last declarations in force, with their steps, and the players' where those differ."""

from collections.abc import Sequence
from itertools import islice

from ....events import Declared
from ....projections.history import opener
from ....replays.narration.narrator import narrate
from ....replays.narration.phrases import Together, Told
from ...texts import TEXT
from ..replies import QueryResult
from . import QueryContext

_DEFAULT_COUNT = 20


def answer(context: QueryContext) -> QueryResult:
    words, timeline = context.words, context.timeline
    steps = (step for step in timeline.history.chain(timeline.cursor.head) if step.kind == "declaration")
    newest_first = list(islice(steps, context.query.number or _DEFAULT_COUNT))
    declarations = [opener(step, Declared) for step in reversed(newest_first)]
    theirs = _players_steps(context, declarations)
    rows: list[Told] = []
    headed_round = None
    for declared in declarations:
        if declared.round is not None and declared.round != headed_round:
            rows.append(Told("round", words.round(declared.round)))
            headed_round = declared.round
        (row,) = narrate([declared], words)
        marks = (
            [TEXT("history.players-step", step=theirs[declared.step])]
            if theirs.get(declared.step) not in (None, declared.step)
            else []
        )
        rows.append(row._replace(phrase=Together([row.phrase, words.aside(marks)])))
        rows += [
            Told("reminder", words.dispute(each))
            for each in timeline.disputes
            if each.target == declared.step
        ]
    result = [
        {
            "step": each.step,
            "players_step": theirs.get(each.step),
            "round": each.round,
            "actor": each.action.actor,
            "line": words.line(each).say(context.language),
        }
        for each in declarations
    ]
    return QueryResult(rows or [Told("note", TEXT("history.empty-log"))], result)


def _players_steps(context: QueryContext, declarations: Sequence[Declared]) -> dict[int, int | None]:
    if context.timeline is not context.referee.timeline:  # it is their own log
        return {each.step: each.step for each in declarations}
    view = context.referee.players_view()
    return {each.step: view.number_of(each.step) for each in declarations}
