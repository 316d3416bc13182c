"""`state`."""

from ....replays.narration.phrases import Told
from ...screens.lineup import StateScreen
from ..replies import QueryResult
from ..wire import state_json
from . import QueryContext


def answer(context: QueryContext) -> QueryResult:
    state = context.timeline.state
    disputes = [Told("reminder", context.words.dispute(each)) for each in context.timeline.disputes]
    return QueryResult([Told("block", StateScreen(state)), *disputes], state_json(state, context.language))
