"""Rolls and notes for the record."""

from ...events import Action, Noted
from ..dice.notation import parse
from ..language.reader import Reader
from ..rules.checks import Check
from ..rules.play import Play
from ..rules.rolling import roll_dice
from ..rules.ruleset import Contents
from ..rules.slots import Slot
from ..rules.verbs import verb


@verb("roll", "DICE [REMARK]")
def roll(play: Play, action: Action) -> None:
    if not action.dice or not parse(action.dice).sizes:
        play.refuse("no-dice", text=action.dice)
    roll_dice(play, action.dice, Check(action.actor, "roll"))


def _note(reader: Reader) -> bool:
    if reader.bare(1) == ":" and reader.keyword("secret"):
        reader.mark(":")
        reader.set("secret", True)
    if reader.is_done:
        return reader.want("TEXT")
    return reader.set("text", reader.rest())


# Its text is not written back: the note is an event of its own, told next.
@verb("note", "NOTE", slots={"NOTE": Slot(_note, lambda *_: None)})
def note(play: Play, action: Action) -> None:
    assert action.text is not None
    play.emit(Noted(action.text, action.secret))


CONTENTS: Contents = (roll, note)
