"""The state from the log alone."""

import msgspec

from ..events.codec import step_decoder, unreadable
from ..projections import State
from ..projections.fold import FightState
from ..projections.history import History
from ..projections.outlines import OUTLINED_TYPES
from ..projections.state import state_of
from .sources import Fight, log_of

_DECODER = step_decoder(OUTLINED_TYPES.values())


def rebuild(fight: Fight) -> State:
    """The state of a fight or fight file, folded from its first event with no snapshot and no rule.

    It takes the events as they are stored. To learn whether they have been tampered with, `audit` them.
    """
    state = FightState()
    with log_of(fight) as log:
        newest = log.length()
        retracted = History(log).retracted(newest)
        for number, body in log.bodies(newest):
            if number in retracted:  # revisions and seeds may stay: no part of the state heeds them
                continue
            try:
                state.fold(_DECODER.decode(body))
            except (msgspec.DecodeError, UnicodeDecodeError, KeyError) as error:
                raise unreadable(number, log.step(number).body) from error  # which checks its hash first
    return state_of(state)
