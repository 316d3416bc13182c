"""A referee as seen through a view: whom a line may name, what `expect` counts, and what a refusal says."""

import re
from contextlib import suppress

from attrs import evolve

from ...engine import Refused
from ...engine.errors import refusal
from ...engine.language import Query, name_key
from ...engine.outcome import Recorded
from ...engine.referee import Referee
from ...engine.requests import Request
from ...engine.rules import Scene
from ...engine.views import FullView, View, naming, public_refusal, refusal_naming, without_secrecy
from ...events import AsaltoError
from ...events.store.memory import MemoryLog
from ...projections.fold import FightState
from ...projections.timeline import Timeline

_NO_SEQ = -1


class Session:
    """Call its methods inside `referee.reading()`."""

    def __init__(self, referee: Referee) -> None:
        self._referee = referee

    @property
    def view(self) -> View:
        return FullView(self._referee.log)

    def timeline(self) -> Timeline:
        return self._referee.timeline

    def state(self, request: Request) -> FightState:
        """A copy, as the sender may see it."""
        return self.timeline().state.copy()

    def last_state(self) -> FightState:
        """Without reading the file."""
        return self._referee.timeline.state

    def submit(self, line: str, request: Request) -> Recorded | Query:
        try:
            done = self._referee.submit(line, request)
        except Refused as refused:
            if _is_told_as_a_player(request):
                state = self._referee.timeline.state
                own = request.combatants_in(state) if request.strict else ()
                scene = Scene(without_secrecy(state, own), self._referee.rules)
                refused = public_refusal(refused, scene, own or request.acting_as or ())
            raise refusal_naming(refused, self.names_for(request)) from None
        if isinstance(done, Recorded) and done.decision and done.decision.remarks:
            done.decision.remarks = naming(done.decision.remarks, self.names_for(request))
        return done

    def names_for(self, request: Request) -> dict[str, str]:
        """Those now shown to the sender, by the names with which their bearers joined."""
        known = self._referee.timeline.state.combatants
        return known.names | known.disguises if _is_told_as_a_player(request) else known.names


def _is_told_as_a_player(request: Request) -> bool:
    return request.acting_as is not None or request.through_view


class PlayersSession(Session):
    def __init__(self, referee: Referee) -> None:
        super().__init__(referee)
        self._timeline = Timeline(MemoryLog())  # they are shown nothing until their view can be read
        with suppress(AsaltoError), referee.reading():
            self.timeline()

    @property
    def view(self) -> View:
        return self._referee.players_view()

    def timeline(self) -> Timeline:
        self._timeline = self._referee.players_view().timeline
        return self._timeline

    def state(self, request: Request) -> FightState:
        return self._referee.state_for(request) if request.strict else super().state(request)

    def last_state(self) -> FightState:
        return self._timeline.state

    def submit(self, line: str, request: Request) -> Recorded | Query:
        """`expect` counts the view's events, so what is written in secret makes no request stale."""
        while True:
            seen, whole = _newest_seq(self.timeline()), self._referee.timeline
            is_current = request.expect == seen
            expect = None if request.expect is None else _newest_seq(whole) if is_current else _NO_SEQ
            hides_secrets = not _names_a_secret(line, whole.state)
            try:
                return super().submit(
                    line, evolve(request, expect=expect, hides_secrets=hides_secrets, through_view=True)
                )
            except Refused as refused:
                if refused.code != "stale":
                    raise
                if request.expect != (seen := _newest_seq(self.timeline())):
                    raise refusal("stale", expected=request.expect, newest=seen) from None


def _newest_seq(timeline: Timeline) -> int:
    return timeline.newest.seq if timeline.newest else 0


def _names_a_secret(line: str, state: FightState) -> bool:
    """In full. A sender without `as` is the game master's own program, and may know them."""
    secret = {*state.combatants.secret, *state.combatants.disguises}
    spelled = name_key(line) if secret else ""
    return any(re.search(rf"(?<!\w){re.escape(name_key(name))}(?!\w)", spelled) for name in secret)
