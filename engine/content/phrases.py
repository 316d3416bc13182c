"""Values in files that are written as a piece of a line is."""

from collections.abc import Callable
from typing import TypeVar

from ...projections.fold import FightState
from ..language.actions import syntax_error
from ..language.grammar import Mismatch, Usage
from ..language.reader import Reader
from ..language.scope import Scope
from ..rules.ruleset import Ruleset

Read = TypeVar("Read")


def read_phrase(
    text: str, rules: Ruleset, read: Callable[[Reader], Read | None], verb: str, grammar: str
) -> Read:
    """Raises Refused, with that verb and grammar for its usage, unless `read` takes all of it."""
    reader = Reader(text, Scope(FightState(), rules))
    try:
        if (value := read(reader)) is None or not reader.is_done:
            raise Mismatch
    except Mismatch:
        raise syntax_error(reader, Usage(rules.text, verb, grammar)) from None
    return value
