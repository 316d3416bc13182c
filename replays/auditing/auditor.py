"""What every audit does: follow the chain into a fight of its own, and look for the seals in it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from ...engine.rules import Ruleset
from ...events import FightOpened, LogError
from ...events.chain import ASIDES, SEAL_DIGITS, Step, seal_of
from ...events.store.memory import MemoryLog
from ...events.text import Message
from ...projections.timeline import Timeline
from ..stream import Broken
from ..texts import TEXT
from .interventions import interventions_in
from .redecide import Steps
from .report import AuditReport, Finding, FindingKind, Intervention


class Flaw(NamedTuple):
    """A finding, before it is put in the reader's language."""

    step: int | None
    check: FindingKind
    message: Message


class Auditor(ABC):
    view: ClassVar[str]

    def __init__(self) -> None:
        self.mirror = Timeline(MemoryLog())
        self.faults: list[Flaw] = []
        self.unchecked: list[Message] = []
        self.interventions: list[Intervention] = []
        self.rolls_checked = self.steps_checked = self.events_seen = 0

    @abstractmethod
    def open(self, opened: FightOpened) -> Ruleset: ...

    @abstractmethod
    def check_line(self, asides: Steps, played: Steps) -> None:
        """While the mirror stands just before it."""

    @abstractmethod
    def finish(self) -> None:
        """Adds what could only be known at the end."""

    def reach_of(self, seals: Sequence[str]) -> dict[str, int]:
        """For each of them that this log has, the last step that it covers."""
        return {
            code: step.number
            for step in self.mirror.log.steps()
            if (code := step.hash[:SEAL_DIGITS]) in seals
        }

    def follow(self, lines: Iterable[list[Step]]) -> None:
        try:
            for line in lines:
                self.take(line)
        except Broken as broken:
            message = (
                TEXT("finding.at-line", line=broken.line, cause=broken.message)
                if broken.line
                else broken.message
            )
            self.faults.append(Flaw(broken.step, "chain", message))
            self.unchecked.append(TEXT("unchecked.after-break", step=broken.step))
        self.finish()
        self.faults.sort(key=lambda fault: fault.step or 0)

    def take(self, line: list[Step]) -> None:
        steps = [(step.kind, step.events()) for step in line]
        if isinstance(first := steps[0][1][0], FightOpened):
            self.rules = self.open(first)
            if first.chosen:
                self.unchecked.append(TEXT("unchecked.chosen-seed"))
        played = [events for kind, events in steps if kind not in (*ASIDES, "opening")]
        self.check_line([events for kind, events in steps if kind in ASIDES], played)
        if played:
            self.interventions += interventions_in(played, self.mirror.state, self.rules)
        try:
            with self.mirror.writing():
                self.mirror.record(line)
        except LogError as error:
            self.mirror.catch_up()
            raise Broken("senseless", line[0].number) from error

    def check_seals(self, seals: Sequence[str]) -> None:
        reach = self.reach_of(seals) if seals else {}
        self.faults += [
            Flaw(None, "seal", TEXT("finding.seal", seal=seal_of(code)))
            for code in seals
            if code not in reach
        ]
        sealed = max(reach.values(), default=0)
        if sealed < self.mirror.log.length():
            self.unchecked.append(
                TEXT("unchecked.after-seal" if sealed else "unchecked.no-seal", step=sealed)
            )

    def note(self, key: str, count: int, **facts: object) -> None:
        """Says that so many things were not checked, unless there are none."""
        if count:
            self.unchecked.append(TEXT(f"unchecked.{key}", count=count, **facts))

    def report(self, language: str) -> AuditReport:
        self.note("typed-dice", sum(each.kind == "typed-dice" for each in self.interventions))
        newest = self.mirror.newest
        return AuditReport(
            ok=not self.faults,
            findings=tuple(Finding(step, check, fault.say(language)) for step, check, fault in self.faults),
            unchecked=tuple(note.say(language) for note in self.unchecked),
            interventions=tuple(self.interventions),
            steps=newest.number if newest else 0,
            rolls_checked=self.rolls_checked,
            seal=seal_of(newest.hash) if newest else None,
            steps_checked=self.steps_checked,
            view=self.view,
            events_seen=self.events_seen,
        )
