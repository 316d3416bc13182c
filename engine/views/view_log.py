"""The players' own log, which lies in their view's ledger."""

from collections.abc import Sequence

from ...events.chain import Step
from ...events.store.memory import MemoryLog
from ...projections import snapshots
from .ledger import Ledger


class ViewLog(MemoryLog):
    """Snapshots lie there unpacked, since the audit compares them and a set has many spellings."""

    def rest_on(self, ledger: Ledger) -> None:
        self._steps, self._by_kind, self._states = ledger.steps, ledger.by_kind, ledger.snapshots

    def append(self, steps: Sequence[Step]) -> None:
        super().append(steps)
        for _ in steps:
            self._states.append(None)

    def snapshot(self, step: int) -> bytes | None:
        state = self._states[step - 1]
        return snapshots.pack(state, self.step(step)) if state else None

    def keep_snapshot(self, step: int, snapshot: bytes) -> None:
        self._states[step - 1] = snapshots.unpack(snapshot, self.step(step))
