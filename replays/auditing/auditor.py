"""Checking a whole log, by writing it again into a fight of the auditor's own."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from ...engine import Encounter, registry
from ...engine.decide import edition_in_force
from ...engine.dice import rolls_in
from ...engine.errors import input_error
from ...events import Declared, Event, FightOpened, LogError, Revised, Rolled
from ...events.chain import SEAL_DIGITS, Step, seal_of
from ...events.store.log import Log
from ...events.store.memory import MemoryLog
from ...events.text import Message
from ...projections import snapshots
from ...projections.timeline import Timeline
from ..sources import Fight, is_fight_file, log_of
from ..stream import Broken, lines_of_export, lines_of_log
from ..texts import TEXT
from .dice import DiceLedger
from .report import AuditReport, Finding, FindingKind, Intervention
from .rule_check import RuleCheck


def audit(fight: Fight, *, seal: str | Iterable[str] = (), language: str = "en") -> AuditReport:
    """Checks a fight, a fight file or a whole JSON Lines export, and that it still begins with each seal.

    Raises LogError or InputError only for what cannot be read at all.
    """
    codes = [seal] if isinstance(seal, str) else seal
    seals = [_digits(code) for code in codes]
    if not isinstance(fight, Encounter) and not is_fight_file(Path(fight)):
        lines = (steps for _, steps in lines_of_export(Path(fight)))
        return _Auditor(None).run(lines, seals, language)
    with log_of(fight, checked=False) as log:
        return _Auditor(log).run(lines_of_log(log), seals, language)


def _digits(seal: str) -> str:
    digits = re.sub(r"[\s\-–—]", "", seal).lower()
    if not re.fullmatch(f"[0-9a-f]{{{SEAL_DIGITS}}}", digits):
        raise input_error("bad-seal", seal=seal[:60])
    return digits


def _interventions_in(steps: list[list[Event]]) -> Iterator[str]:
    """The ways in which one line rests on someone's word."""
    first = steps[0][0]
    if isinstance(first, Revised):
        yield first.kind
        # In a correction, only the new line can bring real dice that have not been listed before.
        steps = [step for step in steps if isinstance(step[0], Declared) and step[0].dice]
    if isinstance(first, Declared) and first.forced:
        yield "ruling"
    if any(roll.origin != "engine" for step in steps for roll in rolls_in(step)):
        yield "typed-dice"


class _Fault(NamedTuple):
    """A finding, before it is put in the reader's language."""

    step: int | None
    check: FindingKind
    message: Message


class _Auditor:
    def __init__(self, stored: Log | None) -> None:
        self.stored = stored  # the fight's own log, which also has seeds and snapshots
        self.mirror = Timeline(MemoryLog())
        self.dice = DiceLedger(stored.seed if stored else lambda _: None)
        self.rules: RuleCheck | None = None  # known from the first line on
        self.faults: list[_Fault] = []
        self.unchecked: list[Message] = []
        self.interventions: list[Intervention] = []
        self.ignored_snapshots = 0

    def run(self, lines: Iterable[list[Step]], seals: Sequence[str], language: str) -> AuditReport:
        try:
            for line in lines:
                self._take(line)
        except Broken as broken:
            self._note_break(broken)
        self.faults += [
            _Fault(step, "rules", message) for step, message in (self.rules.faults if self.rules else ())
        ]
        self.faults += [_Fault(step, "dice", message) for step, message in self.dice.faults()]
        self.faults.sort(key=lambda fault: fault.step or 0)
        self._check_seals(seals)
        self._note_limits()
        newest = self.mirror.newest
        return AuditReport(
            ok=not self.faults,
            findings=tuple(Finding(step, check, fault.say(language)) for step, check, fault in self.faults),
            unchecked=tuple(note.say(language) for note in self.unchecked),
            interventions=tuple(self.interventions),
            steps=newest.number if newest else 0,
            rolls_checked=self.dice.checked,
            seal=seal_of(newest.hash) if newest else None,
            steps_checked=self.rules.checked if self.rules else 0,
        )

    def _note_break(self, broken: Broken) -> None:
        message = broken.message
        if broken.line:
            message = TEXT("finding.at-line", line=broken.line, cause=message)
        self.faults.append(_Fault(broken.step, "chain", message))
        self.unchecked.append(TEXT("unchecked.after-break", step=broken.step))

    def _take(self, line: list[Step]) -> None:
        events = {step.number: step.events() for step in line}
        first, *later = (each[0] for each in events.values())
        played = [events[step.number] for step in line if step.kind not in ("seed", "opening")]
        self.dice.watch(first)  # a new seed is committed to before the line's dice, and revealed after them
        if isinstance(first, FightOpened):
            self._open(first)
        assert self.rules
        if played:
            self.rules.take(played)
            self.dice.take(
                rolls_in(event for step in played for event in step), self._taken_back(played[0][0])
            )
            self._note_interventions(played)
        for opener in later:
            self.dice.watch(opener)
        try:
            with self.mirror.writing():
                self.mirror.record(line)
        except LogError as error:
            self.mirror.catch_up()
            raise Broken("senseless", line[0].number) from error
        self.rules.saw(edition_in_force(self.mirror.state))
        self._check_snapshots(line)

    def _open(self, opened: FightOpened) -> None:
        self.rules = RuleCheck(registry.load(opened.rules), self.mirror)
        self.unchecked.append(TEXT("unchecked.opening"))
        if opened.chosen:
            self.unchecked.append(TEXT("unchecked.chosen-seed"))

    def _taken_back(self, first: Event) -> list[Rolled]:
        log = self.mirror.log
        numbers = first.retracts if isinstance(first, Revised) and first.kind not in ("undo", "redo") else ()
        return rolls_in(
            event for number in numbers if 0 < number <= log.length() for event in log.step(number).events()
        )

    def _note_interventions(self, steps: list[list[Event]]) -> None:
        round_number, step = self.mirror.state.initiative.round, steps[0][0].step
        self.interventions += [Intervention(round_number, step, kind) for kind in _interventions_in(steps)]

    def _check_snapshots(self, line: list[Step]) -> None:
        if self.stored is None:
            return
        for step in line:
            snapshot = None if step.parent is None else self.stored.snapshot(step.number)
            if not snapshot:
                continue
            state = snapshots.unpack(snapshot, step)
            if state is None:
                self.ignored_snapshots += 1
            elif state != self.mirror.history.state_at(step.number):
                self.faults.append(_Fault(step.number, "snapshot", TEXT("finding.snapshot")))

    def _check_seals(self, seals: Sequence[str]) -> None:
        known = {step.hash[:SEAL_DIGITS]: step.number for step in self.mirror.log.steps()} if seals else {}
        for code in seals:
            if code not in known:
                self.faults.append(_Fault(None, "seal", TEXT("finding.seal", seal=seal_of(code))))
        sealed = max((known.get(code, 0) for code in seals), default=0)
        if sealed < self.mirror.log.length():
            key = "unchecked.after-seal" if sealed else "unchecked.no-seal"
            self.unchecked.append(TEXT(key, step=sealed))

    def _note_limits(self) -> None:
        counts = {
            "secret-seed": self.dice.unchecked,
            "typed-dice": sum(each.kind == "typed-dice" for each in self.interventions),
            "snapshots": self.ignored_snapshots,
        }
        self.unchecked += [TEXT(f"unchecked.{key}", count=count) for key, count in counts.items() if count]
        if rules := self.rules:
            lists = {
                "other-revision": rules.changed_since,
                "old-correction": rules.corrected_otherwise,
                "revision-down": rules.gone_down,
            }
            self.unchecked += [
                TEXT(f"unchecked.{key}", count=len(steps), steps=steps[:10])
                for key, steps in lists.items()
                if steps
            ]
