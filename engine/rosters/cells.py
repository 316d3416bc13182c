"""One cell's text as a number, a length or a list. What has no single reading raises ValidationError."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from ...events.text import id_of, plain
from .. import limits
from ..content.validation import invalid
from ..dice.syntax import MINUSES
from ..errors import TEXT
from ..language.words.lengths import UNITS
from ..language.words.tokens import QUOTES
from ..space.grid import CELL
from .raw import clipped

_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_AS_MINUS = dict.fromkeys(map(ord, MINUSES), "-")
_AS_TEXT = re.compile(r"""="(.*)"|'(?=[-+=0-9])(.*)""", re.DOTALL)  # how a spreadsheet is told not to compute
_DASHES = f"{MINUSES}—⏤:? \n"
_NUMBER = r"[0-9]{1,9}(?:[.,][0-9]{1,20})?(?:[eE][-+][0-9]{1,2})?"
_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")  # in what was copied from a terminal
_FIGURE = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<number>{_NUMBER})"
    r"(?: ?(?P<unit>[^\W\d]+(?: [^\W\d]+)*)\.?)?(?: ?\((?P<aside>.*)\))?"
)
_AVERAGE = re.compile(r"([0-9]{1,3})d([0-9]{1,3})(?:([-+][0-9]{1,5}))?")
_OUT_OF = re.compile(r"(-?[0-9][^(/]*?)(?:/| of | de )(.+)", re.IGNORECASE)
_DICE_FIRST = re.compile(r"([^()]+)\(([^()]+)\)")
_FIRST_OF_MORE = re.compile(r"([0-9]{1,3})(?: ?\([^()]*\))?[,;]? (?:[0-9]+ )?[^\W\d].*")
_LENGTH = re.compile(
    rf"(?P<before>\D*)(?P<number>{_NUMBER}) ?(?P<unit>[^\W\d]+|['’])?(?P<after>\D*)(?P<more>.*)"
)
_ASIDE = re.compile(r"\([^()]*\)")
_GAITS = re.compile(r"[;\n]|,(?![0-9])|(?<![0-9]),")
_WORD = re.compile(r"[^\W\d]+")
_ITEM = re.compile(r"""(?:"[^"]*"|\([^()]*\)|[^,;|\n])+""")
_COPIES = re.compile(r"(?:([0-9]{1,3}) ?[x×]? )?(.+?)(?: ?\(([0-9]{1,3})\)| [x×] ?([0-9]{1,3}))?")
_PAIR = re.compile(r"(.*?[^\s:=])[\s:=]*([-+] ?[0-9]+|(?<=[\s:=])[0-9]+)")
_AFTER_FIGURE = re.compile(r"(?<=[0-9]) (?=(?:and|y|e) )")  # as in `Stealth +6 and Lore +2`


class Figure(NamedTuple):
    value: int
    signed: bool
    aside: str = ""  # what follows in brackets


class Measure(NamedTuple):
    number: Decimal
    unit: int | None  # in centimetres


def tidy(cell: str) -> str:
    text = unicodedata.normalize("NFC", _COLOURS.sub("", cell)).translate(_INVISIBLE).strip()
    quoted = _AS_TEXT.fullmatch(text)
    return quoted[quoted.lastindex or 0] if quoted else text


def is_empty(cell: str) -> bool:
    return not cell.strip(_DASHES) or (len(cell) < 10 and word(cell) == "empty")


def word(cell: str, *among: str) -> str | None:
    """`empty`, `yes`, `no` and the like."""
    return id_of(TEXT, "roster-cell", cell, among or None)


def is_denial(cell: str) -> bool:
    """`no`, `No_Resistances` or `sin resistencias`."""
    return bool(word(plain(cell).partition(" ")[0], "no", "none", "without"))


def _one_line(cell: str) -> str:
    return _THOUSANDS.sub("", " ".join(unicodedata.normalize("NFKC", cell).translate(_AS_MINUS).split()))


def _decimal(digits: str, cell: str) -> Decimal:
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", digits):
        raise invalid("separator", value=clipped(cell))
    if (number := Decimal(digits.replace(",", "."))) > limits.NUMBER:
        raise invalid("out-of-bounds", value=clipped(cell), least=-limits.NUMBER, most=limits.NUMBER)
    return number


def _names_figure(text: str) -> bool:
    return bool(id_of(TEXT, "word", text, ("hp", "defence")) or word(text, "points"))


def figure(cell: str) -> Figure:
    """`17`, `+3`, `12,0`, `22 hp`, `150 (20d10 + 40)`."""
    found = _FIGURE.fullmatch(_one_line(cell))
    if not found or (found["unit"] and not _names_figure(found["unit"])):
        raise invalid("not-figure", value=clipped(cell))
    if (number := _decimal(found["number"], cell)) != int(number):
        raise invalid("not-figure", value=clipped(cell))
    return Figure(
        -int(number) if found["sign"] == "-" else int(number), bool(found["sign"]), found["aside"] or ""
    )


def first_figure(cell: str) -> int | None:
    """From `14 (hide), 11 while prone` or `13 natural armor`. None for a plain figure, or a sum."""
    found = _FIRST_OF_MORE.fullmatch(line := _one_line(cell))
    return int(found[1]) if found and not _names_figure(line[found.end(1) :].strip()) else None


def average_roll(cell: str) -> int | None:
    """Of hit dice alone, such as `5d8 + 5`; rounded down, as stat blocks do."""
    found = _AVERAGE.fullmatch(_one_line(cell).replace(" ", "").lower())
    return int(found[1]) * (int(found[2]) + 1) // 2 + int(found[3] or 0) if found else None


def health(cell: str) -> list[Figure]:
    """`22`, `22 (5d8)` or `5d8 (22)`; or two figures, from `12/22` or `12 of 22`."""
    if found := _OUT_OF.fullmatch(line := _one_line(cell)):
        return [figure(found[1]), figure(found[2])]
    found = _DICE_FIRST.fullmatch(line)
    return [figure(found[2] if found and average_roll(found[1]) else cell)]


def speed(cell: str) -> Measure | None:
    """`9`, `7,5 m`, or the walking speed in `Speed 10 ft., Swim 40 ft.`. None if it only swims or flies."""
    parts = [_one_line(part) for part in _GAITS.split(_ASIDE.sub("", cell)) if part.strip()]
    gaits = [_gait(part, cell) for part in parts]
    if walking := next((measure for gait, measure in gaits if gait == "walk"), None):
        return walking
    if gaits and all(gait == "other-gait" for gait, _ in gaits):
        return None
    raise invalid("not-speed", value=clipped(cell))


def _gait(part: str, cell: str) -> tuple[str | None, Measure | None]:
    """`30 ft.`, `fly 60 ft.`, `60 ft. flying` or the start of `30 ft. fly 60 ft.`."""
    if not (found := _LENGTH.fullmatch(part)):
        return word(part, "other-gait"), None
    name = plain(found["unit"] or "")
    unit = CELL if word(name, "cells") else UNITS.get(name)
    following = found["after"] if unit else name + found["after"]
    before, after = (
        {word(each, "walk", "other-gait") for each in _WORD.findall(text)}
        for text in (found["before"], following)
    )
    if found["more"] and "other-gait" not in after:
        return None, None
    said = before if found["more"] else before | after
    if "other-gait" in said:
        return "other-gait", None
    is_plain = None not in said and not found["before"].endswith("-")
    return "walk" if is_plain else None, Measure(_decimal(found["number"], cell), unit)


def items(cell: str) -> list[str]:
    """Split at commas, semicolons and line breaks, but not inside quotes or brackets."""
    found = (item.split() for item in _ITEM.findall(cell))
    listed = (" ".join(words[1:] if words[1:] and word(words[0], "and") else words) for words in found)
    return [item for item in listed if not is_empty(item)]


def conjoined(item: str) -> list[str]:
    """`fire and cold`, as two."""
    if any(mark in item for mark in QUOTES + "("):
        return [item]
    runs = groupby(item.split(), lambda each: bool(word(each, "and")))
    return [" ".join(words) for is_joint, words in runs if not is_joint]


def copies(item: str) -> tuple[str, int]:
    """`Daggers (3)`, `2 revolvers` and `knife x2`, as a name and a number."""
    found = _COPIES.fullmatch(item)
    return (found[2], int(found[1] or found[3] or found[4] or 1)) if found else (item, 1)


def pairs(cell: str) -> Iterator[tuple[str, str | None]]:
    """`History +12, Perception +10`, as names, each with its figure if it has one."""
    for item in items(_AFTER_FIGURE.sub(", ", cell)):
        found = _PAIR.fullmatch(_one_line(item)) if len(item) <= limits.NAME_LENGTH else None
        yield (found[1], found[2]) if found else (item, None)
