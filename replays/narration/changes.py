"""What a line did, and, for an undo, a redo or a correction, how the fight differs for it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import msgspec

from ...events import Declared, Resolved, Revised
from ...events.chain import Step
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
    reasons: Mapping[int, Message] | None = None,
    supposed: bool = False,
) -> tuple[list[Told], dict[str, Any] | None]:
    """A line's rows, and for a revision also a report as plain data. The steps need not be in the log.

    `reasons` says why a correction dropped each declaration. In a `supposed` one, new dice are averages.
    """
    events = [event for step in steps for event in step.events()]
    revised = next((event for event in events if isinstance(event, Revised)), None)
    if revised is None:
        return list(narrate(events, words)), None
    comparison = Comparison(history, revised, steps)
    teller = _Teller(history, revised, comparison, words)
    if revised.kind in ("undo", "redo"):
        rows = [*narrate(events, words), *teller.travelled()]
    else:
        rows = [*teller.new_line(), *teller.played_again(reasons or {}, supposed)]
    return [*rows, *teller.state()], _report(revised, comparison, supposed)


def _report(revised: Revised, comparison: Comparison, supposed: bool) -> dict[str, Any]:
    report = {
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
                "average": supposed,
            }
            for roll in comparison.newly_rolled()
        ],
        "changes": list(comparison.changes()),
    }
    return dict(msgspec.to_builtins(report))


class _Teller:
    def __init__(self, history: History, revised: Revised, comparison: Comparison, words: Wording) -> None:
        self.history = history
        self.revised = revised
        self.comparison = comparison
        self.words = words

    def row(self, style: Style, key: str, **facts: object) -> Told:
        return Told(style, self.words.text(f"change.{key}", **facts))

    def about(self, style: Style, key: str, step: int, **facts: object) -> Iterator[Told]:
        """A row that names a step's line, if it is a declaration."""
        first = self.history.log.step(step).events()[0]
        if isinstance(first, Declared):
            yield self.row(style, key, step=step, line=self.words.line(first), **facts)

    def travelled(self) -> Iterator[Told]:
        yield from self.listed("taken-back", self.revised.retracts[::-1])
        yield from self.listed("brought-back", self.revised.restores)

    def listed(self, key: str, steps: Sequence[int]) -> Iterator[Told]:
        for step in steps[:_MOST_LISTED]:
            yield from self.about("verdict", key, step)
        if len(steps) > _MOST_LISTED:
            yield self.row("verdict", "more", count=len(steps) - _MOST_LISTED)

    def new_line(self) -> Iterator[Told]:
        """The correction's own line is told in full."""
        yield from narrate([self.revised], self.words)
        if self.revised.kind == "strike":
            yield from self.about("verdict", "taken-back", self.revised.target)
            return
        own = next((new for new in self.comparison.new.values() if not new.declared.passed), None)
        if own:
            yield from narrate(own.events, self.words)

    def played_again(self, reasons: Mapping[int, Message], supposed: bool) -> Iterator[Told]:
        """Of the later declarations, only what came out otherwise."""
        for flip in self.comparison.flipped():
            was, now = self.verdicts(flip.was), self.verdicts(flip.now)
            yield self.row(
                "verdict", "flipped", old=flip.declared.replaces, step=flip.declared.step, was=was, now=now
            )
        for dropped in self.revised.dropped:
            yield from self.about("reminder", "dropped", dropped.step, reason=reasons.get(dropped.step, ""))
        if names := [passed.action.actor for passed in self.comparison.passed() if passed.action.actor]:
            yield self.row("reminder", "passed", names=names)
        if self.revised.kind == "reroll":  # its rolls have been told with its line
            return
        for roll in self.comparison.newly_rolled():
            (told,) = narrate([roll], self.words)
            yield self.row("roll", "average" if supposed else "rolled", step=roll.step, roll=told.phrase)

    def verdicts(self, verdicts: Sequence[Resolved]) -> Phrase:
        return Together([row.phrase for row in narrate(verdicts, self.words)] or ["—"], " ")

    def state(self) -> Iterator[Told]:
        before, after = self.comparison.before, self.comparison.after
        yield from map(self.change, self.comparison.changes())
        was, now = before.setting.winner, after.setting.winner
        if was != now:
            yield self.row("harm", "winner" if now else "no-winner", side=self.words.side(now or was))
        if after.initiative.active not in (None, before.initiative.active):
            yield Told("turn", self.words.told("activated", actor=after.initiative.active))
        asked = after.pending.question
        if asked and self.revised.kind != "reroll":  # its question has been told with its line
            yield Told("question", self.words.question(asked))

    def change(self, change: Change) -> Told:
        before, after, text = change.before, change.after, self.words.text
        if before is None or after is None:
            return self.row("harm", "in" if after else "out", name=change.name)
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
        return self.row("harm", "of", name=change.name, changes=changes)

    def conditions_only_of(self, one: Standing, other: Standing) -> list[object]:
        return [
            self.words.text.term(kind, "condition") for kind in one.conditions if kind not in other.conditions
        ]
