"""Fights that last as long as the program."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from datetime import UTC, datetime
from functools import partial
from threading import Lock, RLock
from typing import ClassVar, Protocol, TypeVar

from ..chain import Step
from ..errors import log_error
from .images import if_intact
from .keys import new_key
from .log import Belongings, Log, SideKind
from .names import valid_name
from .store import Summary, game_in
from .watchers import OnChange, Watchers

Key = TypeVar("Key")
Kept = TypeVar("Kept")


class _Steps(Protocol):
    """As much of a list as a log needs."""

    def __len__(self) -> int: ...

    def __getitem__(self, index: int, /) -> Step: ...

    def append(self, step: Step, /) -> None: ...

    def pop(self) -> Step: ...


class MemoryLog:
    """All who open the fight share it, so what might show half a line waits for the writer."""

    outlives_program: ClassVar[bool] = False

    def __init__(self, on_commit: OnChange = lambda: None) -> None:
        self._on_commit = on_commit
        self._lock = RLock()
        self._steps: _Steps = []
        self._by_kind: dict[str, list[int]] = {"revision": [], "seed": [], "dispute": []}
        self._requests: dict[str, Step] = {}
        self._snapshots: dict[int, bytes] = {}
        self._view_parts: dict[str, bytes] = {}
        self._seeds: dict[str, bytes] = {}
        self._images: dict[str, bytes] = {}
        self._keys: bytes | None = None
        self._rollback: list[Callable[[], object]] | None = None  # while writing

    def length(self) -> int:
        with self._lock:
            return len(self._steps)

    def step(self, number: int) -> Step:
        if not 1 <= number <= len(self._steps):
            raise log_error("no-such-step", step=number, newest=len(self._steps))
        return self._steps[number - 1]

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        newest = self.length() if until is None else min(until, self.length())
        return map(self._steps.__getitem__, range(max(after, 0), newest))

    def bodies(self, after: int, until: int) -> bytes:
        return b",".join(step.body for step in self.steps(after, until))

    def chain(self, head: int) -> Iterator[Step]:
        while head:
            yield (step := self.step(head))
            head = step.parent if step.parent is not None and step.parent < head else 0

    def chain_with_snapshots(self, head: int) -> Iterator[tuple[Step, bytes | None]]:
        return ((step, self.snapshot(step.number)) for step in self.chain(head))

    def numbers_of(self, kind: SideKind) -> list[int]:
        with self._lock:
            return list(self._by_kind[kind])

    def requested(self, request: str) -> Step | None:
        with self._lock:
            return self._requests.get(request)

    def is_sound(self) -> bool:
        return True

    @contextmanager
    def writing(self) -> Iterator[None]:
        with self._lock:
            rollback = self._rollback = []
            try:
                yield
            except BaseException:
                for take_back in reversed(rollback):
                    take_back()
                raise
            finally:
                self._rollback = None
        self._on_commit()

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

    def view_part(self, key: str) -> bytes | None:
        return self._view_parts.get(key)

    def keep_view_parts(self, parts: Mapping[str, bytes]) -> None:
        for key, part in parts.items():
            self._put(self._view_parts, key, part)

    def seed(self, commitment: str) -> bytes | None:
        return self._seeds.get(commitment)

    def keep_seed(self, commitment: str, seed: bytes) -> None:
        self._put(self._seeds, commitment, seed)

    def image(self, digest: str) -> bytes | None:
        return if_intact(self._images.get(digest), digest)

    def keep_image(self, digest: str, image: bytes) -> None:
        self._put(self._images, digest, image)

    def belongings(self) -> Belongings:
        with self._lock:
            return Belongings(
                list(self._snapshots), list(self._seeds), list(self._images), list(self._view_parts)
            )

    def keys(self) -> bytes | None:
        with self._lock:
            return self._keys

    def keep_keys(self, keys: bytes) -> None:
        self._on_failure(partial(setattr, self, "_keys", self._keys))
        self._keys = keys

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


class MemoryStore:
    def __init__(self) -> None:
        self._logs: dict[str, MemoryLog] = {}
        self._watchers = Watchers()
        self._host_key = new_key()
        self._lock = Lock()

    def file_of(self, name: str) -> None:
        return None

    def describe(self, name: str) -> str:
        return valid_name(name)

    @contextmanager
    def create(self, name: str) -> Iterator[Log]:
        name = valid_name(name)
        self._require_free(name)
        yield (log := MemoryLog(partial(self._watchers.wake, name)))
        with self._lock:
            self._require_free(name)
            self._logs[name] = log
        self._watchers.wake(name)

    def _require_free(self, name: str) -> None:
        if name in self._logs:
            raise log_error("exists", path=name)

    def open(self, name: str, verify: bool = True) -> Log:
        if not self.has(name):
            raise log_error("missing", path=name)
        return self._logs[valid_name(name)]

    def has(self, name: str) -> bool:
        return valid_name(name) in self._logs

    def list(self) -> list[Summary]:
        return [_summary(name, self._logs[name]) for name in sorted(self._logs)]

    def watch(self, name: str, on_change: OnChange) -> AbstractContextManager[None]:
        return self._watchers.watching(valid_name(name), on_change)

    def host_key(self, renew: bool = False) -> str:
        if renew:
            self._host_key = new_key()
            self._watchers.wake_all()
        return self._host_key


def _summary(name: str, log: Log) -> Summary:
    newest = log.step(log.length())
    written = datetime.fromisoformat(newest.events()[0].time).astimezone(UTC)
    return Summary(name, game_in(log.step(1)), newest.number, written)
