"""One cell's text as a number, a length or a list. What has no single reading raises Faulty."""

import re
import unicodedata
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from ...events.text import id_of, plain
from .. import limits
from ..content.validation import invalid
from ..dice.syntax import MINUSES
from ..errors import TEXT
from ..language.words.lengths import UNITS
from .raw import clipped

_INVISIBLE = dict.fromkeys(map(ord, "\0\ufeff\u200b\u200e\u200f\u2060\u00ad"))
_AS_MINUS = dict.fromkeys(map(ord, MINUSES), "-")
_AS_TEXT = re.compile(r"""="(.*)"|'(?=[-+=0-9])(.*)""", re.DOTALL)  # how a spreadsheet is told not to compute
_DASHES = f"{MINUSES}—:? \n"
_NUMBER = r"[0-9]{1,9}(?:[.,][0-9]{1,20})?(?:[eE][-+][0-9]{1,2})?"
_THOUSANDS = re.compile(r"(?<=[0-9]) (?=[0-9]{3}(?![0-9]))")
_COLOURS = re.compile(r"\x1b\[[0-9;]*m")  # in what was copied from a terminal
_FIGURE = re.compile(
    rf"(?P<sign>[-+]?) ?(?P<number>{_NUMBER})(?: ?(?P<unit>[^\W\d]+)\.?)?(?: ?\((?P<aside>.*)\))?"
)
_AVERAGE = re.compile(r"([0-9]{1,3})d([0-9]{1,3})(?:([-+][0-9]{1,5}))?")
_LENGTH = re.compile(
    rf"(?P<gait>[^\W\d][^\d]{{0,30}})?(?P<number>{_NUMBER}) ?(?P<unit>[^\W\d]+|')?\.?(?: ?\(.*\))?"
)
_GAITS = re.compile(r"[;\n]|,(?![0-9])|(?<![0-9]),")
_ITEM = re.compile(r"""(?:"[^"]*"|\([^()]*\)|[^,;|\n])+""")
_COPIES = re.compile(r"(?:([0-9]{1,3}) ?[x×]? )?(.+?)(?: ?\(([0-9]{1,3})\)| [x×] ?([0-9]{1,3}))?")
_PAIR = re.compile(r"(.*?[^\s:=])[\s:=]*([-+] ?[0-9]+|(?<=[\s:=])[0-9]+)")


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


def word(cell: str) -> str | None:
    """`empty`, `yes`, `no` and the like."""
    return id_of(TEXT, "roster-cell", cell)


def _one_line(cell: str) -> str:
    return _THOUSANDS.sub("", " ".join(unicodedata.normalize("NFKC", cell).translate(_AS_MINUS).split()))


def _decimal(digits: str, cell: str) -> Decimal:
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", digits):
        raise invalid("separator", value=clipped(cell))
    if (number := Decimal(digits.replace(",", "."))) > limits.NUMBER:
        raise invalid("out-of-bounds", value=clipped(cell), least=-limits.NUMBER, most=limits.NUMBER)
    return number


def figure(cell: str) -> Figure:
    """`17`, `+3`, `12,0`, `22 hp`, `150 (20d10 + 40)`."""
    found = _FIGURE.fullmatch(_one_line(cell))
    if not found or (found["unit"] and not id_of(TEXT, "word", found["unit"], ("hp", "defence"))):
        raise invalid("not-figure", value=clipped(cell))
    if (number := _decimal(found["number"], cell)) != int(number):
        raise invalid("not-figure", value=clipped(cell))
    return Figure(
        -int(number) if found["sign"] == "-" else int(number), bool(found["sign"]), found["aside"] or ""
    )


def average_roll(cell: str) -> int | None:
    """Of hit dice alone, such as `5d8 + 5`; rounded down, as stat blocks do."""
    found = _AVERAGE.fullmatch(_one_line(cell).replace(" ", "").lower())
    return int(found[1]) * (int(found[2]) + 1) // 2 + int(found[3] or 0) if found else None


def length(cell: str) -> Measure:
    """`9`, `7,5 m`, or the walking speed in `Speed 10 ft., Swim 40 ft.`."""
    for part in _GAITS.split(cell):
        found = _LENGTH.fullmatch(_one_line(part))
        if not found or (found["gait"] and word(found["gait"].strip(" :")) != "walk"):
            continue
        unit = plain(found["unit"] or "")
        if not unit or unit in UNITS:
            return Measure(_decimal(found["number"], cell), UNITS.get(unit))
    raise invalid("not-speed", value=clipped(cell))


def items(cell: str) -> list[str]:
    """Split at commas, semicolons and line breaks, but not inside quotes or brackets."""
    return [text for item in _ITEM.findall(cell) if not is_empty(text := " ".join(item.split()))]


def copies(item: str) -> tuple[str, int]:
    """`Daggers (3)`, `2 revolvers` and `knife x2`, as a name and a number."""
    found = _COPIES.fullmatch(item)
    return (found[2], int(found[1] or found[3] or found[4] or 1)) if found else (item, 1)


def pairs(cell: str) -> Iterator[tuple[str, str | None]]:
    """`History +12, Perception +10`, as names, each with its figure if it has one."""
    for item in items(cell):
        found = _PAIR.fullmatch(_one_line(item)) if len(item) <= limits.NAME_LENGTH else None
        yield (found[1], found[2]) if found else (item, None)
