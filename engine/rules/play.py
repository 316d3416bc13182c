"""One declaration as it is being played: a draft of the state, and the events that lead to it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeAlias

from ...events import Action, Answered, Asked, Entrant, Event, Reminded, Rescheduling, Resolved
from ...events.vocabulary.base import Cell
from ...projections.fold import FightState
from .. import limits
from ..dice.supply import DiceSupply
from .checks import Factor
from .choices import Choice
from .moments import AfterChange
from .ruleset import Ruleset
from .scene import Scene
from .shortcuts import Judged, Shortcuts

Answers: TypeAlias = Callable[[Asked], Answered | None]


class Waiting(Exception):
    """The play has reached a question that has no answer yet. Its events so far are recorded."""


class Play(Scene):
    forced: bool  # whether the line is a ruling

    def __init__(
        self,
        state: FightState,
        rules: Ruleset,
        step: int,
        supply: DiceSupply,
        answers: Answers,
        forced: bool = False,
    ) -> None:
        """It changes the `state` that it is given."""
        super().__init__(state, rules)
        self.step = step
        self.supply = supply
        self.forced = forced
        self.rescheduling: Rescheduling | None = None  # a correction's, for the turn order
        self.events: list[Event] = []
        self.own_factors: dict[str | None, tuple[Factor, ...]] = {}  # for each actor's first d20
        self.extra_damage: dict[str | None, str] = {}  # likewise, for its first damage
        self.touched: set[str] = set()  # those whose health, conditions, place or hands have changed
        self.arriving: Entrant | None = None  # one who rolls before it has joined
        self.shortcuts = Shortcuts()
        self._answers = answers
        self._unsettled: dict[str, None] = {}
        self._settling = False
        self._aftermath: list[Callable[[], None]] | None = None

    def emit(self, event: Event) -> None:
        """The only way in which a rule changes anything."""
        self.events.append(event)
        self.state.fold((event,))

    def names_of(self, name: str | None) -> tuple[str, ...]:
        if (entrant := self.arriving) and entrant.name == name:
            return entrant.name, entrant.group, entrant.side
        return super().names_of(name)

    @contextmanager
    def forcing(self, forced: bool) -> Iterator[None]:
        """Plays someone's answer to the line on its own terms, whether or not the line was a ruling."""
        before, self.forced = self.forced, forced
        try:
            yield
        finally:
            self.forced = before

    def resolve(
        self,
        rule: str,
        success: bool,
        actor: str | None,
        target: str | None = None,
        outcome: str | None = None,
    ) -> bool:
        """Records a verdict, and hands it back to be acted on."""
        self.emit(Resolved(rule, outcome or ("success" if success else "failure"), success, actor, target))
        return success

    def judged_since(self, start: int) -> None:
        """Tells `odds` that no rule will look again at what was rolled since there were so many `events`."""
        self.shortcuts.judged.append(Judged(start, len(self.events), len(self.supply.given)))

    def remind(
        self,
        rule: str,
        actor: str | None,
        target: str | None = None,
        amount: int | None = None,
        text: str | None = None,
    ) -> None:
        self.emit(Reminded(rule, actor, target, amount, text))

    def choose(
        self, choice: Choice, to: str | None, about: str | None = None, power: str | None = None
    ) -> str | None:
        """What `to`, or else the game master, chooses. The question has the `power` as its purpose.

        Rules read as if the answer came at once. In truth the step ends here, and the answer plays the
        declaration again up to this point. So a question may be asked anywhere, also inside another's.
        """
        if choice.id not in self.rules.choices:
            raise LookupError(f"the choice {choice.id} is not among the game's contents")
        answered = self.ask(Asked(choice.id, to, choice.options, about, power, secret=choice.private))
        if answered.dice or answered.choice not in choice.keeps_dice:
            self.supply.given = deque(answered.dice)  # what was left was meant for rolls that did not happen
        return answered.choice

    def ask(self, asked: Asked) -> Answered:
        self.emit(asked)
        if (answered := self._answers(asked)) is None:
            raise Waiting
        self.emit(answered)
        return answered

    def is_postponed(self, name: str) -> bool:
        """Whether a correction has its turn wait for those that had already begun."""
        plan = self.rescheduling
        return plan is not None and plan.round == self.state.initiative.round and name in plan.postponed

    def comes_late(self, name: str) -> bool:
        """Whether a correction keeps a newcomer its turn, though its place has gone by."""
        return self.rescheduling is not None and name in self.rescheduling.late

    def changed(self, name: str, *left_cells: Cell | None) -> None:
        """Derives again what may depend on this combatant: its own conditions and its neighbours'."""
        self.touched.add(name)
        self._unsettled[name] = None
        for cell in (self.state.positions.at.get(name), *left_cells):
            if cell:
                self._unsettled.update(dict.fromkeys(self.beside(name, cell)))
        if not self._settling:
            self._settle()

    @contextmanager
    def all_at_once(self) -> Iterator[None]:
        """Nothing is derived until the block is done, for a change that makes no sense half made."""
        was_settling, self._settling = self._settling, True
        yield
        if not was_settling:
            self._settle()

    def _settle(self) -> None:
        self._settling = True
        times: dict[str, int] = {}
        while self._unsettled:
            del self._unsettled[name := next(iter(self._unsettled))]
            times[name] = times.get(name, 0) + 1
            if times[name] > limits.TRIGGER_DEPTH:
                self.refuse("endless-rules", limit=limits.TRIGGER_DEPTH)
            if self.is_present(name):
                self.announce(AfterChange(name))
        self._settling = False

    @contextmanager
    def as_one_blow(self) -> Iterator[None]:
        """What rules put off with `afterwards` comes once the block is done."""
        outer, self._aftermath = self._aftermath, []
        yield
        aftermath, self._aftermath = self._aftermath, outer
        for act in aftermath:
            act()

    def afterwards(self, act: Callable[[], None]) -> None:
        """Once the blow that is being struck has done all that it does; outside one, at once."""
        if self._aftermath is None:
            act()
        else:
            self._aftermath.append(act)


def actor_of(action: Action) -> str:
    """The parser gives every action in a turn an actor."""
    assert action.actor is not None
    return action.actor
