"""Undo and redo. They only move the head: no rule knows how to take itself back."""

from bisect import bisect_right
from collections.abc import Iterator

from ...events import Revised
from ...projections.history import History, revision_in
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
        undone_from = history.cursor_after(redoable - 1)
        for stop in _stops_ahead(history, position, undone_from.position, redoable):
            position, done = stop, done + 1
            if arrived():
                break
        if position == undone_from.position:
            redoable = undone_from.redoable
    return position, redoable


def _stops_ahead(history: History, position: int, goal: int, undo: int) -> Iterator[int]:
    """The positions from here to where an undo came from, nearest first.

    They can only be found backwards. But the way back from `goal` passes just before each line that the undo
    took back as it was said, so it is walked a stretch at a time, and never further than is asked for.
    """
    retracts = revision_in(history.log.step(undo)).retracts
    for place in range(bisect_right(retracts, position), len(retracts)):
        step = history.log.step(retracts[place])
        if step.kind == "declaration" and step.line == step.number:
            before = history.cursor_after(step.number - 1).position
            if position < before == step.parent:
                yield from reversed(_stops_back_to(history, before, position))
                position = before
    yield from reversed(_stops_back_to(history, goal, position))


def _stops_back_to(history: History, start: int, end: int) -> list[int]:
    """The positions that single undos would pass through, from `start` and short of `end`."""
    stops = [start]
    while (before := history.before(stops[-1])) is not None and before > end:
        stops.append(before)
    return stops
