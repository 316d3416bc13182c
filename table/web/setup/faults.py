"""Which field of a refused form is at fault."""

from collections.abc import Sequence

from msgspec import Struct

from ....engine import Refused
from ....engine.language import Scope, parse_declaration
from ....events.text import say


class Fault(Struct):
    place: int
    reason: str | None  # None where the refusal would only explain how a line is written


def first_fault(parts: Sequence[str], scope: Scope, language: str) -> Fault | None:
    """Each field gives one part of a line. The one at fault is the first with which it cannot be read."""
    for place in range(len(parts)):
        try:
            parse_declaration(" ".join(parts[: place + 1]), scope)
        except Refused as refused:
            facts = refused.message.facts
            reason = facts["fault"] if refused.code == "bad-value" else refused.message
            return Fault(place, None if "usage" in facts else say(reason, language))
    return None
