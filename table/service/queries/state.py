"""`state`."""

from ....replays.narration.phrases import Told
from ...screens.last_area import last_area
from ...screens.lineup import StateScreen
from ..replies import QueryResult
from ..wire import state_json
from . import QueryContext


def answer(context: QueryContext) -> QueryResult:
    state = context.state
    screen = StateScreen(state, last_area(context.timeline.history, context.timeline.cursor.head))
    disputes = [Told("reminder", context.words.dispute(each)) for each in context.timeline.disputes]
    return QueryResult([Told("block", screen), *disputes], state_json(state, context.language))
