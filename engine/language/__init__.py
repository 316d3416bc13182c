"""The line language: from what someone types, in English or Spanish, to a command."""

from .commands import Declare, Query
from .completion import Completion, complete, usage_of
from .figures import WrittenFigures, WrittenTrait
from .grammar import Group, Piece, Usage, compile_grammar
from .needs import Need, more_names_after, needs_after, read_begun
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
    "Need",
    "Piece",
    "Query",
    "RosterPool",
    "Scope",
    "Usage",
    "Written",
    "WrittenFigures",
    "WrittenStatus",
    "WrittenTrait",
    "WrittenValue",
    "compile_grammar",
    "complete",
    "layered",
    "more_names_after",
    "name_key",
    "needs_after",
    "parse_declaration",
    "parse_name",
    "power_names",
    "read_begun",
    "read_step",
    "side_name",
    "usage_of",
    "with_dice_in_force",
]
