"""Checking a whole log, by writing it again into a fight of the auditor's own."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...engine import Encounter, games
from ...engine.dice.cup import rolls_in
from ...engine.errors import input_error
from ...engine.steps.docket import Docket
from ...events import Answered, Declared, Event, FightOpened, LogError, Revised
from ...events.chain import SEAL_DIGITS, Step, seal_of
from ...events.store.log import Log
from ...events.store.memory import MemoryLog
from ...events.wording import Message
from ...projections import snapshots
from ...projections.timeline import Timeline
from ..sources import Fight, is_fight_file, log_of
from ..stream import Broken, lines_of_export, lines_of_log
from ..texts import TEXT
from .dice import DiceLedger
from .report import AuditReport, Check, Finding, Intervention
from .retrial import retry


def audit(fight: Fight, *, seal: str | Iterable[str] = (), language: str = "en") -> AuditReport:
    """Checks a fight, a fight file or a whole JSON Lines export, and that it still begins with each seal.

    Raises LogError or InputError only for what cannot be read at all.
    """
    seals = [_digits(code) for code in ([seal] if isinstance(seal, str) else seal)]
    if not isinstance(fight, Encounter) and not is_fight_file(Path(fight)):
        return _Auditor(None).run((steps for _, steps in lines_of_export(Path(fight))), seals, language)
    with log_of(fight, checked=False) as log:
        return _Auditor(log).run(lines_of_log(log), seals, language)


def _digits(seal: str) -> str:
    digits = re.sub(r"[\s\-–—]", "", seal).lower()
    if not re.fullmatch(f"[0-9a-f]{{{SEAL_DIGITS}}}", digits):
        raise input_error("bad-seal", seal=seal[:60])
    return digits


def _has_own_dice(opener: Event) -> bool:
    """In a correction, only the new line can bring real dice that have not been listed before."""
    return isinstance(opener, Declared) and bool(opener.dice)


class _Auditor:
    def __init__(self, stored: Log | None) -> None:
        self.stored = stored  # the fight's own log, which also has seeds and snapshots
        self.mirror = Timeline(MemoryLog())
        self.dice = DiceLedger(stored.seed if stored else lambda _: None)
        self.faults: list[tuple[int | None, Check, Message]] = []
        self.unchecked: list[Message] = []
        self.interventions: list[Intervention] = []
        self.other_revision: list[int] = []
        self.ignored_snapshots = 0

    def run(self, lines: Iterable[list[Step]], seals: Sequence[str], language: str) -> AuditReport:
        try:
            for line in lines:
                self._take(line)
        except Broken as broken:
            where = (
                TEXT("finding.at-line", line=broken.line, cause=broken.message)
                if broken.line
                else broken.message
            )
            self.faults.append((broken.step, "chain", where))
            self.unchecked.append(TEXT("unchecked.after-break", step=broken.step))
        self.faults += [(step, "dice", fault) for step, fault in self.dice.faults()]
        self.faults.sort(key=lambda fault: fault[0] or 0)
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
        )

    def _take(self, line: list[Step]) -> None:
        events = [step.events() for step in line]
        played = [
            each for step, each in zip(line, events, strict=True) if step.kind not in ("seed", "opening")
        ]
        self.dice.watch(events[0][0])
        if isinstance(opened := events[0][0], FightOpened):
            self.rules = games.load(opened.rules)
            self.unchecked += [TEXT("unchecked.opening"), *([TEXT("unchecked.chosen-seed")] * opened.chosen)]
        if played:
            self._retry(played)
            self._note_interventions(played)
        for each in events[1:]:
            self.dice.watch(each[0])
        try:
            with self.mirror.writing():
                self.mirror.record(line)
        except LogError as error:
            self.mirror.catch_up()
            raise Broken("senseless", line[0].number) from error
        self._check_snapshots(line)

    def _retry(self, steps: list[list[Event]]) -> None:
        now, first = self.mirror, steps[0][0]
        declared = [step[0] for step in steps if isinstance(step[0], Declared)]
        if isinstance(first, Answered) and now.table.dialogue.question:
            declared.append(now.history.declaration_of(now.log.step(now.cursor.head)))
        if any(each.revision != self.rules.revision for each in declared):
            self.other_revision += [step[0].step for step in steps]
            return
        source = self.dice.source(event for step in steps for event in step)
        if fault := retry(Docket(now.history, now.cursor, now.table, self.rules, source, first.step), steps):
            self.faults.append((fault[0], "rules", fault[1]))

    def _note_interventions(self, steps: list[list[Event]]) -> None:
        first, now = steps[0][0], self.mirror.table.initiative.round
        own = [step for step in steps if not isinstance(first, Revised) or _has_own_dice(step[0])]
        kinds = [
            *([first.kind] if isinstance(first, Revised) else []),
            *(["ruling"] if isinstance(first, Declared) and first.forced else []),
            *(
                ["typed-dice"]
                if any(roll.origin != "engine" for step in own for roll in rolls_in(step))
                else []
            ),
        ]
        self.interventions += [Intervention(now, first.step, kind) for kind in kinds]

    def _check_snapshots(self, line: list[Step]) -> None:
        for step in line:
            if step.parent is None or not (self.stored and (snapshot := self.stored.snapshot(step.number))):
                continue
            table = snapshots.unpack(snapshot, step)
            self.ignored_snapshots += table is None
            if table and table != self.mirror.history.state_at(step.number):
                self.faults.append((step.number, "snapshot", TEXT("finding.snapshot")))

    def _check_seals(self, seals: Sequence[str]) -> None:
        known = {step.hash[:SEAL_DIGITS]: step.number for step in self.mirror.log.steps()} if seals else {}
        self.faults += [
            (None, "seal", TEXT("finding.seal", seal=seal_of(code))) for code in seals if code not in known
        ]
        sealed = max((known.get(code, 0) for code in seals), default=0)
        if sealed < self.mirror.log.length():
            self.unchecked.append(
                TEXT("unchecked.after-seal" if sealed else "unchecked.no-seal", step=sealed)
            )

    def _note_limits(self) -> None:
        counts = {
            "secret-seed": self.dice.unchecked,
            "typed-dice": sum(each.kind == "typed-dice" for each in self.interventions),
            "other-revision": len(self.other_revision),
            "snapshots": self.ignored_snapshots,
        }
        first = self.other_revision[:10]
        self.unchecked += [
            TEXT(f"unchecked.{key}", count=count, steps=first) for key, count in counts.items() if count
        ]
