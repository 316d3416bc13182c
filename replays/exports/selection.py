"""What an export holds."""

import re
from collections.abc import Iterator

from attrs import frozen

from ...events import Event
from ...events.chain import Step
from ...events.store.log import Log, steps_after_seq
from ...projections.history import History

# Control characters, and the marks that break a row or turn its text around.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


@frozen
class Selection:
    """The events of `log` after the seq `after`, up to the end of step `until`.

    With `in_force`, it has neither what was taken back nor the `revised` events that took it.
    """

    log: Log
    until: int
    after: int = 0
    in_force: bool = False
    view: str = "full"
    language: str = "en"
    is_partial: bool = False

    def steps(self) -> Iterator[Step]:
        """The first may hold earlier events too."""
        retracted = History(self.log).retracted(self.until) if self.in_force else set()
        for step in steps_after_seq(self.log, self.after):
            if step.number > self.until:
                return
            if not (self.in_force and (step.kind == "revision" or step.number in retracted)):
                yield step

    def stored(self, step: Step) -> list[tuple[Event, bytes]]:
        """A step's chosen events, each with its JSON as stored."""
        both = zip(step.events(), step.json_lines(), strict=True)
        return [(event, line) for event, line in both if event.seq > self.after]


def one_row(text: str) -> str:
    """Text that stays within its row, in a file or on a terminal."""
    return _CONTROLS.sub(" ", text)
