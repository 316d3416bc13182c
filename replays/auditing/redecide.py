"""One recorded line, put to the engine again."""

from collections.abc import Sequence
from itertools import zip_longest

from attrs import evolve
from msgspec.structs import replace

from ...engine import Refused
from ...engine.decide import Decision, DecisionContext, corrections, declarations, undo_or_redo
from ...engine.language import Answer, Declare, Reroll, UndoRedo
from ...events import Answered, Declared, DroppedStep, Event, Revised
from ...events.codec import same_facts
from ...events.text import Message
from ..texts import TEXT


def redecide(context: DecisionContext, steps: Sequence[Sequence[Event]]) -> tuple[int, Message] | None:
    """The first step that the rules do not give as it was recorded, and how it differs."""
    first = steps[0][0]
    assert isinstance(first, Declared | Answered | Revised)
    context = evolve(context, step=first.step, request=first.request, by=first.by)
    try:
        decision = _decide(context, first, steps)
    except Refused as refused:
        return first.step, TEXT("finding.refused", reason=refused.message)
    except Exception:  # a forged declaration can be one that no parser would make, and no rule expects
        return first.step, TEXT("finding.senseless")
    last_step = steps[-1][0].step
    pairs = zip_longest(steps, decision.steps, fillvalue=())
    for number, (recorded_step, decided_step) in enumerate(pairs, first.step):
        for recorded, decided in zip_longest(map(_comparable, recorded_step), map(_comparable, decided_step)):
            if not (recorded and decided and same_facts([recorded], [decided])):
                return min(number, last_step), _difference(recorded, decided)
    return None


def _decide(
    context: DecisionContext, first: Declared | Answered | Revised, steps: Sequence[Sequence[Event]]
) -> Decision:
    if isinstance(first, Declared):
        return declarations.declare(context, _line(first))
    if isinstance(first, Answered):
        return declarations.answer(context, Answer(first.text, first.choice, first.dice))
    if first.kind == "undo" or first.kind == "redo":
        return undo_or_redo(context, UndoRedo(first.text, first.kind, to=first.target))
    openers = (step[0] for step in steps)
    own = next((each for each in openers if isinstance(each, Declared) and not each.passed), None)
    if first.kind == "reroll":
        return corrections.reroll(context, Reroll(first.text, own.dice if own else ()))
    correction = corrections.correction_at(context, first.kind, first.text, first.target)
    line = _line(own) if own and first.kind != "strike" else None
    return corrections.correct(context, correction, line)


def _line(declared: Declared) -> Declare:
    return Declare(declared.text, declared.action, declared.dice, declared.forced)


def _comparable(event: Event) -> Event:
    """Why a declaration was dropped can hang on dice that were dropped with it."""
    if isinstance(event, Revised):
        return replace(event, dropped=tuple(DroppedStep(dropped.step, "") for dropped in event.dropped))
    return event


def _difference(recorded: Event | None, decided: Event | None) -> Message:
    if not (recorded and decided and type(recorded) is type(decided)):
        return TEXT(
            "finding.other-event",
            recorded=recorded.type if recorded else "—",
            decided=decided.type if decided else "—",
        )
    own = [name for name in recorded.__struct_fields__ if name not in Event.__struct_fields__]
    field = next(name for name in own if getattr(recorded, name) != getattr(decided, name))
    values = {"recorded": str(getattr(recorded, field))[:200], "decided": str(getattr(decided, field))[:200]}
    return TEXT("finding.other-field", type=recorded.type, field=field, **values)
