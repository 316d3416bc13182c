"""What a line did, and, for an undo, a redo or a correction, how the table differs for it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from ...engine.dice.cup import rolls_in
from ...events import Answered, Declared, Event, Resolved, Revised, Rolled
from ...events.chain import Step
from ...events.wording import Message
from ...projections.history import History, fold_step
from ...projections.table import Table
from .narration import line_of, narrate
from .phrases import Joined, Told, Wording

_MOST_LISTED = 8

Reasons = Mapping[int, Message]
Report = dict[str, Any]


def tell_line(
    history: History,
    steps: Sequence[Step],
    words: Wording,
    reasons: Reasons | None = None,
    supposed: bool = False,
) -> tuple[list[Told], Report | None]:
    """A line's rows, and for a revision also a report as plain data. The steps need not be in the log.

    `reasons` says why a correction dropped each declaration. In a `supposed` one, new dice are averages.
    """
    events = [event for step in steps for event in step.events()]
    revised = next((event for event in events if isinstance(event, Revised)), None)
    if revised is None:
        return list(narrate(events, words)), None
    before = history.state_at(history.cursor_after(revised.step - 1).head)
    after = history.state_at(revised.head)
    for step in steps:
        if step.parent is not None:
            fold_step(after, step)
    report: Report = {}
    if revised.kind in ("undo", "redo"):
        rows = [*narrate(events, words), *_travelled(history, revised, words)]
    else:
        rows, report = _Correction(history, revised, events, words).tell(reasons or {}, supposed)
    changes = _differences(before, after)
    rows += [Told("harm", _difference(change, words)) for change in changes]
    if (was := before.setting.winner) != (now := after.setting.winner):
        rows.append(Told("harm", words.text("change.winner" if now else "change.no-winner", side=now or was)))
    if after.initiative.active and after.initiative.active != before.initiative.active:
        rows.append(Told("turn", words.told("activated", actor=after.initiative.active)))
    if (asked := after.dialogue.question) and revised.kind != "reroll":
        rows.append(Told("question", words.question(asked)))
    return rows, {**report, "changes": changes}


def _travelled(history: History, revised: Revised, words: Wording) -> Iterator[Told]:
    for key, numbers in (("taken-back", revised.retracts[::-1]), ("brought-back", revised.restores)):
        for number in numbers[:_MOST_LISTED]:
            if isinstance(first := history.log.step(number).events()[0], Declared):
                yield Told("verdict", words.text(f"change.{key}", step=number, line=line_of(first, words)))
        if len(numbers) > _MOST_LISTED:
            yield Told("verdict", words.text("change.more", count=len(numbers) - _MOST_LISTED))


def _by_declaration(events: Sequence[Event]) -> dict[int, list[Event]]:
    """Each declaration's events, with those of its answers."""
    played: dict[int, list[Event]] = {}
    for _, run in groupby(events, key=lambda event: event.step):
        first, *rest = run
        if isinstance(first, Declared | Answered):
            played.setdefault(first.declaration if isinstance(first, Answered) else first.step, []).extend(
                [first, *rest]
            )
    return played


class _Correction:
    def __init__(self, history: History, revised: Revised, events: list[Event], words: Wording) -> None:
        self.revised, self.words = revised, words
        self.old = _by_declaration(
            [event for number in revised.retracts for event in history.log.step(number).events()]
        )
        self.new = _by_declaration(events)
        self.declared = [first for first, *_ in self.new.values() if isinstance(first, Declared)]

    def tell(self, reasons: Reasons, supposed: bool) -> tuple[list[Told], Report]:
        """The new line is told in full; of those played again, only what came out otherwise."""
        words, revised = self.words, self.revised
        own = next((each for each in self.declared if not each.passed and revised.kind != "strike"), None)
        rows = list(narrate([revised, *(self.new[own.step] if own else ())], words))
        if revised.kind == "strike" and revised.target in self.old:
            rows.append(
                Told(
                    "verdict",
                    words.text("change.taken-back", step=revised.target, line=self.line(revised.target)),
                )
            )
        flipped, rolled = list(self.flipped()), [] if revised.kind == "reroll" else self.newly_rolled()
        passed = [each for each in self.declared if each.passed and each.replaces is None]
        rows += [self.tell_flip(each, was, now) for each, was, now in flipped]
        for casualty in revised.dropped:
            facts = {"line": self.line(casualty.step), "reason": reasons.get(casualty.step, casualty.code)}
            rows.append(Told("reminder", words.text("change.dropped", step=casualty.step, **facts)))
        if names := [each.action.actor for each in passed if each.action.actor]:
            rows.append(Told("reminder", words.text("change.passed", names=names)))
        for roll, told in zip(rolled, narrate(rolled, words), strict=True):
            rows.append(
                Told(
                    "roll",
                    words.text(
                        "change.average" if supposed else "change.rolled", step=roll.step, roll=told.phrase
                    ),
                )
            )
        return rows, {
            "flipped": [
                {
                    "step": each.step,
                    "replaces": each.replaces,
                    "was": [v.outcome for v in was],
                    "now": [v.outcome for v in now],
                }
                for each, was, now in flipped
            ],
            "dropped": [{"step": casualty.step, "code": casualty.code} for casualty in revised.dropped],
            "passed": [
                {"step": each.step, "round": each.round, "actor": each.action.actor} for each in passed
            ],
            "rolled": [
                {
                    "step": r.step,
                    "roller": r.roller,
                    "purpose": r.purpose,
                    "total": r.total,
                    "average": supposed,
                }
                for r in rolled
            ],
        }

    def line(self, old_step: int) -> object:
        first = self.old.get(old_step, [None])[0]
        return line_of(first, self.words) if isinstance(first, Declared) else "…"

    def flipped(self) -> Iterator[tuple[Declared, list[Resolved], list[Resolved]]]:
        for each in self.declared:
            was, now = (
                [e for e in events if isinstance(e, Resolved)]
                for events in (self.old.get(each.replaces or 0, ()), self.new[each.step])
            )
            if each.replaces and [(v.rule, v.outcome) for v in was] != [(v.rule, v.outcome) for v in now]:
                yield each, was, now

    def tell_flip(self, declared: Declared, was: list[Resolved], now: list[Resolved]) -> Told:
        old, new = (
            Joined([row.phrase for row in narrate(verdicts, self.words)] or ["—"], " ")
            for verdicts in (was, now)
        )
        return Told(
            "verdict",
            self.words.text("change.flipped", old=declared.replaces, step=declared.step, was=old, now=new),
        )

    def newly_rolled(self) -> list[Rolled]:
        had = {
            (r.roller, r.purpose, r.key): len(r.faces)
            for events in self.old.values()
            for r in rolls_in(events)
        }
        rolls = [roll for events in self.new.values() for roll in rolls_in(events)]
        return [
            roll
            for roll in rolls
            if roll.key and len(roll.faces) > had.get((roll.roller, roll.purpose, roll.key), 0)
        ]


def _standing(table: Table, name: str) -> Report | None:
    if name not in table.cast.side_of:
        return None
    conditions = sorted({effect.kind for effect in table.conditions.on(name) if effect.listed})
    return {
        "hp": table.health.hp[name],
        "damage_taken": table.health.damage_taken[name],
        "conditions": conditions,
    }


def _differences(before: Table, after: Table) -> list[Report]:
    names = dict.fromkeys([*before.cast.side_of, *after.cast.side_of])
    pairs = (
        {"name": name, "before": _standing(before, name), "after": _standing(after, name)} for name in names
    )
    return [pair for pair in pairs if pair["before"] != pair["after"]]


def _difference(change: Report, words: Wording) -> Message:
    name, before, after = change["name"], change["before"], change["after"]
    if not (before and after):
        return words.text("change.in" if after else "change.out", name=name)
    parts = []
    figure = "damage_taken" if None in (before["hp"], after["hp"]) else "hp"
    if before[figure] != after[figure]:
        parts.append(words.text(f"change.{figure}", before=before[figure], after=after[figure]))
    for key, one, other in (("gains", after, before), ("loses", before, after)):
        if kinds := [
            words.text.term(kind, "condition")
            for kind in one["conditions"]
            if kind not in other["conditions"]
        ]:
            parts.append(words.text(f"change.{key}", conditions=kinds))
    return words.text("change.of", name=name, changes=Joined(parts or [words.text("change.health")], "; "))
