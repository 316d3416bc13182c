"""The game master's screen: steps go in, and drafts of the players' steps come out.

A step that hands the turn to a secret combatant, or stops at a question for one, is *held*. What the
secret one then does unseen is added to it, and it comes out whole when play is back in the open. So the
players get the step that they would have got had nobody been there.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ...engine.rules.units import NO_TURN
from ...events import Action, Activated, Answered, Declared, Event, TurnStarted
from . import matching
from .actions import UNEXPLAINED, public_action
from .allowed import ALLOWED
from .sight import Sight


class Draft(NamedTuple):
    """A step of the view, in which step numbers are still the game master's."""

    events: tuple[Event, ...]
    causes: tuple[int, ...]  # the game master's declarations that it stands for


class Screen:
    def __init__(self, sight: Sight, held: Draft | None = None) -> None:
        self._sight = sight
        self.held = held
        sight.shown.fold(held.events if held else ())

    def pass_through(self, events: Sequence[Event]) -> Iterator[Draft]:
        """Takes the game master's next step, of any kind but a revision."""
        sight, first = self._sight, events[0]
        if not isinstance(first, Declared | Answered):
            self._play(events)
            if first.step == 1:
                matching.match_course(sight)
            yield Draft(sight.take(), (first.step,))
            return
        opener = self._public_opener(first, events)
        if opener and self.held:
            yield self._release(self.held)
        cover = self._cover(first)
        if opener:
            sight.show(opener)
        self._play(events)
        keeps_on = not sight.events or any(isinstance(event, Activated | TurnStarted) for event in events)
        must_hold = self._awaits_secret_answer() or (keeps_on and self._is_secret_turn())
        if not must_hold:
            matching.match_course(sight)
        if shown := sight.take():
            so_far = self.held or Draft(() if opener else (cover,), ())
            self.held = Draft(so_far.events + shown, (*so_far.causes, sight.cause))
        if self.held and not must_hold:
            finished, self.held = self.held, None
            yield finished

    def _play(self, events: Sequence[Event]) -> None:
        sight = self._sight
        for event in events:
            sight.whole.fold((event,))
            if entry := ALLOWED.get(type(event)):
                entry(sight, event)
        sight.arriving_unseen.clear()

    def _release(self, held: Draft) -> Draft:
        """Before its time, because something that the players may see has come between."""
        matching.match_course(self._sight)
        self.held = None
        return Draft(held.events + self._sight.take(), held.causes)

    def _public_opener(self, first: Declared | Answered, events: Sequence[Event]) -> Event | None:
        sight, now = self._sight, self._sight.shown.initiative
        if isinstance(first, Answered):
            sight.cause = first.declaration
            is_open = sight.shown.dialogue.question is not None
            return Answered(0, 0, "", first.actor, first.choice, by=first.by) if is_open else None
        sight.cause, sight.action = first.step, public_action(sight, first.action, events)
        if sight.action is None:
            return None
        return Declared(
            parent=0,
            text="",
            action=sight.action,
            round=now.round,
            during=now.active,
            revision=first.revision,
            forced=first.forced,
            replaces=first.replaces,
            passed=first.passed,
            rerolls=first.rerolls,
            by=first.by,
        )

    def _cover(self, first: Declared | Answered) -> Declared:
        """To open a step whose own line is secret."""
        now = self._sight.shown.initiative
        is_next = isinstance(first, Declared) and first.action.verb == "next"
        action = Action("next") if is_next else UNEXPLAINED
        return Declared(0, "", action, now.round, now.active, self._sight.rules.revision)

    def _awaits_secret_answer(self) -> bool:
        return self._sight.whole.dialogue.question is not None and self._sight.shown.dialogue.question is None

    def _is_secret_turn(self) -> bool:
        """Unless the players are waited for, or none whom they know could ever take the turn over."""
        sight, whole = self._sight, self._sight.whole
        if whole.initiative.active not in whole.cast.secret or sight.shown.dialogue.question:
            return False
        if any(map(sight.knows, whole.budgets.left)):
            return False
        return not all(sight.has(name, NO_TURN) for name in sight.shown.cast.side_of)
