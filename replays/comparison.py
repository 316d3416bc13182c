"""How a revision changed the fight, as plain facts. It is worked out from events alone."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from ..engine.dice import key_of, rolls_in
from ..events import Answered, Asked, Declared, Event, Resolved, Revised, Rolled
from ..events.chain import Step
from ..projections.fold import FightState
from ..projections.history import History, fold_step


class Standing(Struct, frozen=True):
    hp: int | None
    damage_taken: int
    conditions: tuple[str, ...]


class Change(Struct, frozen=True):
    """`before` or `after` is None where it is not in the fight."""

    name: str
    before: Standing | None
    after: Standing | None


class Flip(Struct, frozen=True):
    """A declaration that was played again and came out otherwise."""

    declared: Declared
    was: list[Resolved]
    now: list[Resolved]


class Episode(Struct, frozen=True):
    """A declaration, and its events with those of its answers."""

    declared: Declared
    events: list[Event]

    @property
    def verdicts(self) -> list[Resolved]:
        return [event for event in self.events if isinstance(event, Resolved)]


class Comparison:
    """`steps` are the revision's line, which need not be in the log."""

    def __init__(self, history: History, revised: Revised, steps: Sequence[Step]) -> None:
        self.before = history.state_at(history.cursor_after(revised.step - 1).head)
        self.after = history.state_at(revised.head)
        played_again = [step for step in steps if step.parent is not None]
        for step in played_again:
            fold_step(self.after, step)
        is_correction = revised.kind not in ("undo", "redo")
        self.old = _by_declaration(map(history.log.step, revised.retracts if is_correction else ()))
        self.new = _by_declaration(played_again)

    def flipped(self) -> Iterator[Flip]:
        for new in self.new.values():
            old = self.old.get(new.declared.replaces or 0)
            if old and _outcomes(old.verdicts) != _outcomes(new.verdicts):
                yield Flip(new.declared, old.verdicts, new.verdicts)

    def passed(self) -> list[Declared]:
        """The turns that this correction passed, not those of an earlier one."""
        return [
            new.declared for new in self.new.values() if new.declared.passed and not new.declared.replaces
        ]

    def cut_short(self) -> list[Declared]:
        """Those of them in which something had been done."""
        lines = (new.declared for new in self.new.values() if not new.declared.passed)
        begun = {(line.round, line.during) for line in lines if line.action.actor == line.during}
        return [turn for turn in self.passed() if (turn.round, turn.action.actor) in begun]

    def defaulted(self) -> Iterator[tuple[Asked, Answered]]:
        """The questions that were raised anew, and took their defaults."""
        for new in self.new.values():
            for asked, answered in pairwise(new.events):
                if isinstance(asked, Asked) and isinstance(answered, Answered) and answered.defaulted:
                    yield asked, answered

    def newly_rolled(self) -> Iterator[Rolled]:
        """The rolls with an engine die that the old steps did not have."""
        old_rolls = rolls_in(event for old in self.old.values() for event in old.events)
        faces_had = {key_of(roll): len(roll.faces) for roll in old_rolls}
        for roll in rolls_in(event for new in self.new.values() for event in new.events):
            if roll.key and len(roll.faces) > faces_had.get(key_of(roll), 0):
                yield roll

    def changes(self) -> Iterator[Change]:
        for name in self.before.combatants.side_of | self.after.combatants.side_of:
            change = Change(name, _standing(self.before, name), _standing(self.after, name))
            if change.before != change.after:
                yield change


def _by_declaration(steps: Iterable[Step]) -> dict[int, Episode]:
    played: dict[int, Episode] = {}
    for step in steps:
        events = step.events()
        if isinstance(events[0], Declared):
            played[step.number] = Episode(events[0], events)
        elif isinstance(events[0], Answered) and events[0].declaration in played:
            played[events[0].declaration].events.extend(events)
    return played


def _outcomes(verdicts: Iterable[Resolved]) -> list[tuple[str, str]]:
    return [(verdict.rule, verdict.outcome) for verdict in verdicts]


def _standing(state: FightState, name: str) -> Standing | None:
    if name not in state.combatants.side_of:
        return None
    return Standing(
        state.health.hp[name], state.health.damage_taken[name], state.conditions.listed_kinds(name)
    )
