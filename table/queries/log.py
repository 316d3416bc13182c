"""`log [N]`: the last declarations in force, with their steps."""

from itertools import islice

from ...events import Declared
from ...projections.history import opener
from ...replays.telling.narration import line_of, narrate
from ...replays.telling.phrases import Told
from ..replies import Answer
from ..texts import TEXT
from . import Asking

_UNLESS_SAID = 20


def answer(asking: Asking) -> Answer:
    words, timeline = asking.words, asking.timeline
    steps = (step for step in timeline.history.chain(timeline.cursor.head) if step.kind == "declaration")
    declarations = [opener(step, Declared) for step in islice(steps, asking.query.number or _UNLESS_SAID)][
        ::-1
    ]
    rows: list[Told] = []
    shown = None
    for declared in declarations:
        if declared.round is not None and declared.round != shown:
            rows.append(Told("round", words.round(shown := declared.round)))
        rows += narrate([declared], words)
    result = [
        {
            "step": each.step,
            "round": each.round,
            "actor": each.action.actor,
            "line": line_of(each, words).say(asking.language),
        }
        for each in declarations
    ]
    return Answer(rows or [Told("note", TEXT("history.empty-log"))], result)
