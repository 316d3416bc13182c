"""The state from the log alone."""

from collections.abc import Iterator
from itertools import chain, pairwise
from typing import Union

import msgspec

from ..events.store.log import Log
from ..projections import State
from ..projections.fold import FightState
from ..projections.history import History, fold_step
from ..projections.outlines import OUTLINED_TYPES
from ..projections.state import state_of
from .sources import Fight, log_of

_PAGE = 64  # steps. With more, each page outgrows the memory that the allocator keeps at hand.
_DECODER = msgspec.json.Decoder(list[list[Union[tuple(OUTLINED_TYPES.values())]]])  # type: ignore[misc]  # noqa: UP007


def rebuild(fight: Fight) -> State:
    """The state of a fight or fight file, folded from its first event with no snapshot and no rule.

    It takes the events as they are stored. To learn whether they have been tampered with, `audit` them.
    """
    with log_of(fight) as log:
        return state_of(_by_pages(log) or _by_steps(log))


def _by_pages(log: Log) -> FightState | None:
    """None if something is amiss."""
    state = FightState()
    for after, until in _pages_in_force(log):
        try:
            steps = _DECODER.decode(b"[%s]" % log.bodies(after, until))
            state.fold(chain.from_iterable(steps))
        except (msgspec.DecodeError, UnicodeDecodeError, KeyError):
            return None
        if len(steps) != until - after:
            return None
    return state


def _pages_in_force(log: Log) -> Iterator[tuple[int, int]]:
    """Revisions and asides may stay in them: no part of the state heeds those."""
    newest = log.length()
    retracted = sorted(step for step in History(log).retracted(newest) if 0 < step <= newest)
    for gap, next_gap in pairwise([0, *retracted, newest + 1]):
        for after in range(gap, next_gap - 1, _PAGE):
            yield after, min(after + _PAGE, next_gap - 1)


def _by_steps(log: Log) -> FightState:
    """The slow way, which names the step that is at fault."""
    state = FightState()
    for step in History(log).in_force():
        fold_step(state, step)
    return state
