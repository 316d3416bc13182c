"""Which events an export holds."""

from collections.abc import Iterator
from typing import NamedTuple

from ...events import Event
from ...events.chain import Step
from ...events.store.log import Log, steps_after_seq
from ...projections.history import History


class Selection(NamedTuple):
    """With `in_force`, neither what was taken back nor the `revised` events that took it."""

    log: Log
    after: int = 0
    in_force: bool = False

    def steps(self, from_the_start: bool = False) -> Iterator[Step]:
        """Up to the newest step at the time of the call. The first may hold events before `after`."""
        newest = self.log.length()
        retracted = History(self.log).retracted(newest) if self.in_force else set()
        for step in steps_after_seq(self.log, 0 if from_the_start else self.after):
            if step.number > newest:
                return
            if not (self.in_force and (step.kind == "revision" or step.number in retracted)):
                yield step

    def stored(self, step: Step) -> list[tuple[Event, bytes]]:
        """A step's chosen events, each with its JSON as stored."""
        both = zip(step.events(), step.json_lines(), strict=True)
        return [(event, line) for event, line in both if event.seq > self.after]
