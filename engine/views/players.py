"""The players' view: a log of its own, written line by line as the fight's is read."""

from array import array
from bisect import bisect_left
from collections.abc import Sequence
from threading import RLock

from ...events import FightWon, Revised
from ...events.chain import Step, seal_of
from ...events.codec import decode_step
from ...events.errors import log_error
from ...events.store.files import scratch_log
from ...events.store.log import Log, in_lines
from ...projections.fold import FightState
from ...projections.history import History, opener
from ...projections.timeline import Timeline
from .. import registry
from ..decide.seeds import opening_of
from .numbering import Numbering
from .redactor import Draft, Redactor
from .shown_line import ShownLine
from .view import FullView, View
from .view_state import ViewState


class PlayersView:
    """Nothing of it is stored: it comes out the same, to the last hash, whenever it is made."""

    def __init__(self, source: Log) -> None:
        self.log: Log = scratch_log()
        self.timeline = Timeline(self.log)
        self._source = History(source)
        self._rules = registry.load(opening_of(source).rules)
        self._redactor: Redactor | None = Redactor(ViewState(self._rules, FightState(), FightState()))
        self._numbering = Numbering()
        self._lock = RLock()
        # By the fight's step, so that undo can go back to any:
        self._lengths = array("q", [0])  # how long the view was after its line
        self._heads = array("q", [0])  # the view's head while that step is the fight's
        self._held: dict[int, Draft] = {}  # what is then held back
        self._released: dict[int, dict[int, int]] = {}  # where it showed declarations that had been held
        self.refresh()

    def refresh(self, until: int | None = None) -> None:
        """`until` is the last step of one of the fight's lines."""
        with self._lock:
            unread = self._source.log.steps(len(self._lengths) - 1, until)
            for line in in_lines(unread):
                self._take(line)

    def shown_for(self, line: Sequence[Step]) -> list[Step]:
        return list(self.log.steps(self._lengths[line[0].number - 1], self._lengths[line[-1].number]))

    def seal_after(self, step: int) -> str:
        source, number = self._source.log, bisect_left(self._lengths, step)
        line = source.step(number).line
        while number + 1 < len(self._lengths) and source.step(number + 1).line == line:
            number += 1
        return seal_of(source.step(number).hash)

    def _take(self, line: list[Step]) -> None:
        """Nothing is kept of a line that cannot be read, so a later `refresh` meets it afresh."""
        redactor, self._redactor = self._redactor, None
        redactor = redactor or self._redactor_at(self._source.cursor_after(line[0].number - 1).head)
        shown = ShownLine(self.timeline, self._numbering)
        reached: list[tuple[int, Draft | None]] = []  # after each step: the drafts so far, and what is held
        for step in line:
            events = decode_step(step.number, step.body)
            if step.kind == "revision":
                revised = opener(step, Revised)
                redactor = self._go_back(revised)
                shown.revise(revised, self._heads[revised.head])
            elif step.kind == "seed":
                shown.add_seed(next(redactor.pass_through(events)), opens_line=step is line[0])
            else:
                try:
                    shown.drafts += redactor.pass_through(events)
                except (KeyError, IndexError) as error:  # an event about someone who is not there
                    raise log_error("damaged-step", step=step.number) from error
            reached.append((len(shown.drafts), redactor.held))
        heads = shown.record(events[0].time)
        done = 0
        for step, (count, held) in zip(line, reached, strict=True):
            self._lengths.append(self.timeline.next_step - 1)
            self._heads.append(heads[count])
            if held:
                self._held[step.number] = held
            if late := [c for draft in shown.drafts[done:count] for c in draft.causes if c != step.number]:
                self._released[step.number] = {cause: self._numbering[cause] or 0 for cause in late}
            done = count
        self._redactor = redactor

    def _go_back(self, revised: Revised) -> Redactor:
        if not 0 < revised.head < len(self._heads):
            raise log_error("damaged-step", step=revised.step)
        for step in revised.restores:
            for declaration, shown_as in self._released.get(step, {}).items():
                self._numbering[declaration] = shown_as
        return self._redactor_at(revised.head)

    def _redactor_at(self, head: int) -> Redactor:
        whole, shown = self._source.state_at(head), self.timeline.history.state_at(self._heads[head])
        won_by = None
        if whole.setting.winner and not shown.setting.winner:
            past = (event for step in self._source.chain(head) for event in step.events())
            won_by = next(event.objective for event in past if isinstance(event, FightWon))
        return Redactor(ViewState(self._rules, whole, shown, won_by=won_by), self._held.get(head))


def open_view(log: Log, name: str) -> View:
    """`full` or `players`, up to date."""
    return FullView(log) if name == "full" else PlayersView(log)
