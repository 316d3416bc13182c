"""All that a host holds of one fight: one log and one players' view, each made when it is first needed."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from typing import TypeAlias

from ...engine.language import RosterPool
from ...engine.referee import Referee
from ...engine.views import FullView, View
from ...events.store.log import Log
from ...events.store.places import Place
from ..service.dispatch import Dispatcher
from .viewpoint import Viewpoint

Equip: TypeAlias = Callable[[Referee], object]
"""Gives a fight's referee its rosters."""


class OpenFight:
    """One thread uses it at a time."""

    def __init__(self, place: Place, equip: Equip) -> None:
        self.place, self._equip = place, equip
        self._referee: Referee | None = None
        self._dispatchers: dict[str, Dispatcher] = {}
        self._viewpoints: dict[str, Viewpoint] = {}

    @property
    def is_open(self) -> bool:
        return self._referee is not None

    @property
    def referee(self) -> Referee:
        if self._referee is None:
            referee = Referee(self.place)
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

    @contextmanager
    def drawing_on(self, rosters: Iterable[RosterPool]) -> Iterator[None]:
        """For one line only: the next may go to a host that has never seen them."""
        referee = self.referee
        own = referee.pool
        try:
            for roster in rosters:
                referee.add_roster(roster)
            yield
        finally:
            referee.pool = own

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
        if view not in self._viewpoints:
            players = self.viewpoint("players") if view == "full" else None
            self._viewpoints[view] = Viewpoint(self.view(view), players, self.referee.log.image)
        return self._viewpoints[view]

    def close(self) -> None:
        """It opens again when it is next used."""
        if self._referee:
            self._referee.close()
        self._referee, self._dispatchers, self._viewpoints = None, {}, {}
