"""Doubts about a step. They stand outside the steps in force, so nothing takes them back."""

from .base import Event


class Disputed(Event, frozen=True, tag="disputed"):
    """Someone holds that a step was not played right.

    target: The step.
    text: Their own words, which may be empty.
    request: The id that its sender gave the line.
    by: Who sent the line.
    """

    target: int
    text: str
    request: str | None = None
    by: str | None = None


class Settled(Event, frozen=True, tag="settled"):
    """The disputes about a step are over: the game master said so, or a correction reached it.

    target: The step.
    request: The id that its sender gave the line.
    by: Who sent the line.
    """

    target: int
    request: str | None = None
    by: str | None = None
