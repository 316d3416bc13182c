"""What passes between the rosters and a game that reads stat blocks."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol


class BlockEntry(NamedTuple):
    """A trait or an action."""

    name: str
    is_action: bool
    plays: str  # `in-full`, `in-part` or `by-hand`
    ids: Sequence[str]  # of the weapons and powers that it has become


class StatBlock(NamedTuple):
    sheet: dict[str, Any]  # as the game's own creatures are written
    entries: Sequence[BlockEntry]
    unread: Sequence[str]  # text that is in no figure and no entry
    missing: Sequence[str]  # the labels of the figures that it should have


class StatBlockReader(Protocol):
    def find(self, text: str) -> Iterable[tuple[str, str]]:
        """The name and the text of each block."""

    def read(self, name: str, text: str, cells: Mapping[str, str]) -> StatBlock:
        """`cells` are figures that a file keeps apart from the text, by the sheet's field."""
