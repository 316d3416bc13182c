"""Trying lines out on a copy of the table, as one visitor sees it.

A seat's copy is made from its view and from what its own have left to do, and no die comes from the
fight's seed. So nothing here tells how a roll would come out, or any secret but an action that one grants.
"""

from collections.abc import Sequence
from functools import partial
from threading import Event

from attrs import evolve

from ....engine import Refused
from ....engine.dice import TIE_BREAK, Draw, average
from ....engine.language import Declare, Need, needs_after, read_begun
from ....engine.referee import Referee
from ....engine.requests import GAME_MASTER
from ....engine.rights import permitted_in
from ....engine.rules import ABILITIES, Play, Scene
from ....engine.views import refusal_naming
from ....events import AsaltoError, Effect, EffectApplied, Sheet
from ....events.store.keys import Seat
from ....events.text import say
from ....projections.fold import FightState
from ....replays.forecast.dry_run import dry_run
from ....replays.narration.phrases import Wording
from ...service.seats import request_of
from ..scenes import as_typed

ANY_STEP = 2**40  # after all that there are; how many there are is a secret too


class Abandoned(Exception):
    """Nobody is waiting for the answer any more."""


class Rehearsal:
    """It is made while the fight is held, and may then be used in any thread."""

    def __init__(self, referee: Referee, seat: Seat | None, language: str) -> None:
        request = request_of(seat) if seat else GAME_MASTER
        with referee.reading() as timeline:
            scope = referee.scope(request)
            self.seen = scope.state.copy()
            whole = timeline.state
            own = tuple(request.as_players_name_them(whole))
            tallies = [_tallies(whole, name) for name in request.combatants_in(whole)]
        self.abandoned = Event()
        self._seats = evolve(request, acting_as=own) if seat else None
        self.state, self.rules, self.language = self.seen.copy(), scope.rules, language
        self.scope = evolve(scope, state=self.state, players_step=None)  # which would read the live fight
        self.scene = Scene(self.state, self.rules)
        combatants = self.state.combatants
        self.words = Wording(self.rules, lambda: combatants)
        for name in combatants.side_of.keys() - combatants.sheets.keys():
            combatants.sheets[name] = _stand_in(combatants.size_of(name))
        for name, its in zip(own, tallies, strict=True):
            for number, tally in enumerate(its, self.state.conditions.last_id + 1):
                effect = Effect(number, tally.kind, name, 0, listed=False, data=tally.data)
                self.state.fold([EffectApplied(effect)])

    @property
    def is_masters(self) -> bool:
        return self._seats is None

    def heed(self) -> None:
        if self.abandoned.is_set():
            raise Abandoned

    def plays(self, name: str) -> bool:
        return self._seats is None or name in (self._seats.acting_as or ())

    def say(self, fact: object) -> str:
        return say(fact, self.language)

    def term(self, name: str, *sections: str) -> str:
        return self.say(self.rules.text.term(name, *sections))

    def typed(self, name: str) -> str:
        return as_typed(self.state.combatants.name_of(name))

    def reason(self, refused: Refused) -> str:
        return refusal_naming(refused, self.state.combatants.names).say(self.language)

    def speaker_of(self, line: str) -> str | None:
        """Of a line that the desk has begun."""
        names = self.state.combatants.side_of
        return next((name for name in names if line.startswith(f"{self.typed(name)}: ")), None)

    def needs(self, line: str) -> list[Need]:
        return needs_after(line, self.scope, self.language)

    def read(self, line: str, closing: str = "") -> Declare | None:
        """None if more must be said. Raises Refused."""
        command = read_begun(line, self.scope)
        return read_begun(f"{line} {closing}", self.scope) if command and closing else command

    def play(self, command: Declare) -> Play | None:
        """With the best of luck. Raises Refused. None if the rules need more than this visitor knows."""
        self.heed()
        if self._seats:
            command = permitted_in(self.state, self._seats, command, self.rules)
        try:
            faces = partial(_lucky, command.action.actor)
            return dry_run(self.state.copy(), self.rules, command, ANY_STEP, faces)
        except Refused:
            raise
        except AsaltoError:
            return None


def _lucky(actor: str | None, draw: Draw) -> Sequence[int]:
    """The actor rolls high and the others low, so that a move arrives and a throw lands where it is aimed."""
    if draw.purpose == TIE_BREAK:
        return average(draw)
    return draw.faces(lambda die, _: die.last_faces[-1 if draw.roller == actor else 0])


def _tallies(state: FightState, name: str) -> list[Effect]:
    """The rules' passing notes on it that name nothing else, such as the attacks that it has left."""
    return [
        each
        for each in state.conditions.on(name)
        if each.expiry
        and each
        == Effect(each.id, each.kind, name, each.step, expiry=each.expiry, listed=False, data=each.data)
    ]


def _stand_in(size: str) -> Sheet:
    """For someone whose sheet a seat may not see."""
    return Sheet(None, 10, 0, size or "medium", dict.fromkeys(ABILITIES, 10))
