"""Events whose own fields fill their message."""

from collections.abc import Callable
from typing import Any

from ....events import Event
from ..phrases import Told, Wording


def plain(key: str) -> Callable[[Event, Wording], Told]:
    def tell(event: Event, words: Wording) -> Told:
        facts = {field: _worded(field, getattr(event, field), words) for field in event.__struct_fields__}
        return Told("detail", words.told(key, **facts))

    return tell


def _worded(field: str, value: Any, words: Wording) -> object:
    match field:
        case "weapon":
            return words.weapon(value)
        case "power":
            return words.text.term(value, "power")
        case "length":
            return words.length(value)
        case "side":
            return words.side(value)
        case "order":
            return [words.side(name) for name in value]
    return value
