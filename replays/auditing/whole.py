"""The audit of a whole log: its chain, its rules, its dice and its caches."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from pathlib import Path

import msgspec

from ...engine import registry
from ...engine.decide import edition_in_force
from ...engine.dice import rolls_in
from ...engine.errors import input_error
from ...engine.rules import Ruleset
from ...engine.views import PlayersView, check_cache
from ...events import Event, FightOpened, LogError, Revised, Rolled
from ...events.chain import SEAL_DIGITS, Step
from ...events.codec import encode
from ...events.store.log import Log
from ...projections import snapshots
from ..stream import Broken, is_players_export, objects_in
from ..texts import TEXT
from .auditor import Auditor, Flaw
from .dice import DiceLedger
from .redecide import Steps
from .rule_check import RuleCheck


class WholeAuditor(Auditor):
    view = "full"

    def __init__(self, stored: Log | None) -> None:
        """`stored` is the fight's own log, which also has seeds and snapshots."""
        super().__init__()
        self._stored = stored
        self._snapshotted = set(stored.belongings().snapshots if stored else ())
        self._dice = DiceLedger(stored.seed if stored else lambda _: None)
        self._rule_check: RuleCheck | None = None
        self._ignored_snapshots = 0

    def open(self, opened: FightOpened) -> Ruleset:
        rules = registry.load(opened.rules)
        self._rule_check = RuleCheck(rules, self.mirror)
        self._dice.watch(opened)
        self.unchecked.append(TEXT("unchecked.opening"))
        return rules

    def check_line(self, asides: Steps, played: Steps) -> None:
        assert self._rule_check
        for first, *smuggled in asides:
            if smuggled:
                raise Broken("shape", first.step)
            if not played or first.step < played[0][0].step:  # a seed is committed to before the line's dice
                self._dice.watch(first)
        if played:
            self._rule_check.take(played)
            self._dice.take(
                rolls_in(event for step in played for event in step), self._taken_back(played[0][0])
            )
            for first, *_ in asides:
                if first.step > played[0][0].step:
                    self._dice.watch(first)

    def take(self, line: list[Step]) -> None:
        super().take(line)
        assert self._rule_check
        self._rule_check.saw(edition_in_force(self.mirror.state))
        self._check_snapshots(line)

    def finish(self) -> None:
        if rules := self._rule_check:
            self.faults += [Flaw(step, "rules", message) for step, message in rules.faults]
            self.steps_checked = rules.checked
            self.note("other-revision", len(rules.changed_since), steps=rules.changed_since[:10])
            self.note("old-correction", len(rules.corrected_otherwise), steps=rules.corrected_otherwise[:10])
            self.note("revision-down", len(rules.gone_down), steps=rules.gone_down[:10])
        self.faults += [Flaw(step, "dice", message) for step, message in self._dice.faults()]
        self.rolls_checked = self._dice.checked
        self.note("secret-seed", self._dice.unchecked)
        self.note("snapshots", self._ignored_snapshots)
        self._check_players_cache()

    def reach_of(self, seals: Sequence[str]) -> dict[str, int]:
        """A seal that is not the fight's own may be one that the players were shown."""
        reach = super().reach_of(seals)
        if reach.keys() != set(seals) and (view := self._players_view):
            shown = {step.hash[:SEAL_DIGITS]: step.number for step in view.log.steps()}
            reach |= {code: view.sealed_by(shown[code]) for code in seals if code in shown}
        return reach

    def check_seen(self, path: Path) -> None:
        """The copy may end anywhere, but up to there it must be the view's, event for event."""
        if not is_players_export(path):
            raise input_error("not-players-stream", path=path)
        view = self._players_view
        given = (
            msgspec.json.decode(line)
            for step in (view.log.steps() if view else ())
            for line in step.json_lines()
        )
        count = 0
        for count, (line, event) in enumerate(objects_in(path), 1):  # noqa: B007
            if encode(event) != encode(expected := next(given, None)):
                key = "finding.not-shown" if expected else "finding.shown-more"
                self.faults.append(Flaw(None, "seen", TEXT(key, path=path, line=line)))
                return
        self.events_seen = count

    @cached_property
    def _players_view(self) -> PlayersView | None:
        """None for a log that is too broken to have one."""
        with suppress(LogError):
            return PlayersView(self.mirror.log)
        return None

    def _taken_back(self, first: Event) -> list[Rolled]:
        log = self.mirror.log
        numbers = first.retracts if isinstance(first, Revised) and first.kind not in ("undo", "redo") else ()
        steps = (log.step(number) for number in numbers if 0 < number <= log.length())
        return rolls_in(event for step in steps for event in step.events())

    def _check_players_cache(self) -> None:
        if not (self._stored and self.mirror.newest):
            return
        try:
            false_at, is_whole = check_cache(self._stored, self.mirror.log, self.rules)
        except LogError:
            false_at, is_whole = None, False
        if false_at:
            self.faults.append(Flaw(false_at, "snapshot", TEXT("finding.players-cache")))
        if not is_whole:
            self.unchecked.append(TEXT("unchecked.players-cache"))

    def _check_snapshots(self, line: list[Step]) -> None:
        for step in line:
            is_kept = step.number in self._snapshotted and step.parent is not None
            if not (is_kept and self._stored and (snapshot := self._stored.snapshot(step.number))):
                continue
            state = snapshots.unpack(snapshot, step)
            if state is None:
                self._ignored_snapshots += 1
            elif state != self.mirror.history.state_at(step.number):
                self.faults.append(Flaw(step.number, "snapshot", TEXT("finding.snapshot")))
