"""What every log can do, and what follows from that."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager
from itertools import groupby
from typing import ClassVar, Literal, NamedTuple, Protocol, TypeAlias

from ..chain import Step
from ..vocabulary.base import Event

SideKind: TypeAlias = Literal["revision", "seed", "dispute"]
"""The kinds of step that nothing builds on."""

PATIENCE_SECONDS = 10
"""How long another writer is waited for."""


class Belongings(NamedTuple):
    """What a log has beside its steps, by the keys that fetch it."""

    snapshots: list[int]
    seeds: list[str]
    images: list[str]
    view_parts: list[str]


class Log(Protocol):
    """An append-only run of steps, with caches, unrevealed seeds, images and keys beside it.

    One thread uses it at a time. Another opens the fight again.
    """

    outlives_program: ClassVar[bool]

    def length(self) -> int:
        """The number of the newest step, or 0. Raises LogError if another log has taken this one's place."""

    def step(self, number: int) -> Step:
        """Raises LogError if there is no such step."""

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        """In order, up to `until` or the newest step at the time of the call. Never blocks a writer."""

    def bodies(self, after: int, until: int) -> bytes:
        """The JSON of these steps with commas between, unchecked: the least that a fold needs."""

    def chain(self, head: int) -> Iterator[Step]:
        """From `head` back, by each step's parent, for as long as that is an earlier step."""

    def chain_with_snapshots(self, head: int) -> Iterator[tuple[Step, bytes | None]]: ...

    def numbers_of(self, kind: SideKind) -> list[int]:
        """The steps of that kind, in order."""

    def requested(self, request: str) -> Step | None:
        """The step that was recorded under a request id."""

    def is_sound(self) -> bool:
        """Whether what holds the steps is in order: no row astray, and no index at odds with the rows."""

    def writing(self) -> AbstractContextManager[None]:
        """Keeps other writers out. What is written inside is kept whole, or not at all if it raises."""

    def append(self, steps: Sequence[Step]) -> None:
        """Raises LogError unless they are the next steps."""

    def snapshot(self, step: int) -> bytes | None: ...

    def keep_snapshot(self, step: int, snapshot: bytes) -> None: ...

    def view_part(self, key: str) -> bytes | None:
        """Of the cache of the players' view, which judges for itself whether it is sound."""

    def keep_view_parts(self, parts: Mapping[str, bytes]) -> None:
        """Inside `writing`."""

    def seed(self, commitment: str) -> bytes | None: ...

    def keep_seed(self, commitment: str, seed: bytes) -> None: ...

    def image(self, digest: str) -> bytes | None:
        """The WebP image with that SHA-256, in hex. One that is lost or damaged is None."""

    def keep_image(self, digest: str, image: bytes) -> None: ...

    def belongings(self) -> Belongings: ...

    def keys(self) -> bytes | None:
        """As the module `keys` encodes them."""

    def keep_keys(self, keys: bytes) -> None: ...

    def close(self) -> None: ...


def steps_after_seq(log: Log, seq: int) -> Iterator[Step]:
    """The steps that hold an event later than `seq`. The first may hold earlier ones too."""
    numbers = range(1, log.length() + 1)
    earlier = bisect_right(numbers, seq, key=lambda number: log.step(number).seq) if seq > 0 else 0
    return log.steps(after=earlier)


def events_after(log: Log, seq: int) -> Iterator[Event]:
    return (event for step in steps_after_seq(log, seq) for event in step.events() if event.seq > seq)


def in_lines(steps: Iterable[Step]) -> Iterator[list[Step]]:
    """Consecutive steps, grouped by the line that wrote them."""
    return (list(line) for _, line in groupby(steps, key=lambda step: step.line))


def line_of(log: Log, step: Step) -> list[Step]:
    """All the steps that were written together with this one."""
    line = []
    for number in range(step.line, log.length() + 1):
        if (member := log.step(number)).line != step.line:
            break
        line.append(member)
    return line
