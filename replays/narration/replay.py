"""A fight or one round, told from the log."""

from collections.abc import Iterator

from ...events import Answered, Damaged, Declared, Event, Healed, Revised, RoundEnded, RoundStarted
from ...events.errors import log_error
from ...projections.fold import FightState
from ...projections.history import History
from .narrator import narrate
from .phrases import Together, Told, Wording


def replay_rows(
    history: History, words: Wording, round_number: int | None = None, as_played: bool = False
) -> Iterator[Told]:
    """The steps in force and the corrections that stand; or, as played, every step of the log."""
    until = history.log.length()
    retracted = history.retracted(until)
    now = None
    for step in history.log.steps(until=until):
        is_void = step.number in retracted
        if is_void and not as_played:
            continue
        events = step.events()
        if isinstance(events[0], Revised) and not (as_played or _stands(events[0], retracted)):
            continue
        dated = list(_with_rounds(events, now))
        now = dated[-1][0]
        wanted = [event for its_round, event in dated if round_number in (None, its_round)]
        for row in narrate(wanted, words):
            yield _marked_void(row, words) if is_void and row.step else row


def _marked_void(row: Told, words: Wording) -> Told:
    return row._replace(phrase=Together([row.phrase, words.text("change.void")]))


def _stands(revised: Revised, retracted: set[int]) -> bool:
    return revised.kind not in ("undo", "redo") and revised.target in retracted


def _with_rounds(events: list[Event], now: int | None) -> Iterator[tuple[int | None, Event]]:
    """Each event with its round. What `start` rolls belongs to the round that it begins."""
    first = events[0]
    if isinstance(first, Declared):
        begun = (event.round for event in events if isinstance(event, RoundStarted))
        now = next(begun, None) if first.round is None else first.round
    for event in events:
        if isinstance(event, RoundStarted):
            now = event.round
        yield now, event


def start_of_round(history: History, round_number: int) -> FightState:
    """The state once a round in force had its order, and before anything happened in it."""
    state = FightState()
    for event in (event for step in history.in_force() for event in step.events()):
        happens = isinstance(event, Declared | Answered | Damaged | Healed | RoundEnded)
        if happens and state.initiative.round == round_number:
            break
        state.fold((event,))
    if state.initiative.round != round_number:
        raise log_error("no-such-round", round=round_number)
    return state
