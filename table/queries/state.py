"""`state`."""

from ...replays.telling.phrases import Joined, Told
from ..replies import Answer
from ..screens import table_text
from ..wire import state_json
from . import Asking


def answer(asking: Asking) -> Answer:
    table = asking.timeline.table
    return Answer(
        [Told("block", Joined([table_text(table, asking.language)]))], state_json(table, asking.language)
    )
