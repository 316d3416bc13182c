"""A view's steps as server-sent events."""

from collections.abc import Iterator
from typing import NamedTuple

from ...events.chain import Step
from ...events.store.log import Log, steps_after_seq

MOST_STEPS = 64


class Batch(NamedTuple):
    after: int  # the step before its first
    last: int
    messages: list[tuple[int, bytes]]  # each with its `seq`

    def text_after(self, seq: int) -> bytes:
        return b"".join([text for own, text in self.messages if own > seq])


def read_batch(log: Log, after: int, last: int) -> Batch:
    return Batch(after, last, [message for step in log.steps(after, last) for message in _messages(step)])


def steps_until(log: Log, seq: int) -> int:
    """How many steps hold no event later than `seq`."""
    newest = log.length()
    first = next(steps_after_seq(log, seq), None)
    return first.number - 1 if first else newest


def _messages(step: Step) -> Iterator[tuple[int, bytes]]:
    lines = step.json_lines()
    for seq, line in enumerate(lines, step.seq - len(lines) + 1):
        yield seq, b"id: %d\ndata: %s\n\n" % (seq, line)
