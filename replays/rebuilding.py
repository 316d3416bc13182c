"""The state from the log alone."""

from ..projections import State
from ..projections.history import History, fold_step
from ..projections.state import state_of
from ..projections.table import Table
from .sources import Fight, log_of


def rebuild(fight: Fight) -> State:
    """The state of a fight or fight file, folded from its first event with no snapshot and no rule."""
    table = Table()
    with log_of(fight) as log:
        for step in History(log).in_force():
            fold_step(table, step)
    return state_of(table)
