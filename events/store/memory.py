"""A log that lasts as long as the program."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal, TypeVar

from ..chain import Step
from ..errors import log_error
from .images import if_intact

Key = TypeVar("Key")
Kept = TypeVar("Kept")


class MemoryLog:
    def __init__(self) -> None:
        self._steps: list[Step] = []
        self._by_kind: dict[str, list[int]] = {"revision": [], "seed": [], "dispute": []}
        self._requests: dict[str, Step] = {}
        self._snapshots: dict[int, bytes] = {}
        self._seeds: dict[str, bytes] = {}
        self._images: dict[str, bytes] = {}
        self._rollback: list[Callable[[], object]] | None = None  # while writing

    def length(self) -> int:
        return len(self._steps)

    def step(self, number: int) -> Step:
        if not 1 <= number <= len(self._steps):
            raise log_error("no-such-step", step=number, newest=len(self._steps))
        return self._steps[number - 1]

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        newest = len(self._steps) if until is None else min(until, len(self._steps))
        return map(self._steps.__getitem__, range(max(after, 0), newest))

    def bodies(self, until: int) -> Iterator[tuple[int, bytes]]:
        return ((step.number, step.body) for step in self.steps(until=until))

    def numbers_of(self, kind: Literal["revision", "seed", "dispute"]) -> list[int]:
        return list(self._by_kind[kind])

    def requested(self, request: str) -> Step | None:
        return self._requests.get(request)

    @contextmanager
    def writing(self) -> Iterator[None]:
        rollback = self._rollback = []
        try:
            yield
        except BaseException:
            for take_back in reversed(rollback):
                take_back()
            raise
        finally:
            self._rollback = None

    def append(self, steps: Sequence[Step]) -> None:
        for step in steps:
            if step.number != len(self._steps) + 1 or step.request in self._requests:
                raise log_error("out-of-order", step=step.number)
            self._steps.append(step)
            self._on_failure(self._steps.pop)
            if (numbers := self._by_kind.get(step.kind)) is not None:
                numbers.append(step.number)
                self._on_failure(numbers.pop)
            if step.request is not None:
                self._put(self._requests, step.request, step)

    def snapshot(self, step: int) -> bytes | None:
        return self._snapshots.get(step)

    def keep_snapshot(self, step: int, snapshot: bytes) -> None:
        self._put(self._snapshots, step, snapshot)

    def seed(self, commitment: str) -> bytes | None:
        return self._seeds.get(commitment)

    def keep_seed(self, commitment: str, seed: bytes) -> None:
        self._put(self._seeds, commitment, seed)

    def image(self, digest: str) -> bytes | None:
        return if_intact(self._images.get(digest), digest)

    def keep_image(self, digest: str, image: bytes) -> None:
        self._put(self._images, digest, image)

    def close(self) -> None:
        """There is nothing to let go of."""

    def _put(self, shelf: dict[Key, Kept], key: Key, value: Kept) -> None:
        self._on_failure(
            partial(shelf.__setitem__, key, shelf[key]) if key in shelf else partial(shelf.pop, key)
        )
        shelf[key] = value

    def _on_failure(self, take_back: Callable[[], object]) -> None:
        if self._rollback is not None:
            self._rollback.append(take_back)
