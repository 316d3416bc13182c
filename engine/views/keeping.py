"""When the cache of the players' view is written: by whoever writes lines, once in a while."""

from collections.abc import Callable
from contextlib import suppress

from ...events.store.log import Log
from ..rules.ruleset import Ruleset
from .cache import ViewCache
from .players import PlayersView

EVERY = 64
"""Steps between two writings: about the most that a reader has to add to what is kept."""


class ViewKeeper:
    def __init__(self, log: Log, rules: Ruleset) -> None:
        self._cache = ViewCache(log, rules)
        self._reach = 0  # as last known

    def after_line(self, newest: int, view: Callable[[], PlayersView]) -> None:
        """Once the line is committed."""
        if newest - self._reach < EVERY:
            return
        self._reach = newest  # so that a failure is not met again with each line
        with suppress(Exception):  # whatever fails here, the sender must hear that the line is in
            if newest - (reach := self._cache.reach()) < EVERY:  # another writer has seen to it
                self._reach = reach
            else:
                view().keep()


def keep_view(log: Log) -> None:
    """For a fight that was written all at once. One whose game is missing, say, goes without."""
    if log.length() >= EVERY:
        with suppress(Exception):
            PlayersView(log).keep()
