"""Deciding a line: from a command and the history so far to the events of its steps. Nothing is written."""

from . import corrections, declarations
from .context import Decision, DecisionContext
from .corrections import locate
from .declarations import cut_into_steps, declared_on, run
from .opening import open_fight
from .seeds import opening_of
from .undo import undo_or_redo

__all__ = [
    "Decision",
    "DecisionContext",
    "corrections",
    "cut_into_steps",
    "declarations",
    "declared_on",
    "locate",
    "open_fight",
    "opening_of",
    "run",
    "undo_or_redo",
]
