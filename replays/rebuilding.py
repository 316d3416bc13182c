"""The state from the log alone."""

from ..projections import State
from ..projections.history import History, fold_body
from ..projections.state import state_of
from ..projections.table import Table
from .sources import Fight, log_of


def rebuild(fight: Fight) -> State:
    """The state of a fight or fight file, folded from its first event with no snapshot and no rule.

    It takes the events as they are stored. To learn whether they have been tampered with, `audit` them.
    """
    table = Table()
    with log_of(fight) as log:
        newest = log.length()
        retracted = History(log).retracted(newest)
        for number, body in log.bodies(newest):
            if number not in retracted:  # revisions and seeds stay in: no part of the table heeds them
                fold_body(table, number, body)
    return state_of(table)
