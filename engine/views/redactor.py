"""The game master's screen: steps go in, and drafts of the players' steps come out.

A step that hands the turn to a secret combatant, or stops at a question for one, is *held*. What the
secret one then does unseen is added to it, and it comes out whole when play is back in the open. So the
players get the step that they would have got had nobody been there.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import asdict

from ...events import Action, Activated, Answered, Declared, Disguised, Event, TurnStarted
from ...events.renaming import with_names
from ...projections.renaming import rekeyed
from ..rules.conditions import NO_TURN
from ..rules.ruleset import Ruleset
from . import matching
from .actions import public_action
from .allowed import ALLOWED
from .ledger import Carried
from .view import UNEXPLAINED
from .view_state import ViewState


class Draft(NamedTuple):
    """A step of the view, in which step numbers are still the game master's."""

    events: tuple[Event, ...]
    causes: tuple[int, ...]  # the game master's declarations that it stands for
    origin: int  # the game master's step with which it began


class Redactor:
    def __init__(self, rules: Ruleset, carried: Carried, held: Draft | None) -> None:
        """What is held is already folded into `carried.shown`."""
        self._view = ViewState(rules, **asdict(carried))
        self.held = held

    @property
    def carried(self) -> Carried:
        view = self._view
        return Carried(view.whole, view.shown, view.cause, view.action, view.won_by)

    @property
    def waiting(self) -> Action | None:
        """Release 1.0 forgot it on undo, and what that showed of its own steps has to stay as it was."""
        return self._view.action if self._view.whole.pending.question and self.core > 1 else None

    @property
    def core(self) -> int:
        return self._view.whole.setting.core

    def pass_through(self, events: Sequence[Event]) -> Iterator[Draft]:
        """Takes the game master's next step, of any kind but a revision."""
        view = self._view
        events = [self._disguised(event) for event in events]
        first = events[0]
        if not isinstance(first, Declared | Answered):
            self._play(events)
            if first.step == 1:
                matching.match_course(view)
            yield Draft(view.take(), (first.step,), first.step)
            return
        opener = self._public_opener(first, events)
        if opener and self.held:
            yield self._release(self.held)
        cover = self._cover(first)
        if opener:
            view.show(opener)
        self._play(events)
        keeps_on = not view.events or any(isinstance(event, Activated | TurnStarted) for event in events)
        must_hold = self._awaits_secret_answer() or (keeps_on and self._is_secret_turn())
        if not must_hold:
            matching.match_course(view)
        if shown := view.take():
            so_far = self.held or Draft(() if opener else (cover,), (), first.step)
            self.held = Draft(so_far.events + shown, (*so_far.causes, view.cause), so_far.origin)
        if self.held and not must_hold:
            finished, self.held = self.held, None
            yield finished

    def _disguised(self, event: Event) -> Event:
        """A true name that the players are not to know goes no further than here."""
        return (
            event
            if isinstance(event, Disguised)
            else with_names(event, self._view.whole.combatants.disguises)
        )

    def _play(self, events: Sequence[Event]) -> None:
        view = self._view
        for event in events:
            if isinstance(event, Disguised):
                before = view.whole.combatants.disguises.get(event.target, event.target)
                view.whole = rekeyed(view.whole, {before: event.name})
            view.whole.fold((event,))
            if entry := ALLOWED.get(type(event)):
                entry(view, event)
        view.arriving_unseen.clear()

    def _release(self, held: Draft) -> Draft:
        """Before its time, because something that the players may see has come between."""
        matching.match_course(self._view)
        self.held = None
        return Draft(held.events + self._view.take(), held.causes, held.origin)

    def _public_opener(self, first: Declared | Answered, events: Sequence[Event]) -> Event | None:
        view, now = self._view, self._view.shown.initiative
        if isinstance(first, Answered):
            view.cause = first.declaration
            is_open = view.shown.pending.question is not None
            return (
                Answered(0, 0, "", first.actor, first.choice, by=first.by, defaulted=first.defaulted)
                if is_open
                else None
            )
        view.cause, view.action = first.step, public_action(view, first.action, events)
        if view.action is None:
            return None
        return Declared(
            parent=0,
            text="",
            action=view.action,
            round=now.round,
            during=now.active,
            revision=first.revision,
            forced=first.forced,
            replaces=first.replaces,
            passed=first.passed,
            rerolls=first.rerolls,
            by=first.by,
            core=first.core,
        )

    def _cover(self, first: Declared | Answered) -> Declared:
        """To open a step whose own line is secret."""
        now = self._view.shown.initiative
        is_next = isinstance(first, Declared) and first.action.verb == "next"
        action = Action("next") if is_next else UNEXPLAINED
        setting = self._view.whole.setting
        revision, core = (
            (first.revision, first.core) if isinstance(first, Declared) else (setting.revision, setting.core)
        )
        return Declared(0, "", action, now.round, now.active, revision, core=core)

    def _awaits_secret_answer(self) -> bool:
        return self._view.whole.pending.question is not None and self._view.shown.pending.question is None

    def _is_secret_turn(self) -> bool:
        """Unless the players are waited for, or none whom they know could ever take the turn over."""
        view, whole = self._view, self._view.whole
        if whole.initiative.active not in whole.combatants.secret or view.shown.pending.question:
            return False
        if any(map(view.knows, whole.budgets.left)):
            return False
        return not all(view.has(name, NO_TURN) for name in view.shown.combatants.side_of)
