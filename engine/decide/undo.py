"""Undo and redo. They only move the head: no rule knows how to take itself back."""

from ...events import Revised
from ...projections.history import History
from ..errors import refusal
from ..language.commands import UndoRedo
from .context import Decision, DecisionContext


def undo_or_redo(context: DecisionContext, command: UndoRedo) -> Decision:
    history, cursor = context.history, context.cursor
    redoable: int | None = context.step  # an undo is itself what the next redo reverses
    if command.kind == "redo":
        position, redoable = _forward(history, cursor.position, cursor.redoable, command)
    elif command.to is None:
        position = _back(history, cursor.position, command.count)
    else:
        position = _named(context, command.to)
    head = history.cursor_after(position).head
    retracts, restores = history.difference(cursor.head, head)
    revised = Revised(
        command.kind, command.text, position, retracts, restores, head, redoable, core=context.edition.core
    )
    return Decision([[context.signed(revised)]])


def _back(history: History, position: int, count: int) -> int:
    for done in range(count):
        before = history.before(position)
        if before is None:
            raise refusal("too-few-to-undo", count=done) if done else refusal("nothing-to-undo")
        position = before
    return position


def _named(context: DecisionContext, step: int) -> int:
    if not 1 <= step < context.step:
        raise refusal("no-such-step", step=step, newest=context.step - 1)
    position = context.history.cursor_as_of(step).position
    if position == context.cursor.position:
        raise refusal("already-at-step", step=step)
    return position


def _forward(
    history: History, position: int, redoable: int | None, command: UndoRedo
) -> tuple[int, int | None]:
    """Undos make a stack: each knows where it came from, and which undo was on top before it."""
    done = 0

    def arrived() -> bool:
        return done == command.count if command.to is None else position == command.to

    while not arrived():
        if redoable is None:
            raise refusal("too-few-to-redo", count=done) if done else refusal("nothing-to-redo")
        undone_from = history.cursor_after(history.log.step(redoable).line - 1)
        stops = _stops_back_to(history, undone_from.position, position)
        while stops and not arrived():
            position = stops.pop()
            done += 1
        if not stops:
            redoable = undone_from.redoable
    return position, redoable


def _stops_back_to(history: History, start: int, end: int) -> list[int]:
    """The positions that single undos would pass through, from `start` and short of `end`."""
    stops = [start]
    while (before := history.before(stops[-1])) is not None and before > end:
        stops.append(before)
    return stops
