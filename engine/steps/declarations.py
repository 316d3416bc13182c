"""Declarations and their answers."""

from collections import deque
from contextlib import suppress
from itertools import takewhile

from ...events import Answered, Declared, Event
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
        parent,
        command.text,
        command.action,
        now.round,
        now.active,
        rules.revision,
        command.dice,
        command.forced,
    )


def run(table: Table, rules: Ruleset, declared: Declared, step: int, cup: Cup, answers: Answers) -> Play:
    """Plays a declaration on a copy of the table, to its end or to a question that has no answer."""
    cup.rerolls, cup.given = declared.rerolls, deque(declared.dice)
    play = Play(table, rules, step, cup, answers, declared.forced)
    play.emit(declared)
    with suppress(Waiting):
        play_line(play, declared.action)
    return play


def steps_of(play: Play) -> list[list[Event]]:
    """A declaration's events, cut where each answer opens a step."""
    steps: list[list[Event]] = []
    for event in play.events:
        if isinstance(event, Declared | Answered):
            steps.append([])
        steps[-1].append(event)
    return steps


def decision_of(play: Play, steps: list[list[Event]]) -> Decision:
    finished = play.table.dialogue.question is None
    return Decision(steps, list(play.cup.given), finished and bool(play.own_factors))


def declare(docket: Docket, command: Declare) -> Decision:
    if docket.table.dialogue.question:
        raise refusal("waiting")
    declared = declared_on(docket.table, docket.rules, docket.cursor.head, command)
    play = run(
        docket.table, docket.rules, docket.signed(declared), docket.step, Cup(docket.faces), lambda _: None
    )
    return decision_of(play, steps_of(play))


def answer(docket: Docket, command: Answer) -> Decision:
    """Plays the waiting declaration again from the table before it, and keeps only what is new."""
    history, asked = docket.history, docket.table.dialogue.question
    if asked is None or command.choice not in (asked.options or (None,)):
        raise refusal("no-question")
    declared = history.declaration_of(history.log.step(docket.cursor.head))
    so_far = list(takewhile(lambda step: step.number >= declared.step, history.chain(docket.cursor.head)))[
        ::-1
    ]
    recorded = [event for step in so_far for event in step.events()]
    newest = Answered(docket.cursor.head, declared.step, command.text, asked.to, command.choice, command.dice)
    answers = iter([*(opener(step, Answered) for step in so_far[1:]), docket.signed(newest)])

    cup = Cup(recorded_first(rolls_in(recorded), docket.faces))
    play = run(
        history.state_at(declared.parent),
        docket.rules,
        declared,
        declared.step,
        cup,
        lambda _: next(answers, None),
    )
    if not same_facts(play.events[: len(recorded)], recorded):
        raise refusal("question-is-stale")
    return decision_of(play, steps_of(play)[-1:])
