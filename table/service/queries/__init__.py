"""The lines that record nothing. Each has a module of its name, with `answer(context) -> QueryResult`."""

from attrs import frozen

from ....engine.language import Query
from ....engine.referee import Referee
from ....engine.requests import Request
from ....projections.fold import FightState
from ....projections.timeline import Timeline
from ....replays.narration.phrases import Wording


@frozen
class QueryContext:
    query: Query
    request: Request
    referee: Referee
    timeline: Timeline  # as the sender may see it
    state: FightState  # the timeline's, and for a seat with its own combatants whole
    words: Wording
    language: str
