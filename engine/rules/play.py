"""One declaration as it is being played: a draft of the state, and the events that lead to it."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TypeAlias

from ...events import Action, Answered, Asked, Event, Reminded, Resolved
from ...events.vocabulary.base import Cell
from ...projections.fold import FightState
from ..dice.supply import DiceSupply
from .conditions import Factor
from .ruleset import Ruleset
from .scene import Scene

Answers: TypeAlias = Callable[[Asked], Answered | None]


class Waiting(Exception):
    """The play has reached a question that has no answer yet. Its events so far are recorded."""


class Play(Scene):
    def __init__(
        self,
        state: FightState,
        rules: Ruleset,
        step: int,
        supply: DiceSupply,
        answers: Answers,
        forced: bool = False,
    ) -> None:
        super().__init__(state.copy(), rules)
        self.step = step
        self.supply = supply
        self.forced = forced
        self.events: list[Event] = []
        self.own_factors: dict[str | None, tuple[Factor, ...]] = {}  # for each actor's first d20
        self.touched: set[str] = set()  # those whose health, conditions, place or hands have changed
        self._answers = answers
        self._unsettled: dict[str, None] = {}
        self._settling = False

    def emit(self, event: Event) -> None:
        """The only way in which a rule changes anything."""
        self.events.append(event)
        self.state.fold((event,))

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

    def remind(
        self,
        rule: str,
        actor: str | None,
        target: str | None = None,
        amount: int | None = None,
        text: str | None = None,
    ) -> None:
        self.emit(Reminded(rule, actor, target, amount, text))

    def choose(self, question: str, to: str | None, options: Sequence[str], about: str | None) -> str | None:
        """Someone's choice. Rules read as if it came at once: the answer plays the declaration again."""
        answered = self.ask(Asked(question, to, tuple(options), about))
        self.supply.given = deque(answered.dice)  # what was left was meant for rolls that did not happen
        return answered.choice

    def ask(self, asked: Asked) -> Answered:
        self.emit(asked)
        if (answered := self._answers(asked)) is None:
            raise Waiting
        self.emit(answered)
        return answered

    def changed(self, name: str, *left_cells: Cell | None) -> None:
        """Derives again what may depend on this combatant: its own conditions and its neighbours'."""
        self.touched.add(name)
        self._unsettled[name] = None
        for cell in (self.state.positions.at.get(name), *left_cells):
            self._unsettled.update(dict.fromkeys(self.beside(cell) if cell else ()))
        if self._settling:
            return
        self._settling = True
        while self._unsettled:
            del self._unsettled[name := next(iter(self._unsettled))]
            if self.is_present(name):
                self.rules.derive(self, name)
                for condition, effect in self.effects(name):
                    condition.bearer_changed(self, effect)
        self._settling = False


def actor_of(action: Action) -> str:
    """The parser gives every action in a turn an actor."""
    assert action.actor is not None
    return action.actor
