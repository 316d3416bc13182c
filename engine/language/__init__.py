"""The line language: from what someone types, in English or Spanish, to a command."""

from .commands import Declare, Query
from .completion import Completion, complete, usage_of
from .figures import WrittenFigures
from .grammar import Group, Piece, Usage, compile_grammar
from .parser import DISPUTES, OTHER_VERBS, QUERIES, REVISIONS, parse_declaration, parse_name, read_step
from .powers import power_names
from .scope import RosterPool, Scope, layered
from .words.names import DEFAULT_SIDE, name_key, side_name
from .words.tokens import QUOTES
from .writing import Written, WrittenStatus, WrittenValue, with_dice_in_force

__all__ = [
    "DEFAULT_SIDE",
    "DISPUTES",
    "OTHER_VERBS",
    "QUERIES",
    "QUOTES",
    "REVISIONS",
    "Completion",
    "Declare",
    "Group",
    "Piece",
    "Query",
    "RosterPool",
    "Scope",
    "Usage",
    "Written",
    "WrittenFigures",
    "WrittenStatus",
    "WrittenValue",
    "compile_grammar",
    "complete",
    "layered",
    "name_key",
    "parse_declaration",
    "parse_name",
    "power_names",
    "read_step",
    "side_name",
    "usage_of",
    "with_dice_in_force",
]
