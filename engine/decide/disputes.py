"""Disputing a step, and settling that."""

from collections.abc import Sequence

from ...events import Disputed, Event, Revised, Settled
from .. import limits
from ..errors import Refused, refusal
from ..language.commands import Dispute, Settle
from .context import Decision, DecisionContext
from .corrections import locate


def dispute(context: DecisionContext, command: Dispute, disputes: Sequence[Disputed]) -> Decision:
    target = _as_it_now_stands(context, command.step)
    if any((each.target, each.by, each.text) == (target, context.by, command.text) for each in disputes):
        raise refusal("already-disputed")
    if len(disputes) >= limits.OPEN_DISPUTES:
        raise refusal("too-many-disputes", limit=limits.OPEN_DISPUTES)
    return Decision([[context.signed(Disputed(target, command.text))]])


def settle(context: DecisionContext, command: Settle, disputes: Sequence[Disputed]) -> Decision:
    disputed = {each.target for each in disputes}
    target = command.step if command.step in disputed else _as_it_now_stands(context, command.step)
    if target not in disputed:
        raise refusal("not-disputed")
    return Decision([[context.signed(Settled(target))]])


def settled_by(decision: Decision, disputes: Sequence[Disputed]) -> list[list[Event]]:
    """The steps that close the disputes which a correction has reached."""
    first = decision.steps[0][0]
    if not isinstance(first, Revised) or first.kind in ("undo", "redo"):
        return []
    reached = dict.fromkeys(each.target for each in disputes if each.target in first.retracts)
    return [[Settled(target)] for target in reached]


def _as_it_now_stands(context: DecisionContext, number: int) -> int:
    """A step that a correction has played again stands for its replacement."""
    history = context.history
    if not 1 <= number <= history.log.length():
        raise refusal("no-such-step", step=number, newest=history.log.length())
    try:
        now = locate(history, context.cursor, number)
    except Refused:  # an undo, a correction or a line that was taken back can be disputed too
        return number
    return number if now.step == history.declaration_of(history.log.step(number)).step else now.step
