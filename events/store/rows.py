"""What the logs in SQL share: reading rows in batches, checking them, and noticing a log that was swapped."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from typing import ClassVar, NamedTuple

from ..chain import Step, require_sound
from ..errors import log_error
from .log import SideKind

PAGE = 256
LINKS = 32
"""Steps of a chain fetched at once: as many as lie between two snapshots."""
_RECENT = 48


class Tip(NamedTuple):
    """A log's newest step."""

    number: int = 0
    hash: str = ""


class Sighting(NamedTuple):
    tip: Tip
    known_hash: str  # what now stands at the step that was the tip before


class RowLog(ABC):
    """A subclass fetches and stores rows. Steps never change, so what is known of them is not asked twice."""

    outlives_program: ClassVar[bool] = True

    def __init__(self, shown_as: object, verify: bool) -> None:
        self._shown_as, self._verify = shown_as, verify
        self.tip = Tip()  # as last seen committed
        self._draft: Tip | None = None  # while writing
        self._recent: dict[int, Step] = {}
        self._seeds: dict[str, bytes] = {}
        self._numbers: dict[str, list[int]] = {}  # of each kind that was asked for, up to the newest step

    @abstractmethod
    def _sight(self) -> Sighting: ...

    @abstractmethod
    def _locked(self) -> AbstractContextManager[Sighting]:
        """A transaction that keeps other writers out, and what it finds."""

    @abstractmethod
    def _fetch_range(self, first: int, last: int) -> list[Step]: ...

    @abstractmethod
    def _fetch_chain(self, head: int) -> list[Step]:
        """The first `LINKS` rows of a chain, and the row before each, in any order."""

    @abstractmethod
    def _fetch_snapshots(self, steps: Sequence[int]) -> dict[int, bytes]: ...

    @abstractmethod
    def _fetch_numbers(self, kind: SideKind) -> list[int]: ...

    @abstractmethod
    def _fetch_requested(self, request: str) -> int | None: ...

    @abstractmethod
    def _fetch_seed(self, commitment: str) -> bytes | None: ...

    @abstractmethod
    def _insert(self, steps: Sequence[Step]) -> None: ...

    def length(self) -> int:
        return (self._draft or self._accept(self._sight())).number

    def _accept(self, sighting: Sighting) -> Tip:
        if sighting.tip != self.tip:
            if sighting.known_hash != self.tip.hash:  # a backup, or a copy played otherwise, is in its place
                raise log_error("moved", path=self._shown_as)
            self.tip, self._numbers = sighting.tip, {}
        return self.tip

    def step(self, number: int) -> Step:
        if recent := self._recent.get(number):
            return recent
        rows = _by_number(self._fetch_range(number - 1, number)) if 0 < number < 2**31 else {}
        if number not in rows and number not in range(1, (newest := self.length()) + 1):
            raise log_error("no-such-step", step=number, newest=newest)
        return self._remember(self._checked(rows, number))

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        if until is None or until > self.tip.number:
            newest = self.length()
            until = newest if until is None else min(until, newest)
        return self._pages(max(after, 0), until)

    def _pages(self, after: int, until: int) -> Iterator[Step]:
        for start in range(after, until, PAGE):
            end = min(start + PAGE, until)
            rows = _by_number(self._fetch_range(start, end))
            yield from (self._checked(rows, number) for number in range(start + 1, end + 1))

    def chain(self, head: int) -> Iterator[Step]:
        return (self._checked(rows, number) for rows, links in self._stretches(head) for number in links)

    def chain_with_snapshots(self, head: int) -> Iterator[tuple[Step, bytes | None]]:
        for rows, links in self._stretches(head):
            snapshots = self._fetch_snapshots(links)
            yield from ((self._checked(rows, number), snapshots.get(number)) for number in links)

    def _stretches(self, head: int) -> Iterator[tuple[dict[int, Step], list[int]]]:
        """Each batch of a chain's rows, with its links. They are checked only as far as they are needed."""
        while head:
            rows = _by_number(self._fetch_chain(head)) if 0 < head < 2**31 else {}
            if head not in rows:
                self.step(head)  # which says why
            links: list[int] = []
            while len(links) < LINKS and (row := rows.get(head)):
                links.append(head)
                head = row.parent if row.parent is not None and row.parent < head else 0
            if not links:
                raise log_error("damaged-step", step=head)
            yield rows, links

    def _checked(self, rows: dict[int, Step], number: int) -> Step:
        if number not in rows:
            raise log_error("damaged-step", step=number)
        if self._verify:
            require_sound(rows[number], rows.get(number - 1))
        return rows[number]

    def _remember(self, step: Step) -> Step:
        if len(self._recent) >= _RECENT:
            self._recent = {}
        self._recent[step.number] = step
        return step

    def numbers_of(self, kind: SideKind) -> list[int]:
        if not self._draft:  # others may have written since
            return self._fetch_numbers(kind)
        if kind not in self._numbers:
            self._numbers[kind] = self._fetch_numbers(kind)
        return list(self._numbers[kind])

    def requested(self, request: str) -> Step | None:
        number = self._fetch_requested(request)
        return self.step(number) if number else None

    def snapshot(self, step: int) -> bytes | None:
        return self._fetch_snapshots([step]).get(step)

    def seed(self, commitment: str) -> bytes | None:
        if commitment not in self._seeds and (seed := self._fetch_seed(commitment)):
            self._seeds[commitment] = seed
        return self._seeds.get(commitment)

    @contextmanager
    def writing(self) -> Iterator[None]:
        try:
            with self._locked() as sighting:
                self._draft = self._accept(sighting)
                yield
            self.tip = self._draft
        except BaseException:
            self._recent, self._seeds, self._numbers = {}, {}, {}
            raise
        finally:
            self._draft = None

    def append(self, steps: Sequence[Step]) -> None:
        if not self._draft:
            with self.writing():
                self.append(steps)
            return
        for expected, step in enumerate(steps, self._draft.number + 1):
            if step.number != expected:
                raise log_error("out-of-order", step=step.number)
        self._insert(steps)
        for step in steps:
            self._draft = Tip(step.number, step.hash)
            self._remember(step)
            if step.kind in self._numbers:
                self._numbers[step.kind].append(step.number)


def _by_number(rows: list[Step]) -> dict[int, Step]:
    return {row.number: row for row in rows}
