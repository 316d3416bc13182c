"""`log [N]`: the last declarations in force, with their steps."""

from itertools import islice

from ...events import Declared
from ...projections.history import opener
from ...replays.telling.narration import narrate
from ...replays.telling.phrases import Told
from ..replies import Answer
from ..texts import TEXT
from . import Asking

_DEFAULT_COUNT = 20


def answer(asking: Asking) -> Answer:
    words, timeline = asking.words, asking.timeline
    steps = (step for step in timeline.history.chain(timeline.cursor.head) if step.kind == "declaration")
    newest_first = list(islice(steps, asking.query.number or _DEFAULT_COUNT))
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
            "line": words.line(each).say(asking.language),
        }
        for each in declarations
    ]
    return Answer(rows or [Told("note", TEXT("history.empty-log"))], result)
