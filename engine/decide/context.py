"""What a decision starts from, and what it comes to."""

from typing import NamedTuple, TypeVar

from attrs import Factory, define, frozen
from msgspec.structs import replace

from ...events import Answered, Declared, Disputed, Event, Revised, Settled
from ...events.text import Message, Phrase
from ...events.vocabulary.lines import Given
from ...projections.fold import FightState
from ...projections.history import Cursor, History
from ..dice.keyed import Draw, FaceSource
from ..dice.supply import spell_given
from ..errors import TEXT
from ..rules.revisions import Edition
from ..rules.ruleset import Ruleset

Opener = TypeVar("Opener", Declared, Answered, Revised, Disputed, Settled)


@frozen
class DecisionContext:
    """The fight as it stands, where new dice come from, and who is asking."""

    history: History
    cursor: Cursor
    state: FightState
    rules: Ruleset
    faces: FaceSource
    step: int  # the number that the first step will get
    request: str | None = None
    by: str | None = None
    recorded_under: Edition | None = None  # for an audit, which plays an old line under its own label

    @property
    def edition(self) -> Edition:
        return self.recorded_under or self.rules.edition

    def signed(self, event: Opener) -> Opener:
        """The event that opens the line, with who sent it."""
        return replace(event, request=self.request, by=self.by)


class NewRoll(NamedTuple):
    """Dice that a correction needed and did not have."""

    declared: Declared  # as it stood before the correction, or else the correction's own
    draw: Draw


@define
class Decision:
    steps: list[list[Event]]
    spare_dice: list[Given] = Factory(list)
    spare_modifiers: bool = False
    reasons: dict[int, Message] = Factory(dict)  # why a correction dropped each step that it did
    new_rolls: list[NewRoll] = Factory(list)  # also those of lines that were then dropped
    remarks: list[Phrase] = Factory(list)  # on how the line was read

    def all_remarks(self) -> list[Phrase]:
        """With what was typed for the rolls and found no use in them."""
        remarks = list(self.remarks)
        if self.spare_dice:
            remarks.append(TEXT("remark.spare-dice", dice=" ".join(map(spell_given, self.spare_dice))))
        if self.spare_modifiers:
            remarks.append(TEXT("remark.spare-modifiers"))
        return remarks
