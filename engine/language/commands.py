"""What a line can ask for."""

from collections.abc import Mapping
from typing import Literal, TypeAlias

from attrs import evolve, frozen

from ...events import Action
from ...events.renaming import with_names
from ...events.text import Phrase
from ...events.vocabulary.lines import Given
from ...projections.fold import FightState


@frozen
class Declare:
    text: str
    action: Action
    dice: tuple[Given, ...] = ()
    forced: bool = False
    named: bool = False  # the line said whose it is
    remarks: tuple[Phrase, ...] = ()

    def with_names(self, names: Mapping[str, str]) -> "Declare":
        return evolve(self, action=with_names(self.action, names), dice=_with_owners(self.dice, names))


def _with_owners(dice: tuple[Given, ...], names: Mapping[str, str]) -> tuple[Given, ...]:
    return tuple((names.get(each[0], each[0]), each[1]) if isinstance(each, tuple) else each for each in dice)


@frozen
class Several:
    """A sentence that stands for several lines, or for a `next` that says where it should lead."""

    parts: tuple[Declare, ...]
    awaited: tuple[str, ...] | None = None  # whose turn it must then be; with nobody, a new round's


def is_up(names: tuple[str, ...], state: FightState) -> bool:
    """Whether one of them is acting, or their side is about to."""
    now, side_of = state.initiative, state.combatants.side_of
    return any(now.active == name if now.active else now.side == side_of[name] for name in names)


@frozen
class Answer:
    text: str
    choice: str | None
    dice: tuple[Given, ...]
    remarks: tuple[Phrase, ...] = ()

    def with_names(self, names: Mapping[str, str]) -> "Answer":
        return evolve(self, dice=_with_owners(self.dice, names))


@frozen
class UndoRedo:
    """Undo or redo: by a number of declarations, or to a step."""

    text: str
    kind: Literal["undo", "redo"]
    count: int = 1
    to: int | None = None


@frozen
class Correct:
    """`line` is read later, against the state as it stood at that step."""

    text: str
    kind: Literal["amend", "insert", "strike"]
    step: int
    line: str | None


@frozen
class Reroll:
    text: str
    dice: tuple[Given, ...]


@frozen
class Dispute:
    step: int
    text: str


@frozen
class Settle:
    step: int


@frozen
class Query:
    """A line that records nothing. An empty line is the query `nothing`."""

    kind: str
    number: int | None = None
    rest: str = ""


Command: TypeAlias = Declare | Several | Answer | UndoRedo | Correct | Reroll | Dispute | Settle | Query
