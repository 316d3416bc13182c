"""Dice in a line: their notation, and the faces that real ones showed."""

import re

from ...events import Called
from ...events.vocabulary.lines import Given
from ..dice.notation import Notation, parse
from ..dice.syntax import MINUSES, Scanner
from ..dice.terms import Term
from .reader import Reader
from .words import tokens
from .words.names import names_of

_GIVEN = re.compile(r"_|(?:=(?P<total>[-−]?[0-9]+)|(?P<face>[0-9]+))(?:n(?P<natural>[0-9]+))?")
_ADDED = re.compile(r"[0-9]+(?:\s*\+\s*[0-9]+)+(?![^\s,])")
_FUDGE_FACES = {"+": 1, **dict.fromkeys(MINUSES, -1)}


def read_dice(reader: Reader) -> str | None:
    """Signs belong to the dice, so this reads from the line itself and not token by token."""
    terms: tuple[Term, ...] = ()
    if reader.bare():
        line = reader.line[: reader.tokens[reader.stop - 1].end]
        scanner = Scanner(line, reader.tokens[reader.at].start, reader.text)
        terms = scanner.terms()
    if not terms:
        reader.want("DICE")
        return None
    _pass_to(reader, scanner.at)
    text = Notation(terms).text
    if scanner.took_words or (scanner.took_types and reader.fields.get("verb") == "roll"):
        reader.remark("read-as-dice", dice=text)
    return text


def _pass_to(reader: Reader, end: int) -> None:
    while not reader.is_done and reader.tokens[reader.at].start < end:
        reader.at += 1


def read_faces(reader: Reader) -> bool:
    """`14 3 _ =17 =25n20`, with or without commas. A signed number ends them: it is a modifier.

    Fudge dice are the exception, whose faces are `+ 0 -` or `1 0 -1`.
    """
    before, dice = len(reader.dice), _dice_meant(reader)
    is_fudge = "dF" in (dice or "") or reader.bare() in _FUDGE_FACES
    owner = None
    while reader.peek():
        owner = _read_owner(reader) or owner
        if not (word := reader.bare().lower()):
            break
        if dice and not is_fudge and _read_added(reader, dice):
            continue
        given = [(is_fudge and _fudge_faces(part)) or _given(part) for part in word.split(",") if part]
        if not all(given):
            break
        entries = [entry for entries in given for entry in entries or ()]
        reader.dice += [
            (owner, each) if owner and isinstance(each, int | Called) else each for each in entries
        ]
        reader.at += 1
    reader.want("FACES")  # more could always follow
    return len(reader.dice) > before


def _read_owner(reader: Reader) -> str | None:
    """The combatant, group or side whose faces follow, as in `Lupe 12, Paco 17`.

    Only an answer opens so, and a line that begins with a verb is that verb.
    """
    if reader.at == 0 and (not reader.scope.state.pending.question or reader.sees("verb", None)):
        return None
    if reader.fields.get("verb") == "roll" or _is_face(reader.bare()) or reader.sees("word", reader.keywords):
        return None
    is_word = reader.sees("word", None) or reader.sees("verb", None)
    scope, newcomers = reader.scope, reader.fields.get("entrants", ())
    groups = (scope.state.combatants.group_of[name] for name in scope.names.all)
    arriving = (name for each in newcomers for name in (each.name, each.group))
    bands = names_of(tuple(dict.fromkeys([*groups, *scope.sides.all, *arriving])))
    for count, text in reader.spans(max(scope.names.most_words, bands.most_words)):
        if _is_face(reader.bare(count)):
            found = scope.names.exactly(text) or bands.exactly(text)
            if len(found := found or ([] if is_word else scope.names.beginning(text))) == 1:
                reader.at += count
                return found[0]
    return None


def _dice_meant(reader: Reader) -> str | None:
    """Those of a `roll`, or those that are asked for. In other lines a signed number is a modifier."""
    if "verb" in reader.fields:
        return reader.fields.get("dice") if reader.fields["verb"] == "roll" else None
    asked = reader.scope.state.pending.question
    return asked.dice if asked else None


def _read_added(reader: Reader, dice: str) -> bool:
    """`3+4` for 2d6. With more numbers than dice, or where totals are called, it may be a sum."""
    found = _ADDED.match(reader.line, reader.tokens[reader.at].start)
    if not found:
        return False
    faces = [tokens.integer(number.strip()) or 0 for number in found[0].split("+")]
    if len(faces) > len(parse(dice).sizes_for(faces)) or _calls_totals(reader):
        raise reader.refusal("sum-for-faces", word=found[0], dice=dice, total=sum(faces))
    reader.dice += faces
    _pass_to(reader, found.end())
    return True


def _calls_totals(reader: Reader) -> bool:
    state = reader.scope.state
    has_roller = state.pending.question is not None or reader.fields.get("actor") is not None
    return has_roller and state.setting.options.get("called_totals") is True


def _fudge_faces(word: str) -> list[Given] | None:
    if (face := tokens.integer(word, signed=True)) in (-1, 1):
        return [face]
    is_marks = all(mark in _FUDGE_FACES or mark == "0" for mark in word)
    return [_FUDGE_FACES.get(mark, 0) for mark in word] if is_marks else None


def _is_face(word: str) -> bool:
    return _given(word.split(",")[0].lower()) is not None


def _given(word: str) -> list[Given] | None:
    if word == "_":
        return [None]
    if not (found := _GIVEN.fullmatch(word)):
        return None
    number = tokens.integer(found["total"] or found["face"]) or 0
    natural = tokens.integer(found["natural"] or "")
    return [Called(number, natural) if found["total"] or natural is not None else number]
