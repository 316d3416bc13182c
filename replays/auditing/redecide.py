"""Whether today's rules give a line just as it was recorded."""

from collections.abc import Callable, Sequence
from itertools import zip_longest
from typing import NamedTuple, TypeAlias

from msgspec.structs import replace

from ...engine import Refused
from ...engine.decide import Decision
from ...events import DroppedStep, Event, Revised
from ...events.codec import same_facts
from ...events.text import Message
from ..texts import TEXT

Steps: TypeAlias = Sequence[Sequence[Event]]


class Difference(NamedTuple):
    step: int
    message: Message


def first_difference(steps: Steps, decide: Callable[[], Decision]) -> Difference | None:
    first, last = steps[0][0].step, steps[-1][0].step
    try:
        decision = decide()
    except Refused as refused:
        return Difference(first, TEXT("finding.refused", reason=refused.message))
    except Exception:  # a forged declaration can be one that no parser would make, and no rule expects
        return Difference(first, TEXT("finding.senseless"))
    pairs = zip_longest(steps, decision.steps, fillvalue=())
    for number, (recorded_step, decided_step) in enumerate(pairs, first):
        for recorded, decided in zip_longest(map(_comparable, recorded_step), map(_comparable, decided_step)):
            if not (recorded and decided and same_facts([recorded], [decided])):
                return Difference(min(number, last), _describe(recorded, decided))
    return None


def _comparable(event: Event) -> Event:
    """Why a declaration was dropped can hang on dice that were dropped with it."""
    if isinstance(event, Revised):
        return replace(event, dropped=tuple(DroppedStep(dropped.step, "") for dropped in event.dropped))
    return event


def _describe(recorded: Event | None, decided: Event | None) -> Message:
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
