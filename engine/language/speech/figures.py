"""What each figure of a sentence is, as far as the words around it tell."""

import re
from collections.abc import Collection, Iterator

from ...dice.notation import Notation
from ...dice.syntax import DICE_WORD, Scanner
from ...space.grid import CELL
from ..slots import CELL_PATTERN
from ..words.lengths import centimetres, has_unit
from ..words.tokens import integer
from .sentence import Mention, Sentence

FIGURES = (
    "faces",
    "dice",
    "extra",
    "modifier",
    "cell",
    "length",
    "height",
    "rounds",
    "amount",
    "roll",
    "dc",
    "number",
)
_FACE = re.compile(r"_|=?-?[0-9]+(?:n[0-9]+)?(?:,[0-9]+)*")
_D20 = 20


def figures_in(sentence: Sentence, taken: Collection[int]) -> Iterator[Mention]:
    """Each with the words that say what it is, such as its unit."""
    at = 0
    while at < len(sentence.words):
        found = None if at in taken else _faces(sentence, at) or _figure(sentence, at)
        if found:
            is_high = found.kind == "length" and sentence.cue_after(found.last, "height")
            yield found._replace(kind="height") if is_high else found
        at = found.last + 1 if found else at + 1


def _mention(kind: str, value: object, first: int, last: int) -> Mention:
    return Mention(kind, str(value), tuple(range(first, last + 1)))


def _faces(sentence: Sentence, at: int) -> Mention | None:
    """`dice 14 3 4`, as in any line."""
    if not any(each.first == at and each.value == "dice" for each in sentence.of_kind("word")):
        return None
    last = at
    while _FACE.fullmatch(sentence.key(last + 1)) and not sentence.key(last + 1).startswith("-"):
        last += 1
    return _mention("faces", sentence.said(at + 1, last), at, last) if last > at else None


def _figure(sentence: Sentence, at: int) -> Mention | None:
    key = sentence.key(at)
    if DICE_WORD.search(key):
        return _dice(sentence, at)
    if (modifier := integer(key, signed=True)) is not None:
        harm = _harm_after(sentence, at) if modifier > 0 else None
        return _mention("extra" if harm else "modifier", f"{modifier:+}", at, harm.last if harm else at)
    if sentence.scope.state.terrain.layout and CELL_PATTERN.fullmatch(key) and not _unit_after(sentence, at):
        return _mention("cell", key, at, at)
    if half := next((cue for cue in sentence.cues("metre-and-a-half") if cue.first == at), None):
        return half._replace(kind="length", value=str(CELL))
    if has_unit(key, "") and (length := centimetres(key, sentence.scope.rules.unit)):
        return _mention("length", length, at, at)
    if ordinal := _ordinal_of_a_level(sentence, at):
        return _mention("number", ordinal, at, at)
    number = key if key[:1].isdigit() or key[:1] == "=" else _numeral(sentence, at)
    return _measure(sentence, at, number) or _whole(sentence, at, number) if number else None


def _dice(sentence: Sentence, at: int) -> Mention | None:
    is_added = sentence.key(at).startswith("+")
    scanner = Scanner(sentence.line, sentence.words[at].start + is_added, sentence.text)
    if not (terms := scanner.terms()):
        return None
    last = max(place for place, word in enumerate(sentence.words) if word.start < scanner.at)
    if not is_added:
        return _mention("dice", Notation(terms).text, at, last)
    harm = _harm_after(sentence, last)
    return _mention("extra", f"+{Notation(terms).text}", at, harm.last if harm else last)


def _harm_after(sentence: Sentence, at: int) -> Mention | None:
    return sentence.cue_after(at, "harm")


def _numeral(sentence: Sentence, at: int) -> str | None:
    """`a` and `one` count only where something is counted: `a point`, but not `a round`."""
    if sentence.is_cue(at, "one"):
        is_counted = sentence.cue_after(at, "points", "cells") or _unit_after(sentence, at)
        return "1" if is_counted and not sentence.cue_after(at, "cells-or-not") else None
    is_in_a_phrase = any(at in each.places and len(each.places) > 1 for each in sentence.mentions)
    numerals = (each.value for each in sentence.of_kind("numeral") if each.first == at)
    return None if is_in_a_phrase else next(numerals, None)


def _ordinal_of_a_level(sentence: Sentence, at: int) -> str | None:
    """`3rd level`."""
    is_a_level = any((each.first, each.value) == (at + 1, "level") for each in sentence.of_kind("word"))
    return next((each.value for each in sentence.of_kind("ordinal") if each.first == at and is_a_level), None)


def _unit_after(sentence: Sentence, at: int) -> bool:
    return has_unit("1", sentence.key(at + 1))


def _measure(sentence: Sentence, at: int, number: str) -> Mention | None:
    if _unit_after(sentence, at):
        length = centimetres(f"{number} {sentence.key(at + 1)}", sentence.scope.rules.unit)
        return None if length is None else _mention("length", length, at, at + 1)
    if (count := integer(number)) is None:
        return None
    if sentence.cue_after(at, "cells"):
        return _mention("length", count * CELL, at, at + 1)
    return _mention("rounds", count, at, at + 1) if sentence.cue_after(at, "round", "turn") else None


def _whole(sentence: Sentence, at: int, number: str) -> Mention:
    if number.startswith("="):
        return _mention("roll", number, at, at)
    if (count := integer(number)) is None:
        return _mention("number", number, at, at)
    if sentence.cue_after(at, "points", "harm"):
        return _mention("amount", count, at, at)
    before = sentence.cue_before(at, "rolled", "natural", "total", "dc")
    after = sentence.cue_after(at, "natural", "total", "to-hit", "or-better")
    cues = {cue.value for cue in (before, after) if cue}
    first, last = before.first if before else at, after.last if after else at
    if cues & {"dc", "or-better"}:
        return _mention("dc", count, first, last)
    if not cues or any(each.first == at + 1 for each in sentence.of_kind("weapon")):
        return _mention("amount" if sentence.cue_before(at, "amounting") else "number", count, at, at)
    is_total = count > _D20 or ("natural" not in cues and bool(cues & {"total", "to-hit"}))
    return _mention("roll", f"={count}" if is_total else count, first, last)
