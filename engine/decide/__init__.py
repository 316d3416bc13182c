"""Deciding a line: from a command and the history so far to the events of its steps. Nothing is written."""

from .context import Decision, DecisionContext, NewRoll
from .corrections import locate, own_declaration
from .declarations import cut_into_steps, declared_on, edition_in_force, require_known, run_in_place
from .opening import open_fight
from .recorded import decide_again, play_alone
from .seeds import opening_of

__all__ = [
    "Decision",
    "DecisionContext",
    "NewRoll",
    "cut_into_steps",
    "decide_again",
    "declared_on",
    "edition_in_force",
    "locate",
    "open_fight",
    "opening_of",
    "own_declaration",
    "play_alone",
    "require_known",
    "run_in_place",
]
