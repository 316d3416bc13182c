"""Projections of one's own."""

from collections.abc import Callable, Iterable
from typing import Generic, TypeVar

from ..events import Event, Revised

Folded = TypeVar("Folded")


class Projection(Generic[Folded]):
    """A value folded from the events in force. Undo, redo and corrections need no code of yours.

    `start` makes the value for a fight without events. `fold` takes the value and an event, and returns the
    next value; it may change the one it was given. It is never shown a `revised` event: after one, the value
    is folded anew. So `fold` should do nothing but compute.
    """

    def __init__(self, start: Callable[[], Folded], fold: Callable[[Folded, Event], Folded]) -> None:
        self._start, self._fold = start, fold
        self._events: list[Event] = []
        self._retracted: set[int] = set()
        self._seq = 0
        self._folded: tuple[Folded, int] | None = None  # the value, and how many of the events it has seen

    @property
    def seq(self) -> int:
        """That of the newest event fed, for `fight.events(after=projection.seq)`."""
        return self._seq

    def feed(self, events: Iterable[Event]) -> None:
        """Takes a fight's next events. Those fed before are passed over; a gap raises ValueError."""
        for event in events:
            if event.seq <= self._seq:
                continue
            if event.seq != self._seq + 1:
                raise ValueError(f"event {self._seq + 1} must be fed before event {event.seq}")
            self._seq = event.seq
            if isinstance(event, Revised):
                self._retracted.update(event.retracts)
                self._retracted.difference_update(event.restores)
                self._folded = None
            else:
                self._events.append(event)

    @property
    def value(self) -> Folded:
        """The fold of all that has been fed and is in force."""
        value, seen = self._folded or (self._start(), 0)
        self._folded = None  # if `fold` raises, a half-changed value is not kept
        for event in self._events[seen:]:
            if event.step not in self._retracted:
                value = self._fold(value, event)
        self._folded = value, len(self._events)
        return value
