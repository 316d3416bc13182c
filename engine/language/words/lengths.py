"""Lengths as people write them: `9`, `7,5`, `9 m`, `30ft`."""

import re
from decimal import Decimal

from ....events import Unit
from ....events.text import plain
from ... import limits

UNITS = {
    **dict.fromkeys(("m", "metre", "metres", "meter", "meters", "metro", "metros"), 100),
    **dict.fromkeys(("ft", "foot", "feet", "pie", "pies", "'"), 30),
    "cm": 1,
}
_LENGTH = re.compile(r"([0-9]{1,9}(?:[.,][0-9]{1,20})?) ?([a-z']*)\.?")


def has_unit(word: str, following: str) -> bool:
    """Whether a length with its unit starts here, as one word or two."""
    found = _LENGTH.fullmatch(plain(word))
    return found is not None and (found[2] or plain(following).rstrip(".")) in UNITS


def centimetres(text: str, unit: Unit) -> int | None:
    """To the nearest centimetre; None if it is no length, or past the limit."""
    found = _LENGTH.fullmatch(plain(text))
    if not found or (found[2] and found[2] not in UNITS):
        return None
    number = Decimal(found[1].replace(",", "."))
    return round(number * UNITS.get(found[2], unit.centimetres)) if number <= limits.NUMBER else None
