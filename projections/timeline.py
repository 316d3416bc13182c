"""A log together with its present state, kept in step through one's own lines and other writers'."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from ..events import Disputed
from ..events.chain import Step
from ..events.errors import log_error
from ..events.store.log import Log
from .disputes import with_step
from .fold import FightState
from .history import Cursor, History


class Timeline:
    """Its attributes hold as of the last `catch_up`. Read the state; never change it."""

    def __init__(self, log: Log) -> None:
        self.log = log
        self.history = History(log)
        self.state = FightState()
        self.cursor = Cursor(0, 0, None)
        self.newest: Step | None = None
        self.disputes: tuple[Disputed, ...] = ()
        self._seen: int | None = None  # the log's length that the state is for; None if it may be for none
        self.catch_up()

    @property
    def next_step(self) -> int:
        return self.newest.number + 1 if self.newest else 1

    def catch_up(self) -> None:
        length = self.log.length()
        if length == self._seen:
            return
        if length:
            # All is read before anything is kept, so that a failed read leaves them in step.
            cursor = self.history.cursor_after(length)
            newest = self.log.step(length)
            state = self.history.state_at(cursor.head)
        else:
            state, cursor, newest = FightState(), Cursor(0, 0, None), None
        disputes = self.disputes if self._seen else ()
        for number in self.log.numbers_of("dispute"):
            if (self._seen or 0) < number <= length:
                disputes = with_step(disputes, self.log.step(number))
        self.state, self.cursor, self.newest, self.disputes = state, cursor, newest, disputes
        self._seen = length

    @contextmanager
    def writing(self) -> Iterator[None]:
        """The log's lock and its newest state. If the block or the commit fails, both are as before."""
        seen = None
        try:
            with self.log.writing():
                self.catch_up()
                seen = self._seen
                yield
        except BaseException:
            if self._seen != seen:
                self._seen = None  # the state ran ahead of the log: the next `catch_up` reads it anew
                self.history.unsaved.clear()
            raise

    def record(self, line: Sequence[Step]) -> None:
        """Appends one line's steps, inside `writing`, and folds them as any later reader will."""
        self._seen = None
        self.log.append(line)
        for step in line:
            if step.kind == "revision":
                self.cursor = self.history.cursor_after(step.number)
                self.state = self.history.state_at(self.cursor.head)
            elif step.kind == "dispute":
                self.disputes = with_step(self.disputes, step)
            elif step.parent is not None:
                if step.parent != self.cursor.head:
                    raise log_error("damaged-step", step=step.number)
                self.history.advance(self.state, step)
                self.cursor = Cursor(step.number, step.number, None)
        while self.history.unsaved:
            self.log.keep_snapshot(*self.history.unsaved.popitem())
        self.newest = line[-1]
        self._seen = self.newest.number
