"""The players' view: a log of its own, written line by line as the fight's is read."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import takewhile
from threading import RLock

from ...events import Disputed, Event, FightWon, Revised, RollKey, SeedRevealed, Settled
from ...events.chain import ASIDES, Step, seal_of
from ...events.codec import decode_step
from ...events.errors import log_error
from ...events.store.files import scratch_log
from ...events.store.log import Log, in_lines
from ...projections.fold import FightState
from ...projections.history import History, opener
from ...projections.renaming import as_players_name_it
from ...projections.timeline import Timeline
from .. import registry
from ..decide.seeds import opening_of
from ..errors import refusal
from .numbering import Numbering
from .redactor import Draft, Redactor
from .shown_line import ShownLine
from .view import FullView, View, seal_for
from .view_state import ViewState


class PlayersView:
    """Nothing of it is stored: it comes out the same, to the last hash, whenever it is made."""

    def __init__(self, source: Log, until: int | None = None) -> None:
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
        self._origins: dict[int, int] = {}  # by the view's step: the fight's that it began with
        self._disputed: dict[int, int] = {}  # the view's number for each step under dispute
        self._keys: list[RollKey] = []  # of the rolls shown since a seed was last revealed
        self._sealed: list[int] = []  # the last steps of the view's lines that hold the fight's seal
        self.refresh(until)

    def refresh(self, until: int | None = None) -> None:
        """`until` is the last step of one of the fight's lines."""
        with self._lock:
            unread = self._source.log.steps(len(self._lengths) - 1, until)
            for line in in_lines(unread):
                self._take(line)

    def shown_for(self, line: Sequence[Step]) -> list[Step]:
        return list(self.log.steps(self._lengths[line[0].number - 1], self._lengths[line[-1].number]))

    def origin_of(self, step: int) -> int:
        """The fight's step for one of the view's. Raises Refused if there is none."""
        if not 1 <= step <= self._lengths[-1]:
            raise refusal("no-such-players-step", step=step, newest=self._lengths[-1])
        return self._origins.get(step) or bisect_left(self._lengths, step)

    def number_of(self, step: int) -> int | None:
        """The view's step for one of the fight's, if it shows that one."""
        source = self._source.log.step(step)
        if source.kind == "declaration":
            return self._numbering.opened_by(step)
        return next((shown for shown, origin in self._origins.items() if origin == step), None)

    def seal_at(self, step: Step) -> str | None:
        """The seal that the players are shown for one of the fight's steps."""
        if step.parent is None:
            return None
        since = self._heads[step.parent]
        shown = takewhile(
            lambda each: each.number > since, self.timeline.history.chain(self._heads[step.number])
        )
        return next(filter(None, (seal_for(self, [each]) for each in shown)), None)

    def sealed_by(self, step: int) -> int:
        """How many of the fight's steps the hash of one of the view's binds, hidden figures and all."""
        count = bisect_right(self._sealed, step)
        return self._end_of_line(bisect_left(self._lengths, self._sealed[count - 1])) if count else 0

    def seal_after(self, step: int) -> str:
        """The view's own, which hashes the fight's. For a line of release 1.0, the fight's itself."""
        number = bisect_left(self._lengths, step)
        place = bisect_left(self._sealed, step)
        if self._sealed[place : place + 1] == [self._lengths[number]]:
            return seal_of(self.log.step(self._lengths[number]).hash)
        return seal_of(self._source.log.step(self._end_of_line(number)).hash)

    def _end_of_line(self, number: int) -> int:
        source = self._source.log
        line = source.step(number).line
        while number + 1 < len(self._lengths) and source.step(number + 1).line == line:
            number += 1
        return number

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
                shown.add_aside(next(redactor.pass_through(events)).events, opens_line=step is line[0])
            elif step.kind == "dispute":
                if public := self._public_dispute(events[0]):
                    shown.add_aside([public], opens_line=False)
            else:
                try:
                    shown.drafts += redactor.pass_through(events)
                except (KeyError, IndexError) as error:  # an event about someone who is not there
                    raise log_error("damaged-step", step=step.number) from error
            reached.append((len(shown.drafts), redactor.held))
        seal = seal_of(line[-1].hash) if redactor.core > 1 else None
        heads = shown.record(events[0].time, seal, self._keys)
        self._origins |= shown.origins
        self._keys += shown.keys
        if line[-1].kind in ASIDES and any(isinstance(step.events()[0], SeedRevealed) for step in line):
            self._keys = []
        if shown.is_sealed:
            self._sealed.append(self.timeline.next_step - 1)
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

    def _public_dispute(self, event: Event) -> Event | None:
        """In the view's numbers. One about a step that the players were not shown is not shown either."""
        if isinstance(event, Disputed):
            if (target := self._disputed.get(event.target) or self.number_of(event.target)) is None:
                return None
            self._disputed[event.target] = target
            return Disputed(target, event.text, by=event.by)
        assert isinstance(event, Settled)
        target = self._disputed.pop(event.target, None)
        return Settled(target, by=event.by) if target else None

    def _go_back(self, revised: Revised) -> Redactor:
        if not 0 < revised.head < len(self._heads):
            raise log_error("damaged-step", step=revised.step)
        for step in revised.restores:
            for declaration, shown_as in self._released.get(step, {}).items():
                self._numbering[declaration] = shown_as
        return self._redactor_at(revised.head)

    def _redactor_at(self, head: int) -> Redactor:
        whole, shown = self._source.state_at(head), self.timeline.history.state_at(self._heads[head])
        whole, won_by = as_players_name_it(whole), None
        if whole.setting.winner and not shown.setting.winner:
            past = (event for step in self._source.chain(head) for event in step.events())
            won_by = next(event.objective for event in past if isinstance(event, FightWon))
        return Redactor(ViewState(self._rules, whole, shown, won_by=won_by), self._held.get(head))


def open_view(log: Log, name: str) -> View:
    """`full` or `players`, up to date."""
    return FullView(log) if name == "full" else PlayersView(log)
