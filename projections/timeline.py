"""A log together with its present state, kept in step through one's own lines and other writers'."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..events import Disputed
from ..events.chain import Step
from ..events.errors import log_error
from ..events.store.log import Log
from . import snapshots
from .disputes import with_step
from .fold import FightState
from .history import Cursor, History


class Timeline:
    """Its attributes hold as of the last `catch_up`, and change together. Read the state; never change it."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.history = History(log)
        self.state = FightState()
        self.cursor = Cursor(0, 0, None)
        self.newest: Step | None = None
        self.disputes: tuple[Disputed, ...] = ()
        self.catch_up()

    @property
    def next_step(self) -> int:
        return self.newest.number + 1 if self.newest else 1

    def catch_up(self) -> None:
        seen, length = self.next_step - 1, self.log.length()
        if length <= seen:
            return
        if seen and length - seen <= snapshots.EVERY:
            self._fold(list(self.log.steps(seen, length)))
        else:
            self._leap(seen, length)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """The log's lock and its newest state. If the block or the commit fails, the state is as before."""
        before = None
        try:
            with self.log.writing():
                self.catch_up()
                before = self.state, self.cursor, self.newest, self.disputes
                yield
        except BaseException:
            if before:  # should a commit that was in doubt have gone through, it is caught up with
                self.state, self.cursor, self.newest, self.disputes = before
                unsaved = self.history.unsaved.items()
                self.history.unsaved = {step: packed for step, packed in unsaved if step < self.next_step}
            raise

    def record(self, line: Sequence[Step]) -> None:
        """Appends one line's steps, inside `writing`, and folds them as any later reader will."""
        self.log.append(line)
        self._fold(line)
        while self.history.unsaved:
            self.log.keep_snapshot(*self.history.unsaved.popitem())

    def _fold(self, steps: Sequence[Step]) -> None:
        state, cursor, disputes = self.state.copy(), self.cursor, self.disputes
        for step in steps:
            if step.kind == "revision":
                cursor = self.history.cursor_after(step.number)
                state = self.history.state_at(cursor.head)
            elif step.kind == "dispute":
                disputes = with_step(disputes, step)
            elif step.parent is not None:
                if step.parent != cursor.head:
                    raise log_error("damaged-step", step=step.number)
                self.history.advance(state, step)
                cursor = Cursor(step.number, step.number, None)
        self.state, self.cursor, self.newest, self.disputes = state, cursor, steps[-1], disputes

    def _leap(self, seen: int, length: int) -> None:
        """Over more steps than lie between two snapshots."""
        cursor, newest, disputes = self.history.cursor_after(length), self.log.step(length), self.disputes
        state = self.history.state_at(cursor.head)
        for number in self.log.numbers_of("dispute"):
            if seen < number <= length:
                disputes = with_step(disputes, self.log.step(number))
        self.state, self.cursor, self.newest, self.disputes = state, cursor, newest, disputes
