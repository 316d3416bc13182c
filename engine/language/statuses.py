"""Reading a condition or a label, as `apply`, `clear` and a sheet's `conditions` name it."""

from ...events import Status
from ..rules.checks import ATTACK, CHECKS, DAMAGE, SAVES
from . import grammar
from .reader import Reader
from .slots import SLOTS
from .words import tokens

LABEL_SCOPES = (ATTACK, "defence", DAMAGE, SAVES, CHECKS)


def read_status(reader: Reader, value_needed: bool = True) -> Status | None:
    token = reader.peek()
    if token and token.quoted:
        return _label(reader)
    conditions = reader.scope.rules.conditions
    kind = reader.term("condition", [name for name, its in conditions.items() if its.listed], "CONDITION")
    if kind is None:
        return None
    takes = conditions[kind].takes
    outer = reader.fields
    reader.fields = {}  # the condition's arguments are not the action's
    grammar.read(reader, takes if value_needed else f"[{takes}]", SLOTS)
    taken = reader.fields
    reader.fields = outer
    details = tuple(taken[field] for field in ("dice", "subject", "kind") if field in taken)
    return Status(kind, taken.get("number", 0), details)


def _label(reader: Reader) -> Status | None:
    """`"blessed"`, or with a bonus and what it is for: `"blessed" +1 attack`."""
    text = reader.word("CONDITION")
    if text is None:
        return None
    value = tokens.integer(reader.bare(), signed=True)
    if value is None:
        return Status(text, label=True)
    reader.at += 1
    scope = reader.keyword(*LABEL_SCOPES)
    if scope is None:
        raise grammar.Mismatch
    return Status(text, value, (scope,), label=True)
