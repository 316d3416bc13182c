"""What the TOML, JSON and XML parsers complain of, for those who do not read their English."""

import re

from ...events.causes import Untranslated
from ...events.text import Phrase
from ..errors import TEXT

_PLACE = re.compile(r"line (\d+),? column (\d+)")
_COMPLAINTS = {
    "value": "Invalid value|Expecting value",
    "quotes": "Unterminated|Illegal character|Invalid control|Expected [\"']['\"]",
    "backslash": r"Unescaped|Invalid (\\|hex)",
    "brackets": "Unclosed|Expecting ','|Expected ']",
    "key": "Expected '='|Expecting (':'|property)|Invalid (statement|initial)",
    "repeated": "Cannot|Duplicate",
}


class RepeatedKey(ValueError):
    """In a JSON object, of which the parser would keep the last."""


def syntax_cause(error: Exception) -> Phrase:
    if isinstance(error, RepeatedKey):
        return TEXT("syntax.repeated-key", key=str(error))
    said = str(error)
    kind = next((kind for kind, start in _COMPLAINTS.items() if re.match(start, said)), "other")
    cause = TEXT(f"syntax.{kind}")
    if place := _PLACE.search(said):
        cause = TEXT("syntax.at", line=place[1], column=place[2], cause=cause)
    return Untranslated(said, cause)
