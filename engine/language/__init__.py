"""The line language: from what someone types, in English or Spanish, to a command."""

from .commands import Declare, Query
from .completion import Completion, complete, usage_of
from .grammar import Usage
from .parser import OTHER_VERBS, QUERIES, REVISIONS, parse_declaration
from .words.names import DEFAULT_SIDE, name_key
from .words.tokens import QUOTES
from .writing import Written, WrittenStatus, WrittenValue

__all__ = [
    "DEFAULT_SIDE",
    "OTHER_VERBS",
    "QUERIES",
    "QUOTES",
    "REVISIONS",
    "Completion",
    "Declare",
    "Query",
    "Usage",
    "Written",
    "WrittenStatus",
    "WrittenValue",
    "complete",
    "name_key",
    "parse_declaration",
    "usage_of",
]
