"""Declarations and their answers."""

from collections import deque
from contextlib import suppress

from ...events import Answered, Asked, Declared, Event
from ...events.codec import same_facts
from ...projections.history import opener
from ...projections.table import Table
from ..dice.cup import Cup, recorded_first, rolls_in
from ..errors import refusal
from ..lines.commands import Answer, Declare
from ..rules.acting import play_line
from ..rules.play import Answers, Play, Waiting
from ..rules.ruleset import Ruleset
from .docket import Decision, Docket


def declared_on(table: Table, rules: Ruleset, parent: int, command: Declare) -> Declared:
    now = table.initiative
    return Declared(
        parent=parent,
        text=command.text,
        action=command.action,
        round=now.round,
        during=now.active,
        revision=rules.revision,
        dice=command.dice,
        forced=command.forced,
    )


def unanswered(asked: Asked) -> None:
    """The answers of a declaration that is new: it stops at its first question."""


def run(
    table: Table, rules: Ruleset, declared: Declared, step: int, cup: Cup, answers: Answers = unanswered
) -> Play:
    """Plays a declaration on a copy of the table, to its end or to a question that has no answer."""
    cup.rerolls = declared.rerolls
    cup.given = deque(declared.dice)
    play = Play(table, rules, step, cup, answers, declared.forced)
    play.emit(declared)
    with suppress(Waiting):
        play_line(play, declared.action)
    return play


def cut_into_steps(play: Play) -> list[list[Event]]:
    """A declaration's events, cut where each answer opens a step."""
    steps: list[list[Event]] = []
    for event in play.events:
        if isinstance(event, Declared | Answered):
            steps.append([])
        steps[-1].append(event)
    return steps


def decided(play: Play, steps: list[list[Event]]) -> Decision:
    """The steps to record, with what was typed for the play and found no use in it."""
    finished = play.table.dialogue.question is None
    return Decision(
        steps, spare_dice=list(play.cup.given), spare_modifiers=finished and bool(play.own_factors)
    )


def declare(docket: Docket, command: Declare) -> Decision:
    if docket.table.dialogue.question:
        raise refusal("waiting")
    declared = docket.signed(declared_on(docket.table, docket.rules, docket.cursor.head, command))
    play = run(docket.table, docket.rules, declared, docket.step, Cup(docket.faces))
    return decided(play, cut_into_steps(play))


def answer(docket: Docket, command: Answer) -> Decision:
    """Plays the waiting declaration again from the table before it, and keeps only what is new."""
    history, head = docket.history, docket.cursor.head
    asked = docket.table.dialogue.question
    if asked is None or not _fits(command, asked):
        raise refusal("no-question")
    declared = history.declaration_of(history.log.step(head))
    so_far = history.chain_from(declared.step, head)
    recorded = [event for step in so_far for event in step.events()]
    earlier = [opener(step, Answered) for step in so_far[1:]]
    newest = Answered(head, declared.step, command.text, asked.to, command.choice, command.dice)
    answers = iter([*earlier, docket.signed(newest)])

    before = history.state_at(declared.parent)
    cup = Cup(recorded_first(rolls_in(recorded), docket.faces))
    play = run(before, docket.rules, declared, declared.step, cup, lambda _: next(answers, None))
    if not same_facts(play.events[: len(recorded)], recorded):
        raise refusal("question-is-stale")
    return decided(play, cut_into_steps(play)[-1:])


def _fits(command: Answer, asked: Asked) -> bool:
    """A question without options is for dice."""
    return command.choice in asked.options if asked.options else command.choice is None
