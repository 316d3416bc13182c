"""Slots: the capitals in a verb's grammar, each of which stands for one argument."""

from collections.abc import Callable
from typing import Any, Generic, Protocol, TypeVar

from attrs import frozen

from ...events import Action


class LineReader(Protocol):
    """A place in a line. A method that finds nothing takes nothing, and notes what it looked for.

    Completion and refusals are made from those notes, so a slot that reads also completes.
    """

    def keyword(self, *ids: str) -> str | None:
        """One of these words, in any of its spellings."""

    def integer(self, slot: str, least: int | None = None) -> int | None: ...

    def word(self, slot: str) -> str | None:
        """One word of the table's own, or several in quotes."""

    def read(self, slot: str) -> bool:
        """One of the slots that every grammar has, such as `STAT`."""

    def set(self, field: str, value: object) -> bool:
        """Fills one of the action's fields if there is a value, and says whether there was."""

    def set_data(self, key: str, value: object) -> bool:
        """The same for an argument of the game's own, which goes into the action's `data`."""


class LineWriter(Protocol):
    """An action that is being written back as a line, in the reader's language."""

    def term(self, name: str, *sections: str) -> str: ...

    def word(self, name: str) -> str: ...

    def length(self, centimetres: int | None) -> object: ...


AnyReader = TypeVar("AnyReader", bound=LineReader)


def _subject(writer: LineWriter, action: Action) -> object:
    return action.subject and writer.word(action.subject)


@frozen
class Slot(Generic[AnyReader]):
    """`read` takes its argument and says whether there was one. `write` gives it back, or None."""

    read: Callable[[AnyReader], bool]
    write: Callable[[Any, Action], object] = _subject
