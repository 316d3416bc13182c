"""`state`."""

from ...replays.telling.phrases import Told
from ..replies import Answer
from ..screens import TableScreen
from ..wire import state_json
from . import Asking


def answer(asking: Asking) -> Answer:
    table = asking.timeline.table
    return Answer([Told("block", TableScreen(table))], state_json(table, asking.language))
