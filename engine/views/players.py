"""The players' view: a log of its own, written line by line as the fight's is read."""

from collections.abc import Iterator, Sequence
from itertools import takewhile
from threading import RLock
from typing import Any, NamedTuple

from ...events import Action, Disputed, Event, FightWon, Revised, SeedRevealed, Settled
from ...events.chain import ASIDES, Step, seal_of
from ...events.codec import decode_step, encode
from ...events.errors import log_error
from ...events.store.log import Log, in_lines
from ...projections.history import History, opener
from ...projections.renaming import as_players_name_it
from ...projections.timeline import Timeline
from .. import registry
from ..decide.seeds import opening_of
from ..errors import refusal
from .cache import ViewCache, read_pages_with
from .ledger import Carried, Held, Ledger, Mark, Source
from .numbering import Numbering
from .redactor import Draft, Redactor
from .shown_line import ShownLine
from .view import FullView, View, seal_for
from .view_log import ViewLog


class _Reached(NamedTuple):
    """How the view stands after one of a line's steps."""

    drafts: int
    held: Draft | None
    waiting: Action | None


class PlayersView:
    """It comes out the same, to the last hash, whether it goes on from the cache or is made `afresh`.

    Its older steps are fetched as they are read, so the fight's log must stay open.
    """

    cache: ViewCache
    ledger: Ledger
    _relies_on_cache: bool  # for pages that it does not hold itself
    _is_torn: bool  # a line was left half taken, so it must start again

    def __init__(self, source: Log, until: int | None = None, afresh: bool = False) -> None:
        self.log = ViewLog()
        self._source = History(source)
        self._rules = registry.load(opening_of(source).rules)
        self._lock = RLock()
        self._start(until, afresh)
        self.refresh(until)

    def refresh(self, until: int | None = None) -> None:
        """`until` is the last step of one of the fight's lines."""
        with self._lock:
            if self._is_torn:
                self._start(until)
            for line in in_lines(self._source.log.steps(self.ledger.taken, until)):
                self._is_torn = True
                self._take(line)
                self._is_torn = False

    def keep(self) -> None:
        """Writes the cache, under the log's lock. The view must have been refreshed."""
        with self._lock:
            if self._relies_on_cache and not self.cache.reach():
                self._remake_pages()
            self.cache.keep(self.ledger)
            self._relies_on_cache = True

    def shown_for(self, line: Sequence[Step]) -> list[Step]:
        marks = self.ledger.marks
        return list(self.log.steps(marks[line[0].number - 1].length, marks[line[-1].number].length))

    def origin_of(self, step: int) -> int:
        """The fight's step for one of the view's. Raises Refused if there is none."""
        if not 1 <= step <= self.log.length():
            raise refusal("no-such-players-step", step=step, newest=self.log.length())
        source = self._source_of(step)
        return source.origin or source.line

    def number_of(self, step: int) -> int | None:
        """The view's step for one of the fight's, if it shows that one."""
        source = self._source.log.step(step)
        if source.kind == "declaration":
            return self._numbering.opened_by(step)
        before = self.ledger.marks[min(source.line - 1, self.ledger.taken)].length
        since = range(before + 1, self.log.length() + 1)
        return next((shown for shown in since if self._source_of(shown).origin == step), None)

    def seal_at(self, step: Step) -> str | None:
        """The seal that the players are shown for one of the fight's steps."""
        if step.parent is None:
            return None
        since, head = self.ledger.marks[step.parent].head, self.ledger.marks[step.number].head
        shown = takewhile(lambda each: each.number > since, self.timeline.history.chain(head))
        return next(filter(None, (seal_for(self, [each]) for each in shown)), None)

    def sealed_by(self, step: int) -> int:
        """How many of the fight's steps the hash of one of the view's binds, hidden figures and all."""
        sources = map(self._source_of, range(step, 0, -1))
        return next((self._end_of_line(source.line) for source in sources if source.is_sealed), 0)

    def seal_after(self, step: int) -> str:
        """The view's own, which hashes the fight's. For a line of release 1.0, the fight's itself."""
        line = self._source_of(step).line
        last = self.ledger.marks[line].length
        if self._source_of(last).is_sealed:
            return seal_of(self.log.step(last).hash)
        return seal_of(self._source.log.step(self._end_of_line(line)).hash)

    def _source_of(self, step: int) -> Source:
        return self.ledger.sources[step - 1]

    def _end_of_line(self, line: int) -> int:
        number = line
        while number < self.ledger.taken and self._source.log.step(number + 1).line == line:
            number += 1
        return number

    def _start(self, until: int | None, afresh: bool = False) -> None:
        self._is_torn = True
        self.cache = ViewCache(self._source.log, self._rules)
        kept = None if afresh else self.cache.ledger()
        self.ledger = ledger = kept if kept and (until is None or kept.taken <= until) else Ledger()
        self._relies_on_cache = ledger is kept
        read_pages_with(ledger, self._page)
        self.log.rest_on(ledger)
        self.timeline = Timeline(self.log)
        self._numbering = Numbering(ledger.showings)
        self._redactor = Redactor(self._rules, ledger.carried, self._held_at(ledger.taken))
        self._is_torn = False

    def _page(self, name: str, number: int) -> list[Any]:
        if (page := self.cache.page(name, number)) is None:
            self._remake_pages()
            page = self.cache.page(name, number)
        if page is None:  # a forged ledger counts a page that the fight does not give
            raise log_error("false-view")
        return page

    def _remake_pages(self) -> None:
        self.cache = PlayersView(self._source.log, self.ledger.taken, afresh=True).cache
        self._relies_on_cache = False

    def _take(self, line: list[Step]) -> None:
        ledger, shown = self.ledger, ShownLine(self.timeline, self._numbering)
        reached: list[_Reached] = []
        for step in line:
            events = decode_step(step.number, step.body)
            if step.kind == "revision":
                revised = opener(step, Revised)
                self._go_back(revised)
                shown.revise(revised, ledger.marks[revised.head].head)
            elif step.kind == "seed":
                shown.add_aside(next(self._redactor.pass_through(events)).events, opens_line=step is line[0])
            elif step.kind == "dispute":
                if public := self._public_dispute(events[0]):
                    shown.add_aside([public], opens_line=False)
            else:
                try:
                    shown.drafts += self._redactor.pass_through(events)
                except (KeyError, IndexError) as error:  # an event about someone who is not there
                    raise log_error("damaged-step", step=step.number) from error
            reached.append(_Reached(len(shown.drafts), self._redactor.held, self._redactor.waiting))
        seal = seal_of(line[-1].hash) if self._redactor.core > 1 else None
        unshown_keys = map(ledger.keys.__getitem__, range(ledger.keys_shown, len(ledger.keys)))
        heads = shown.record(events[0].time, seal, unshown_keys)
        self._enter(line, shown, list(self._marks(line, shown, heads, reached)))

    def _marks(
        self, line: list[Step], shown: ShownLine, heads: list[int], reached: list[_Reached]
    ) -> Iterator[Mark]:
        done = 0
        for step, (count, held, waiting) in zip(line, reached, strict=True):
            late = [c for draft in shown.drafts[done:count] for c in draft.causes if c != step.number]
            released = tuple([(cause, self._numbering[cause] or 0) for cause in late])
            packed = held and Held(encode(held.events), held.causes, held.origin)
            yield Mark(len(self.ledger.steps), heads[count], packed, released, waiting)
            done = count

    def _enter(self, line: list[Step], shown: ShownLine, marks: list[Mark]) -> None:
        ledger, length = self.ledger, len(self.ledger.steps)
        ledger.marks.tail += marks
        ledger.keys.tail += shown.keys
        for number in range(len(ledger.sources) + 1, length + 1):
            is_sealed = shown.is_sealed and number == length
            ledger.sources.append(Source(line[0].number, shown.origins.get(number), is_sealed))
        if line[-1].kind in ASIDES and any(isinstance(step.events()[0], SeedRevealed) for step in line):
            ledger.keys_shown = len(ledger.keys)
        ledger.carried = self._redactor.carried
        self.cache.cut_pages(ledger, after=line[-1])

    def _public_dispute(self, event: Event) -> Event | None:
        """In the view's numbers. One about a step that the players were not shown is not shown either."""
        disputed = self.ledger.disputed
        if isinstance(event, Disputed):
            if (target := disputed.get(event.target) or self.number_of(event.target)) is None:
                return None
            disputed[event.target] = target
            return Disputed(target, event.text, by=event.by)
        assert isinstance(event, Settled)
        target = disputed.pop(event.target, None)
        return Settled(target, by=event.by) if target else None

    def _go_back(self, revised: Revised) -> None:
        head, marks = revised.head, self.ledger.marks
        if not all(0 < step < len(marks) for step in (head, *revised.restores)):
            raise log_error("damaged-step", step=revised.step)
        for step in revised.restores:
            for declaration, shown_as in marks[step].released:
                self._numbering[declaration] = shown_as
        whole, shown = self._source.state_at(head), self.timeline.history.state_at(marks[head].head)
        carried = Carried(as_players_name_it(whole), shown, action=marks[head].waiting)
        held = self._held_at(head)
        if whole.setting.winner and not shown.setting.winner:
            past = (event for step in self._source.chain(head) for event in step.events())
            carried.won_by = next(event.objective for event in past if isinstance(event, FightWon))
        shown.fold(held.events if held else ())
        self._redactor = Redactor(self._rules, carried, held)

    def _held_at(self, step: int) -> Draft | None:
        held = self.ledger.marks[step].held
        return held and Draft(tuple(decode_step(step, held.body)), held.causes, held.origin)


def open_view(log: Log, name: str) -> View:
    """`full` or `players`, up to date."""
    return FullView(log) if name == "full" else PlayersView(log)
