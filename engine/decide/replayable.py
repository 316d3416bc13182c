"""The declarations that a correction takes back, each with all that it keeps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from attrs import Factory, define, evolve
from msgspec.structs import replace

from ...events import Action, Answered, Asked, Declared, Event, Rolled, RoundStarted, TurnStarted
from ...projections.fold import FightState
from ...projections.history import History, opener
from ..rules.ruleset import Ruleset
from ..rules.scene import Scene
from ..rules.verbs import PASSES_TIME
from .context import DecisionContext


class PastRoll(NamedTuple):
    roll: Rolled
    round: int | None  # in which it fell
    side: str | None  # its roller's
    turn: str | None  # whose turn had last begun, within its declaration


class PastChoice(NamedTuple):
    question: str
    answer: Answered


@define(eq=False)
class Replayable:
    declared: Declared
    turn: str | None  # whose turn it was said in, as the game's `whose_turn` has it
    needs_turn: bool = False  # it was that turn's own line, and no ruling or reaction
    is_new: bool = False  # the correction's own line
    choices: list[PastChoice] = Factory(list)
    rolls: list[PastRoll] = Factory(list)
    steps: list[int] = Factory(list)
    waiting: Asked | None = None  # the question that it has stopped at

    @property
    def action(self) -> Action:
        return self.declared.action

    def again(self) -> Replayable:
        """Its typed faces now come from its rolls, where each is known by roller and purpose."""
        return evolve(self, declared=replace(self.declared, dice=(), replaces=self.declared.step))


def replayables_since(context: DecisionContext, target: Declared) -> list[Replayable]:
    """The declarations in force from the target on."""
    scene = Scene(context.history.state_at(target.parent), context.rules)
    lines: list[Replayable] = []
    for step in context.history.chain_from(target.step, context.cursor.head):
        events = step.events()
        if isinstance(first := events[0], Declared):
            lines.append(placed(scene, first))
        _take(lines[-1], step.number, events, scene.state)
    return lines


def placed(scene: Scene, declared: Declared) -> Replayable:
    """In the turn that `scene` is in."""
    turns, actor = scene.rules.turns, declared.action.actor
    verb = scene.rules.verbs.get(declared.action.verb)
    is_action = verb is not None and verb.cost is not None and not declared.forced
    is_own = actor is not None and scene.is_present(actor) and turns.is_up(scene, actor)
    return Replayable(
        declared, turns.whose_turn(scene), declared.action.verb == "next" or (is_action and is_own)
    )


def passes_time(rules: Ruleset, action: Action) -> bool:
    return action.verb in rules.verbs and PASSES_TIME in rules.verbs[action.verb].tags


def rolls_left_behind(history: History, line: Replayable) -> Iterator[tuple[int | None, Rolled]]:
    """What it rolled before earlier corrections and has not since, with the round; as far as a reroll."""
    had = Counter((past.round, past.roll.roller, past.roll.purpose) for past in line.rolls)
    form = opener(history.log.step(line.declared.replaces), Declared) if line.declared.replaces else None
    while form and form.replaces:
        form = opener(history.log.step(form.replaces), Declared)
        if form.rerolls != line.declared.rerolls:
            return
        number, later = form.round, had.copy()
        for event in _with_its_answers(history, form):
            if isinstance(event, RoundStarted):
                number = event.round
            elif isinstance(event, Rolled):
                kind = number, event.roller, event.purpose
                later[kind] -= 1
                if later[kind] < 0:
                    had[kind] += 1
                    yield number, event


def _with_its_answers(history: History, declared: Declared) -> Iterator[Event]:
    head = declared.step
    yield from (events := history.log.step(head).events())
    for number in range(head + 1, history.log.length() + 1):
        step = history.log.step(number)
        if not isinstance(events[-1], Asked) or step.kind == "declaration":
            return
        if step.parent == head:
            head = number
            yield from (events := step.events())


def _take(line: Replayable, step: int, events: list[Event], state: FightState) -> None:
    """Folds one of its steps into `state`, and notes its answer and its rolls."""
    first = events[0]
    if isinstance(first, Answered) and first.choice and line.waiting and not first.defaulted:
        line.choices.append(PastChoice(line.waiting.question, first))
    line.steps.append(step)
    line.waiting = events[-1] if isinstance(events[-1], Asked) else None
    begun = state.initiative.active if isinstance(first, Answered) else None
    for event in events:
        state.fold((event,))
        if isinstance(event, TurnStarted):
            begun = event.actor
        elif isinstance(event, Rolled):
            side = state.combatants.side_of.get(event.roller or "")
            line.rolls.append(PastRoll(event, state.initiative.round, side, begun))
