"""The ways in which a line rests on someone's word."""

from collections.abc import Iterator

from ...engine.decide import own_declaration
from ...engine.dice import rolls_in
from ...engine.rules import Ruleset
from ...events import Declared, Revised
from ...projections.fold import FightState
from .redecide import Steps
from .report import Intervention

_WITHIN_THE_RULES = ("start", "end", "note", "roll", "rename")


def interventions_in(steps: Steps, state: FightState, rules: Ruleset) -> Iterator[Intervention]:
    """`state` is the fight before the line."""
    first, now = steps[0][0], state.initiative.round
    if isinstance(first, Revised):
        is_correction = first.kind not in ("undo", "redo")
        yield Intervention(now, first.step, first.kind, first.target if is_correction else None)
        # Only a correction's own line can bring anything that has not been listed before.
        own = own_declaration(first, (step[0] for step in steps if isinstance(step[0], Declared)))
        steps = [
            step
            for step in steps
            if own and own.step in (step[0].step, getattr(step[0], "declaration", None))
        ]
        has_new_dice = any(getattr(step[0], "dice", ()) for step in steps)
    else:
        has_new_dice = True
    kinds = [kind for step in steps if isinstance(step[0], Declared) for kind in _said(step[0], now, rules)]
    origins = {roll.origin for step in steps for roll in rolls_in(step)} if has_new_dice else set()
    kinds += ["typed-dice"] if origins - {"engine"} else []
    kinds += ["called-total"] if "called" in origins and now is not None else []
    yield from (Intervention(now, first.step, kind) for kind in kinds)


def _said(declared: Declared, now: int | None, rules: Ruleset) -> Iterator[str]:
    """Until the fight starts, changing figures is only setting it up."""
    action = declared.action
    if declared.forced:
        yield "ruling"
    if now is None:
        return
    verb = rules.verbs.get(action.verb)
    if verb and not verb.has_actor and verb.id not in _WITHIN_THE_RULES:
        yield verb.id
    if any(each and (each.modifiers or each.edges or each.extra_damage) for each in (action, action.inner)):
        yield "modifier"
