"""Rolls and notes for the record."""

from collections.abc import Callable

from ...events import Action, Edge, Noted
from ...events.text import id_of
from ..dice.notation import parse
from ..dice.syntax import DICE_WORD
from ..language.dice import read_dice, read_faces
from ..language.reader import Reader
from ..rules.checks import ADVANTAGE, DISADVANTAGE
from ..rules.play import Play
from ..rules.rolling import RECORD, roll_for_record
from ..rules.ruleset import Contents
from ..rules.slots import LineWriter, Slot
from ..rules.verbs import FOR_THE_RECORD, verb

_EDGES = (ADVANTAGE, DISADVANTAGE)
_MARKS = (",", ":")


def _word(reader: Reader, ahead: int, *among: str, section: str = "word") -> str | None:
    """Whatever punctuation is around it."""
    word = reader.bare(ahead).strip(".;!¡()[]") if ahead >= 0 else ""
    return id_of(reader.text, section, word, among) if word else None


def _left(reader: Reader) -> int:
    return reader.stop - reader.at


def _take_first(reader: Reader, count: int) -> None:
    reader.at += count
    while reader.bare() in _MARKS:
        reader.at += 1


def _take_last(reader: Reader, count: int) -> None:
    reader.stop -= count
    while not reader.is_done and reader.bare(_left(reader) - 1) in _MARKS:
        reader.stop -= 1


def _secret(reader: Reader, least_left: int = 0) -> bool:
    """Takes `secret` from either end of what is left. It is said once: a second is part of the text."""
    words = [ahead for ahead in range(_left(reader)) if reader.bare(ahead) not in _MARKS]
    if reader.fields.get("secret") or len(words) <= least_left:
        return False
    if _word(reader, 0, "secret"):
        _take_first(reader, 1)
    elif _word(reader, words[-1], "secret"):
        _take_last(reader, _left(reader) - words[-1])
    else:
        return False
    reader.remark("kept-secret")
    return reader.set("secret", True)


def _edge(reader: Reader) -> bool:
    """Takes `advantage` or `with advantage` from either end of what is left."""
    first, last = int(bool(_word(reader, 0, "with"))), _left(reader) - 1
    if kind := _word(reader, first, *_EDGES):
        _take_first(reader, first + 1)
    elif (kind := _word(reader, last, *_EDGES)) and not _word(reader, last - 1, "without", section="denial"):
        _take_last(reader, 2 if _word(reader, last - 1, "with") else 1)
    else:
        return False
    reader.remark("rolled-with", edge=reader.text.term(kind, "word"))
    return reader.add("edges", Edge("ruling", ADVANTAGE if kind == ADVANTAGE else DISADVANTAGE))


def _closing_faces(reader: Reader) -> bool:
    """Takes `dice` and its faces from the end of what is left."""
    start, given = reader.at, list(reader.dice)
    places = [start + ahead for ahead in range(_left(reader)) if _word(reader, ahead, "dice")]
    if not places:
        return False
    reader.at, reader.dice = places[-1] + 1, []
    closes = read_faces(reader) and reader.is_done
    reader.at, reader.dice = start, [*reader.dice, *given] if closes else given
    if closes:
        _take_last(reader, reader.stop - places[-1])
    return closes


def _to_the_end(read: Callable[[Reader], bool]) -> Callable[[Reader], bool]:
    """For a slot that takes words from the end of the line by moving that end."""

    def read_all(reader: Reader) -> bool:
        stop = reader.stop
        try:
            return read(reader)
        finally:
            reader.at = reader.stop = stop

    return read_all


def _roll_dice(reader: Reader) -> bool:
    if _word(reader, 0, "secret"):
        _secret(reader)
    return reader.set("dice", read_dice(reader))


@_to_the_end
def _roll_reason(reader: Reader) -> bool:
    """Free text, with the roll's clauses on either side of it."""
    if reader.is_done:
        return reader.want("TEXT")
    while _closing_faces(reader) or _secret(reader) or _edge(reader):
        pass
    token = reader.peek()
    is_quote = token is not None and token.quoted and _left(reader) == 1
    if reader.dice and token and not is_quote:
        reader.remark("real-faces")
    if token and is_quote:
        return reader.set("text", token.text)
    for ahead in range(_left(reader)):
        is_edge = _word(reader, ahead, *_EDGES) and not _word(reader, ahead - 1, "without", section="denial")
        if is_edge or DICE_WORD.search(reader.bare(ahead)):
            reader.remark("only-text", word=reader.bare(ahead))
            break
    reader.set("text", reader.rest() or None)
    return True


def _write_reason(writer: LineWriter, action: Action) -> str:
    words = [*(edge.kind for edge in action.edges), *(["secret"] if action.secret else [])]
    return " ".join([*([action.text] if action.text else []), *map(writer.word, words)])


_ROLL_SLOTS = {
    "DICE": Slot(_roll_dice, lambda _, action: action.dice),
    "REMARK": Slot(_roll_reason, _write_reason),
}


@verb(RECORD, "DICE [REMARK]", None, FOR_THE_RECORD, slots=_ROLL_SLOTS)
def roll(play: Play, action: Action) -> None:
    if not action.dice or not parse(action.dice).sizes:
        play.refuse("no-dice", text=action.dice)
    roll_for_record(play, action.actor, parse(action.dice), action.secret)


def _note(reader: Reader) -> bool:
    if reader.bare(1) == ":" and reader.keyword("secret"):
        reader.mark(":")
        reader.set("secret", True)
    return reader.want("TEXT") if reader.is_done else _note_text(reader)


@_to_the_end
def _note_text(reader: Reader) -> bool:
    _secret(reader, least_left=1)
    return reader.set("text", reader.rest())


# Its text is not written back: the note is an event of its own, told next.
@verb("note", "NOTE", None, FOR_THE_RECORD, slots={"NOTE": Slot(_note, lambda *_: None)})
def note(play: Play, action: Action) -> None:
    assert action.text is not None
    play.emit(Noted(action.text, action.secret))


CONTENTS: Contents = (roll, note)
