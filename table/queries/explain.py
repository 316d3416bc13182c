"""`explain [STEP]`. Without a step: the last one in force that rolled dice, or else the last of all."""

from itertools import islice

from ...engine.dice.cup import rolls_in
from ...replays.telling.explanation import explanation
from ...replays.telling.layout import rows_text
from ..replies import Answer
from . import Asking

_LOOK_BACK = 20


def answer(asking: Asking) -> Answer:
    history, number = asking.timeline.history, asking.query.number
    if number is None:
        head = asking.timeline.cursor.head
        recent = islice(history.chain(head), _LOOK_BACK)
        number = next((step.number for step in recent if rolls_in(step.events())), head)
    rows = explanation(history, number, asking.words)
    return Answer(rows, {"step": number, "text": rows_text(rows, asking.language)})
