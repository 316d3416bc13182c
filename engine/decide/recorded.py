"""A line as it was recorded, put to the rules again. This is what an audit stands on."""

from collections.abc import Sequence
from itertools import pairwise

from attrs import evolve

from ...events import Answered, Asked, Declared, Event, Revised
from ..dice.supply import DiceSupply, kept_in_order, rolls_in
from ..language.commands import Answer, Declare, Reroll, UndoRedo
from . import corrections, declarations
from .context import Decision, DecisionContext
from .corrections import NewLine, own_declaration
from .declarations import cut_into_steps, run
from .replayable import PastChoice
from .undo import undo_or_redo


def decide_again(context: DecisionContext, steps: Sequence[Sequence[Event]]) -> Decision:
    """Takes from the steps only what a person chose, and leaves the rest to the rules."""
    first = steps[0][0]
    assert isinstance(first, Declared | Answered | Revised)
    context = evolve(context, step=first.step, request=first.request, by=first.by)
    if isinstance(first, Declared):
        return declarations.declare(context, _line(first), is_new=False)
    if isinstance(first, Answered):
        return declarations.answer(context, Answer(first.text, first.choice, first.dice))
    if first.kind == "undo" or first.kind == "redo":
        return undo_or_redo(context, UndoRedo(first.text, first.kind, to=first.target))
    own = own_declaration(first, (step[0] for step in steps if isinstance(step[0], Declared)))
    if first.kind == "reroll":
        return corrections.reroll(context, Reroll(first.text, own.dice if own else ()))
    correction = corrections.correction_at(context, first.kind, first.text, first.target)
    line = NewLine(_line(own), _choices(own, steps) if first.kind == "amend" else None) if own else None
    return corrections.correct(context, correction, line)


def _choices(declared: Declared, steps: Sequence[Sequence[Event]]) -> list[PastChoice]:
    return [
        PastChoice(asked.question, answered)
        for asked, answered in ((before[-1], step[0]) for before, step in pairwise(steps))
        if isinstance(asked, Asked)
        and isinstance(answered, Answered)
        and answered.declaration == declared.step
        and not answered.defaulted
    ]


def _line(declared: Declared) -> Declare:
    return Declare(declared.text, declared.action, declared.dice, declared.forced)


def play_alone(context: DecisionContext, steps: Sequence[Sequence[Event]]) -> Decision:
    """One declaration within a correction, from `context.state`, with its own recorded dice and answers."""
    declared, *answered = (step[0] for step in steps)
    assert isinstance(declared, Declared)
    answers = (each for each in answered if isinstance(each, Answered))
    supply = DiceSupply(
        context.faces, asks=False, kept=kept_in_order(rolls_in(event for step in steps for event in step))
    )
    play = run(context.state, context.rules, declared, declared.step, supply, lambda _: next(answers, None))
    return Decision(cut_into_steps(play))
