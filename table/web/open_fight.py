"""All that a host holds of one fight: one log and one players' view, each made when it is first needed."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from functools import cached_property
from typing import NoReturn, TypeAlias

from ...engine.referee import Referee
from ...engine.views import FullView, View
from ...events.store.log import Log
from ...events.store.places import Place
from ..service.dispatch import Dispatcher
from .viewpoint import Viewpoint

Equip: TypeAlias = Callable[[Referee], object]
"""Gives a fight's referee its rosters."""


class SlowWork(Exception):
    """The line is a forecast, which may take seconds. It has changed nothing, and is to be run apart."""

    def __init__(self, referee: Referee) -> None:
        self.pool = referee.pool


class _SharedReferee(Referee):
    def reopened(self) -> NoReturn:
        raise SlowWork(self)


class OpenFight:
    """One thread uses it at a time."""

    def __init__(self, place: Place, equip: Equip) -> None:
        self.place, self._equip = place, equip
        self._referee: Referee | None = None
        self._dispatchers: dict[str, Dispatcher] = {}

    @property
    def is_open(self) -> bool:
        return self._referee is not None

    @property
    def referee(self) -> Referee:
        if self._referee is None:
            referee = _SharedReferee(self.place)
            self._equip(referee)
            self._referee = referee
        return self._referee

    @contextmanager
    def glancing(self) -> Iterator[Log]:
        """The log, without opening the fight for it: a wrong key or a false alarm should cost little."""
        if self._referee:
            yield self._referee.log
        else:
            with closing(self.place.open()) as log:
                yield log

    def view(self, name: str) -> View:
        """Up to date."""
        if name == "full":
            return FullView(self.referee.log)
        with self.referee.reading():
            return self.referee.players_view()

    def dispatcher(self, view: str) -> Dispatcher:
        if view not in self._dispatchers:
            self._dispatchers[view] = Dispatcher(self.referee, view)
        return self._dispatchers[view]

    def viewpoint(self, view: str) -> Viewpoint:
        return self._masters if view == "full" else self._players

    @cached_property
    def _players(self) -> Viewpoint:
        return Viewpoint(self.view("players"), images=self.referee.log.image)

    @cached_property
    def _masters(self) -> Viewpoint:
        """It shows the players' seal, so that the table reads out one and the same."""
        return Viewpoint(self.view("full"), lambda step: self._players.seal_for_master(step))

    def close(self) -> None:
        if self._referee:
            self._referee.close()
