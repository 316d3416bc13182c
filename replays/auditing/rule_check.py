"""The audit's check of the rules, for lines of today's revision and of older ones.

Every line is put to today's rules. An old one that comes out otherwise is "not checked" only if a later
revision lists its verb, or the way corrections work; any other difference is a finding.
"""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from attrs import evolve

from ...engine import Refused
from ...engine.decide import DecisionContext, decide_again, edition_in_force, play_alone, require_known
from ...engine.dice import BONUS, Draw, average, recorded_first, rolls_in
from ...engine.rules import Edition, Revision, Ruleset, Scene
from ...events import Answered, Asked, Declared, Event, Revised
from ...projections.fold import FightState
from ...projections.history import opener
from ...projections.timeline import Timeline
from ..texts import TEXT
from .redecide import Difference, Steps, first_difference


class RuleCheck:
    def __init__(self, rules: Ruleset, mirror: Timeline) -> None:
        """`mirror` is the fight as it stands before the line to be checked."""
        self._rules, self._mirror = rules, mirror
        self._highest = Edition(1, 1)
        self.faults: list[Difference] = []
        self.checked = 0
        self.changed_since: list[int] = []  # steps that differ, and whose verb has changed
        self.corrected_otherwise: list[int] = []  # corrections whose lines hold, each by itself
        self.gone_down: list[int] = []  # steps of a lower revision than an earlier one

    def take(self, steps: Steps) -> None:
        now, first = self._mirror, steps[0][0]
        edition = self._edition_of(steps)
        require_known(self._rules, edition)
        # A roll is recorded only once it has its bonus dice, so one may be drawn that no event shows yet.
        awaits_dice = isinstance(last := steps[-1][-1], Asked) and last.purpose == BONUS
        rolls = rolls_in(event for step in steps for event in step)
        faces = recorded_first(rolls, average if awaits_dice else _unrecorded)
        context = DecisionContext(
            now.history, now.cursor, now.state, self._rules, faces, first.step, recorded_under=edition
        )
        changes = self._changes_since(edition, first)
        difference = first_difference(steps, partial(decide_again, context, steps))
        if difference is None:
            self.checked += len(steps)
        elif _is_correction(first) and changes and self._may_differ(changes, steps):
            self._take_one_by_one(context, steps, changes)
        else:
            self._settle(difference, steps, changes, now.state)

    def _edition_of(self, steps: Steps) -> Edition:
        now, first = self._mirror, steps[0][0]
        declared = next((step[0] for step in steps if isinstance(step[0], Declared)), None)
        if isinstance(first, Answered) and now.state.pending.question:
            declared = now.history.declaration_of(now.log.step(now.cursor.head))
        if declared:
            return Edition(declared.core, declared.revision)
        return Edition(first.core if isinstance(first, Revised) else 1, self._highest.game)

    def _changes_since(self, edition: Edition, first: Event) -> list[Revision]:
        """None can excuse a line that claims an older revision than one before it in the log."""
        if edition.is_behind(self._highest) and not isinstance(first, Answered):
            self.gone_down.append(first.step)
            if isinstance(first, Declared) and edition.is_behind(edition_in_force(self._mirror.state)):
                self.faults.append(Difference(first.step, TEXT("finding.revision-down")))
            return []
        self.saw(edition)
        return self._rules.revisions_since(edition)

    def saw(self, edition: Edition) -> None:
        require_known(self._rules, edition)
        self._highest = Edition(*map(max, edition, self._highest))

    def _may_differ(self, changes: list[Revision], steps: Steps) -> bool:
        verbs = {step[0].action.verb for step in steps if isinstance(step[0], Declared)}
        return any(each.corrections or not verbs.isdisjoint(each.verbs) for each in changes)

    def _has_changed(self, changes: list[Revision], steps: Steps, state: FightState) -> bool:
        """`state` is the fight just before these steps."""
        history, first = self._mirror.history, steps[0][0]
        declared = next((step[0] for step in steps if isinstance(step[0], Declared)), None)
        if isinstance(first, Answered) and state.pending.question:
            declared = history.declaration_of(history.log.step(self._mirror.cursor.head))
            state = history.state_at(declared.parent)
        elif isinstance(first, Revised) and first.head in (
            step.number for step in history.chain(self._mirror.cursor.head)
        ):
            state = history.state_at(first.head)
        actions = [each for each in (declared.action, declared.action.inner) if each] if declared else []
        with suppress(KeyError):  # a forged line may name someone who is not there
            return any(
                each.covers(Scene(state, self._rules), action) for each in changes for action in actions
            )
        return False

    def _settle(
        self, difference: Difference, steps: Steps, changes: list[Revision], state: FightState
    ) -> None:
        if changes and self._has_changed(changes, steps, state):
            self.changed_since += [step[0].step for step in steps]
        else:
            self.faults.append(difference)

    def _take_one_by_one(self, context: DecisionContext, steps: Steps, changes: list[Revision]) -> None:
        """Which lines an old correction played is taken as given. Each must follow from the rules."""
        revised = steps[0][0]
        assert isinstance(revised, Revised)
        self.corrected_otherwise.append(revised.step)
        if not _takes_back_what_it_says(context, revised, steps[1:]):
            self.faults.append(Difference(revised.step, TEXT("finding.false-correction")))
            return
        state = context.history.state_at(revised.head)
        for own in _by_declaration(steps[1:]):
            if difference := first_difference(own, partial(play_alone, evolve(context, state=state), own)):
                self._settle(difference, own, changes, state)
            else:
                self.checked += len(own)
            try:
                state.fold(event for step in own for event in step)
            except KeyError:  # the auditor meets this too, as it records the line
                return


def _is_correction(first: Event) -> bool:
    return isinstance(first, Revised) and first.kind in ("amend", "insert", "strike")


def _takes_back_what_it_says(context: DecisionContext, revised: Revised, played: Steps) -> bool:
    """All from its target on; and but for its own line, it plays only those declarations, as they were."""
    taken_back = context.history.chain_from(revised.target, context.cursor.head)
    if not taken_back or (revised.retracts, revised.head) != (
        tuple(s.number for s in taken_back),
        taken_back[0].parent,
    ):
        return False
    old = {step.number: opener(step, Declared) for step in taken_back if step.kind == "declaration"}
    lines = [step[0] for step in played if isinstance(step[0], Declared)]
    if played and not isinstance(played[0][0], Declared):
        return False
    strange = [
        line
        for line in lines
        if not (line.passed and line.action.verb == "next")
        and (
            (was := old.pop(line.replaces or 0, None)) is None
            or (was.action, was.forced) != (line.action, line.forced)
        )
    ]
    return len(strange) <= (revised.kind != "strike")


def _by_declaration(steps: Steps) -> list[list[Sequence[Event]]]:
    """Each declaration's step, with those of its answers."""
    grouped: list[list[Sequence[Event]]] = []
    for step in steps:
        if isinstance(step[0], Declared):
            grouped.append([])
        grouped[-1].append(step)
    return grouped


def _unrecorded(draw: Draw) -> Sequence[int]:
    """In a correction this drops the declaration, as its lost dice must have done when it was made."""
    raise Refused(TEXT("finding.unrecorded-roll"))
