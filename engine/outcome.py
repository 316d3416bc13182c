"""What a line came to."""

from collections.abc import Sequence
from functools import cached_property

from attrs import frozen

from ..events import Event
from ..events.chain import ASIDES, Step, seal_of, sealed_step
from ..projections import Question
from .decide.context import Decision


@frozen
class Recorded:
    """A line as the referee hands it back. `Outcome` is its public face."""

    steps: list[Step]
    question: Question | None
    decision: Decision | None  # None if the line had been recorded before


def step_of(steps: Sequence[Step]) -> int | None:
    """A line's own step. Others come before it in a sentence of several lines, or from the players' view."""
    numbers = [step.number for step in steps if step.kind == "revision"]
    numbers = numbers or [step.number for step in steps if step.kind not in ASIDES]
    numbers = numbers or [step.number for step in steps if step.kind == "dispute"]
    return numbers[-1] if numbers else None


class Outcome:
    """The result of a line that was recorded.

    step: The number that the line got in the log; for a sentence of several, the last one's.
    events: What it appended.
    question: What the fight now waits for, or None.
    duplicate: True if the line's `id` had been recorded before, and this is that earlier result.
    seal: At the end of a round or of the fight, a code by which an audit can prove this history.
    remarks: In English, how words of the line were taken, or that they found no use. They are not logged.
    """

    def __init__(self, _recorded: Recorded) -> None:
        self._steps = _recorded.steps
        self.step = step_of(self._steps) or self._steps[-1].number
        self.question = _recorded.question
        self.duplicate = _recorded.decision is None
        self._remarks = _recorded.decision.all_remarks() if _recorded.decision else []

    @property
    def remarks(self) -> tuple[str, ...]:
        return tuple(remark.say("en") for remark in self._remarks)

    @cached_property
    def events(self) -> tuple[Event, ...]:
        return tuple(event for step in self._steps for event in step.events())

    @property
    def seal(self) -> str | None:
        return seal_of(step.hash) if (step := sealed_step(self._steps)) else None

    def __repr__(self) -> str:
        return f"Outcome(step={self.step}, question={self.question})"
