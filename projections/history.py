"""Which steps are in force, where undo and redo lead, and the state at any step.

Each declaration and answer names its parent, so they form a tree. The *head* is the newest step in force,
and the steps in force are the chain from it back to the opening. A *position* is where undo stands: the
last step of a line. It is the head itself, except after a correction that played nothing again.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple, TypeVar

from ..events import Answered, Declared, Event, Revised, RoundEnded, RoundStarted
from ..events.chain import ASIDES, Step
from ..events.codec import decode_step
from ..events.errors import log_error
from ..events.store.log import Log
from . import snapshots
from .fold import FightState

Opener = TypeVar("Opener", bound=Event)


class Cursor(NamedTuple):
    head: int
    position: int
    redoable: int | None  # the undo that a redo would reverse


def opener(step: Step, kind: type[Opener]) -> Opener:
    """A step's first event, which says what kind of step it is."""
    event = step.events()[0]
    if not isinstance(event, kind):
        raise log_error("damaged-step", step=step.number)
    return event


@lru_cache(maxsize=4)
def revision_in(step: Step) -> Revised:
    """Remembered, since an undo may list the whole fight, and each redo looks at it again."""
    return opener(step, Revised)


def fold_step(state: FightState, step: Step) -> None:
    try:
        state.fold(decode_step(step.number, step.body))
    except KeyError as error:  # an event about someone who is not there
        raise log_error("damaged-step", step=step.number) from error


def _require_link(step: Step) -> Step:
    if step.parent is None or step.parent >= step.number:
        raise log_error("damaged-step", step=step.number)
    return step


class History:
    def __init__(self, log: Log) -> None:
        self.log = log
        self.unsaved: dict[int, bytes] = {}  # snapshots that the log lacks, for the next writer to keep

    def cursor_after(self, number: int) -> Cursor:
        step = self.log.step(number)
        while step.kind in ASIDES:
            step = self.log.step(step.number - 1)
        if step.kind != "revision":
            return Cursor(step.number, step.number, None)
        revised = revision_in(step)
        if revised.kind in ("undo", "redo"):
            return Cursor(revised.head, revised.target, revised.redoable)
        return Cursor(revised.head, step.number, None)

    def cursor(self) -> Cursor:
        return self.cursor_after(self.log.length())

    def cursor_as_of(self, number: int) -> Cursor:
        """After the step that a person names. A correction's own step stands for the whole of it."""
        step = self.log.step(number)
        return self.cursor_after(self._end_of_line(step) if step.kind == "revision" else number)

    def state_at(self, head: int) -> FightState:
        """A new state for the chain that ends at `head`: its nearest snapshot, and the steps since."""
        state = FightState()
        since = []
        for step, kept in self.log.chain_with_snapshots(head):
            _require_link(step)
            snapshot = self.unsaved.get(step.number) or kept
            if snapshot and (found := snapshots.unpack(snapshot, step)):
                state = found
                break
            since.append(step)
        for step in reversed(since):
            self.advance(state, step)
        return state

    def advance(self, state: FightState, step: Step) -> None:
        """Folds the next step of a chain into its state."""
        fold_step(state, step)
        if snapshots.is_due(state):
            self.unsaved[step.number] = snapshots.pack(state, step)

    def chain(self, head: int) -> Iterator[Step]:
        """The steps from `head` back to the opening."""
        return map(_require_link, self.log.chain(head))

    def chain_from(self, first: int, head: int) -> list[Step]:
        """The steps of the chain that ends at `head`, from step `first` on, oldest first."""
        newest_first = list(takewhile(lambda step: step.number >= first, self.chain(head)))
        return newest_first[::-1]

    def in_force(self, until: int | None = None) -> Iterator[Step]:
        """The steps in force now, or after step `until`, oldest first."""
        until = until or self.log.length()
        retracted = self.retracted(until)
        return (s for s in self.log.steps(until=until) if s.parent is not None and s.number not in retracted)

    def retracted(self, until: int) -> set[int]:
        """The steps that have been taken back, as of step `until`."""
        retracted: set[int] = set()
        for number in self.log.numbers_of("revision"):
            if number <= until:
                revised = opener(self.log.step(number), Revised)
                retracted.update(revised.retracts)
                retracted.difference_update(revised.restores)
        return retracted

    def end_of_round(self, round_number: int) -> FightState:
        """The state as a round in force ended, or as it stands if that round is still being played."""
        state = FightState()
        for step in self.in_force():
            for event in step.events():
                if isinstance(event, RoundStarted) and state.initiative.round == round_number:
                    return state
                state.fold((event,))
                if isinstance(event, RoundEnded) and event.round == round_number:
                    return state
        if state.initiative.round != round_number:
            raise log_error("no-such-round", round=round_number)
        return state

    def difference(self, old_head: int, new_head: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """The steps that leave force, and those that enter it, when the head moves."""
        leaving, entering = [], []
        old, new = self.chain(old_head), self.chain(new_head)
        old_step, new_step = next(old), next(new)
        while old_step.number != new_step.number:
            if old_step.number > new_step.number:
                leaving.append(old_step.number)
                old_step = next(old)
            else:
                entering.append(new_step.number)
                new_step = next(new)
        return tuple(reversed(leaving)), tuple(reversed(entering))

    def declaration_of(self, step: Step) -> Declared:
        """The declaration that a step makes or answers."""
        if step.kind == "answer":
            step = self.log.step(opener(step, Answered).declaration)
        return opener(step, Declared)

    def before(self, position: int) -> int | None:
        """Where one undo leads: before a declaration with its answers, or before a whole correction."""
        step = self.log.step(position)
        while step.kind == "answer" and not self.is_corrected(step):
            step = self.log.step(self.cursor_after(step.line - 1).position)
        if step.kind == "opening":
            return None
        if step.kind != "revision" and step.number != self.cursor_after(self._end_of_line(step)).position:
            return self.declaration_of(step).parent  # `undo to` has stopped inside a correction
        return self.cursor_after(step.line - 1).position

    def is_corrected(self, step: Step) -> bool:
        """Whether a correction's line wrote it."""
        first = self.log.step(step.line)
        if first.kind == "seed":
            first = self.log.step(step.line + 1)
        return first.kind == "revision"

    def _end_of_line(self, step: Step) -> int:
        number, newest = step.number, self.log.length()
        while number < newest and self.log.step(number + 1).line == step.line:
            number += 1
        return number
