"""Declarations and their answers."""

from collections import deque
from contextlib import suppress
from functools import partial

from ...events import Answered, AsaltoError, Asked, Called, Declared, Event, Upgraded
from ...events.codec import same_facts
from ...events.vocabulary.lines import Given
from ...projections.fold import FightState
from ...projections.history import opener
from ..dice.supply import DiceSupply, kept_in_order, recorded_first, rolls_in
from ..errors import cause_of, input_error, refusal
from ..language.commands import Answer, Declare
from ..rules.acting import play_line
from ..rules.play import Answers, Play, Waiting
from ..rules.powers import RECHARGE
from ..rules.revisions import Edition
from ..rules.ruleset import Ruleset
from .context import Decision, DecisionContext
from .kept_dice import is_timed


def declared_on(state: FightState, edition: Edition, parent: int, command: Declare) -> Declared:
    now = state.initiative
    return Declared(
        parent=parent,
        text=command.text,
        action=command.action,
        round=now.round,
        during=now.active,
        revision=edition.game,
        dice=command.dice,
        forced=command.forced,
        core=edition.core,
    )


def unanswered(asked: Asked) -> None:
    """The answers of a declaration that is new: it stops at its first question."""


def run(
    state: FightState,
    rules: Ruleset,
    declared: Declared,
    step: int,
    supply: DiceSupply,
    answers: Answers = unanswered,
) -> Play:
    """Plays a declaration on a copy of the state, to its end or to a question that has no answer."""
    return run_in_place(state.copy(), rules, declared, step, supply, answers)


def run_in_place(
    state: FightState, rules: Ruleset, declared: Declared, step: int, supply: DiceSupply, answers: Answers
) -> Play:
    """The same on the state itself, which a refusal leaves half changed."""
    supply.rerolls = declared.rerolls
    supply.given = deque(declared.dice)
    play = Play(state, rules, step, supply, answers, declared.forced)
    play.rescheduling = declared.rescheduling
    play.emit(declared)
    if edition_in_force(state).is_behind(Edition(declared.core, declared.revision)):
        play.emit(Upgraded(declared.core, declared.revision))
    with blaming(rules), suppress(Waiting):
        play_line(play, declared.action)
    return play


class blaming:
    """Within it, a fault in a game's code names the game."""

    def __init__(self, rules: Ruleset) -> None:
        self._rules = rules

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if kind and isinstance(error, Exception | SystemExit) and not isinstance(error, AsaltoError):
            raise input_error("game-failed", name=self._rules.id, cause=cause_of(error)) from error


def cut_into_steps(play: Play) -> list[list[Event]]:
    """A declaration's events, cut where each answer opens a step."""
    steps: list[list[Event]] = []
    for event in play.events:
        if type(event) is Declared or type(event) is Answered:
            steps.append([])
        steps[-1].append(event)
    return steps


def decided(play: Play, steps: list[list[Event]]) -> Decision:
    """The steps to record, with what was typed for the play and found no use in it."""
    asked = play.state.pending.question
    return Decision(steps, spare_dice(play), spare_modifiers=asked is None and bool(play.own_factors))


def spare_dice(play: Play) -> list[Given]:
    """None yet, while the answer to a question may still put them to use."""
    asked = play.state.pending.question
    may_count = asked and (asked.dice or play.rules.choices[asked.question].keeps_dice)
    return [] if may_count else list(play.supply.given)


def declare(context: DecisionContext, command: Declare, is_new: bool = True) -> Decision:
    if context.state.pending.question:
        raise refusal("waiting")
    declared = context.signed(declared_on(context.state, context.edition, context.cursor.head, command))
    play = run(context.state, context.rules, declared, context.step, DiceSupply(context.faces))
    if is_new and (asked := play.state.pending.question) and _at_best(context, declared, asked):
        # A line that no face could make legal is refused now, or else every answer would be.
        answers = partial(_at_best, context, declared)
        run(context.state, context.rules, declared, context.step, DiceSupply(context.faces), answers)
    return decided(play, cut_into_steps(play))


def _at_best(context: DecisionContext, declared: Declared, asked: Asked) -> Answered | None:
    """For dice that come with the turn and not with the action: the answer that hinders least."""
    is_action = context.rules.verbs[declared.action.verb].cost is not None
    if not (is_action and asked.dice and is_timed(context.rules, asked.purpose)):
        return None
    best = Called(6 if asked.purpose == RECHARGE else 0)
    return Answered(context.step, context.step, "", asked.to, None, (best,))


def answer(context: DecisionContext, command: Answer) -> Decision:
    """Plays the waiting declaration again from the state before it, and keeps only what is new."""
    history, head = context.history, context.cursor.head
    asked = context.state.pending.question
    if asked is None or not _fits(command, asked):
        raise refusal("no-question")
    declared = history.declaration_of(history.log.step(head))
    so_far = history.chain_from(declared.step, head)
    recorded = [event for step in so_far for event in step.events()]
    earlier = [opener(step, Answered) for step in so_far[1:]]
    newest = Answered(head, declared.step, command.text, asked.to, command.choice, command.dice)
    answers = iter([*earlier, context.signed(newest)])

    before = history.state_at(declared.parent)
    # After a correction, the declaration's own steps hold dice that it kept and nobody typed with it.
    own_line = {step.number for step in so_far if step.line == so_far[0].line}
    kept = kept_in_order(roll for roll in rolls_in(recorded) if roll.step in own_line)
    supply = DiceSupply(recorded_first(rolls_in(recorded), context.faces), kept=kept)
    play = run(before, context.rules, declared, declared.step, supply, lambda _: next(answers, None))
    if not same_facts(play.events[: len(recorded)], recorded):
        raise refusal("question-is-stale")
    return decided(play, cut_into_steps(play)[-1:])


def _fits(command: Answer, asked: Asked) -> bool:
    """A question without options is for dice."""
    return command.choice in asked.options if asked.options else command.choice is None


def edition_in_force(state: FightState) -> Edition:
    return Edition(state.setting.core, state.setting.revision)


def require_known(rules: Ruleset, edition: Edition) -> None:
    """Rules of a later revision cannot be guessed at."""
    if rules.edition.is_behind(edition):
        raise input_error("newer-rules", rules=rules.id)
