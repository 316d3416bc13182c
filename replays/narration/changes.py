"""What a line did, and, for an undo, a redo or a correction, how the fight differs for it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

import msgspec
from msgspec.structs import replace

from ...engine.decide import Decision, NewRoll, own_declaration
from ...engine.dice import TIE_BREAK, Draw
from ...events import Declared, Event, Resolved, Revised, Rolled, Settled
from ...events.chain import Step
from ...events.store.log import Log
from ...events.text import Message, Phrase
from ...projections.history import History
from ..comparison import Change, Comparison, Standing
from .narrator import narrate
from .phrases import Style, Together, Told, Wording

_MOST_LISTED = 8


def tell_line(
    history: History,
    steps: Sequence[Step],
    words: Wording,
    decision: Decision | None = None,
    supposed: bool = False,
) -> tuple[list[Told], dict[str, Any] | None]:
    """A line's rows, and for a revision also a report as plain data. The steps need not be in the log.

    The `decision` knows why a correction dropped each line. In a `supposed` one, new dice are averages.
    """
    events = [event for step in steps for event in step.events()]
    revised = next((event for event in events if isinstance(event, Revised)), None)
    if revised is None:
        return list(narrate(events, words)), None
    comparison = Comparison(history, revised, steps)
    unrolled = _unrolled(decision) if decision and supposed else []
    teller = _Teller(history, revised, comparison, words, is_guessing=bool(unrolled))
    if revised.kind in ("undo", "redo"):
        rows = [*narrate(events, words), *_travelled(history.log, revised, words)]
    else:
        reasons = decision.reasons if decision else {}
        rows = [*teller.doubts(unrolled), *teller.new_line(), *teller.played_again(reasons)]
        rows += narrate((event for event in events if isinstance(event, Settled)), words)
    return [*rows, *teller.state()], _report(revised, comparison, unrolled)


def tell_revision(log: Log, revised: Revised, words: Wording) -> Iterator[Told]:
    """Only the lines that went or came back, for a log that goes on to show the steps played again."""
    yield from narrate([revised], words)
    if revised.kind in ("undo", "redo"):
        yield from _travelled(log, revised, words)
    elif revised.kind != "insert":
        yield from _about(log, words, "verdict", "taken-back", revised.target)
    for dropped in revised.dropped:
        yield from _about(log, words, "reminder", "dropped", dropped.step, reason="")


def _travelled(log: Log, revised: Revised, words: Wording) -> Iterator[Told]:
    is_across = revised.retracts and revised.restores
    same = _only_played_again(log, (*revised.retracts, *revised.restores) if is_across else ())
    for key, passed in (("taken-back", revised.retracts[::-1]), ("brought-back", revised.restores)):
        steps = [step for step in passed if step not in same]
        for step in steps[:_MOST_LISTED]:
            yield from _about(log, words, "verdict", key, step)
        if len(steps) > _MOST_LISTED:
            yield Told("verdict", words.text("change.more", count=len(steps) - _MOST_LISTED))


def _only_played_again(log: Log, steps: Iterable[int]) -> set[int]:
    """Those that say the same on either side of a correction, so that nobody would say they went or came."""
    openers = (log.step(step).events()[0] for step in steps)
    lines = {each.step: each for each in openers if isinstance(each, Declared)}
    said = attrgetter("text", "action", "rerolls")
    pairs = ((lines[new.replaces], new) for new in lines.values() if new.replaces in lines)
    return {each.step for old, new in pairs if said(old) == said(new) for each in (old, new)}


def _about(log: Log, words: Wording, style: Style, key: str, step: int, **facts: object) -> Iterator[Told]:
    """A row that names a step's line, if it is a declaration."""
    first = log.step(step).events()[0]
    if isinstance(first, Declared):
        yield Told(style, words.text(f"change.{key}", step=step, line=words.line(first), **facts))


def _unrolled(decision: Decision) -> list[NewRoll]:
    """The dice that a preview has had to guess. A tie-break among guesses is no die that anyone needs."""
    guessed = [each for each in decision.new_rolls if each.draw.purpose != TIE_BREAK]
    return guessed or list({each.draw.roller: each for each in decision.new_rolls}.values())


def _dice_of(draw: Draw) -> str:
    return "+".join(f"{len(list(run))}d{sides}" for sides, run in groupby(draw.sizes[draw.start :]))


def _report(revised: Revised, comparison: Comparison, unrolled: Sequence[NewRoll]) -> dict[str, Any]:
    report = {
        "certain": not unrolled,
        "unrolled": [
            {
                "step": declared.step or None,
                "roller": draw.roller,
                "purpose": draw.purpose,
                "dice": _dice_of(draw),
            }
            for declared, draw in unrolled
        ],
        "flipped": [
            {
                "step": flip.declared.step,
                "replaces": flip.declared.replaces,
                "was": [verdict.outcome for verdict in flip.was],
                "now": [verdict.outcome for verdict in flip.now],
            }
            for flip in comparison.flipped()
        ],
        "dropped": revised.dropped,
        "defaulted": [
            {"step": answered.declaration, "kind": asked.question, "to": asked.to, "answer": answered.choice}
            for asked, answered in comparison.defaulted()
        ],
        "passed": [
            {"step": turn.step, "round": turn.round, "actor": turn.action.actor}
            for turn in comparison.passed()
        ],
        "rolled": [
            {
                "step": roll.step,
                "roller": roll.roller,
                "purpose": roll.purpose,
                "total": roll.total,
                "average": bool(unrolled),
            }
            for roll in comparison.newly_rolled()
            if not (unrolled and roll.purpose == TIE_BREAK)
        ],
        "changes": list(comparison.changes()),
    }
    return dict(msgspec.to_builtins(report))


class _Teller:
    def __init__(
        self, history: History, revised: Revised, comparison: Comparison, words: Wording, is_guessing: bool
    ) -> None:
        self.is_guessing = is_guessing  # some dice are averages
        self.history = history
        self.revised = revised
        self.comparison = comparison
        self.words = words

    def row(self, style: Style, key: str, **facts: object) -> Told:
        return Told(style, self.words.text(f"change.{key}", **facts))

    def doubts(self, unrolled: Sequence[NewRoll]) -> Iterator[Told]:
        """With which an uncertain preview opens."""
        words = self.words
        if unrolled:
            yield self.row("reminder", "uncertain")
        for declared, draw in unrolled[:_MOST_LISTED]:
            step = words.aside([words.text("change.step", step=declared.step)] if declared.step else [])
            roll = {
                "roller": words.who(draw.roller),
                "purpose": words.purpose(draw.purpose),
                "dice": _dice_of(draw),
            }
            yield self.row("part", "unrolled", line=Together([words.line(declared), step]), **roll)
        if len(unrolled) > _MOST_LISTED:
            yield self.row("part", "more-dice", count=len(unrolled) - _MOST_LISTED)

    def new_line(self) -> Iterator[Told]:
        """The correction's own line is told in full."""
        yield from narrate([self.revised], self.words)
        if self.revised.kind == "strike":
            yield from _about(self.history.log, self.words, "verdict", "taken-back", self.revised.target)
            return
        said = [new.declared for new in self.comparison.new.values() if not new.declared.passed]
        # The players may not have been shown the line itself, but only the first that it changed.
        if own := own_declaration(self.revised, said) or next(iter(said), None):
            events = self.comparison.new[own.step].events
            yield from narrate((event for event in events if not self._is_invented(event)), self.words)

    def _is_invented(self, event: Event) -> bool:
        return (
            self.is_guessing and isinstance(event, Rolled) and event.purpose == TIE_BREAK and not event.typed
        )

    def played_again(self, reasons: Mapping[int, Message]) -> Iterator[Told]:
        """Of the later declarations, only what came out otherwise."""
        for flip in self.comparison.flipped():
            was, now = self.verdicts(flip.was), self.verdicts(flip.now)
            yield self.row(
                "verdict", "flipped", old=flip.declared.replaces, step=flip.declared.step, was=was, now=now
            )
        for dropped in self.revised.dropped:
            yield from _about(
                self.history.log,
                self.words,
                "reminder",
                "maybe-dropped" if self.is_guessing else "dropped",
                dropped.step,
                reason=reasons.get(dropped.step, ""),
            )
        for asked, answered in self.comparison.defaulted():
            answer = self.words.text.term(answered.choice or "", "word")
            question = self.words.question(replace(asked, options=()))
            yield self.row(
                "reminder", "defaulted", step=answered.declaration, question=question, answer=answer
            )
        yield from self.passed()
        if self.revised.kind == "reroll":  # its rolls have been told with its line
            return
        for roll in (roll for roll in self.comparison.newly_rolled() if not self._is_invented(roll)):
            (told,) = narrate([roll], self.words)
            yield self.row(
                "roll", "average" if self.is_guessing else "rolled", step=roll.step, roll=told.phrase
            )

    def passed(self) -> Iterator[Told]:
        comparison = self.comparison
        cut_short = comparison.cut_short()
        unplayed = [turn for turn in comparison.passed() if turn not in cut_short]
        for key, turns in (("passed", unplayed), ("cut-short", cut_short)):
            if names := [self.words.who(turn.action.actor) for turn in turns if turn.action.actor]:
                yield self.row("reminder", key, names=names)

    def verdicts(self, verdicts: Sequence[Resolved]) -> Phrase:
        return Together([row.phrase for row in narrate(verdicts, self.words)] or ["—"], " ")

    def state(self) -> Iterator[Told]:
        before, after = self.comparison.before, self.comparison.after
        yield from map(self.change, self.comparison.changes())
        was, now = before.setting.winner, after.setting.winner
        if was != now:
            yield self.row("harm", "winner" if now else "no-winner", side=self.words.side(now or was))
        if self.comparison.passed() and after.initiative.round not in (None, before.initiative.round):
            yield Told("round", self.words.round(after.initiative.round or 0, after.initiative.surprise))
        if after.initiative.active not in (None, before.initiative.active):
            yield Told("turn", self.words.told("activated", actor=self.words.who(after.initiative.active)))
        asked = after.pending.question
        if asked and self.revised.kind != "reroll":  # its question has been told with its line
            yield Told("question", self.words.question(asked))

    def change(self, change: Change) -> Told:
        before, after, text = change.before, change.after, self.words.text
        if before is None or after is None:
            return self.row("harm", "in" if after else "out", name=self.words.who(change.name))
        parts = []
        if before.hp != after.hp and None not in (before.hp, after.hp):
            parts.append(text("change.hp", before=before.hp, after=after.hp))
        elif before.damage_taken != after.damage_taken:
            parts.append(text("change.damage_taken", before=before.damage_taken, after=after.damage_taken))
        if gained := self.conditions_only_of(after, before):
            parts.append(text("change.gains", conditions=gained))
        if lost := self.conditions_only_of(before, after):
            parts.append(text("change.loses", conditions=lost))
        changes = Together(parts or [text("change.health")], "; ")
        return self.row("harm", "of", name=self.words.who(change.name), changes=changes)

    def conditions_only_of(self, one: Standing, other: Standing) -> list[object]:
        return [
            self.words.text.term(kind, "condition") for kind in one.conditions if kind not in other.conditions
        ]
