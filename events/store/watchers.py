"""Those who wait for fights to change, and the one thread that looks out for them all."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock, Thread
from typing import TypeAlias

OnChange: TypeAlias = Callable[[], object]


class Watchers:
    def __init__(self, patrol: Callable[[], None] | None = None) -> None:
        """`patrol` is given a thread when someone watches, and runs for as long as `is_needed` says so."""
        self._patrol = patrol
        self._is_patrolled = False
        self._callbacks: dict[str, list[OnChange]] = {}
        self._lock = Lock()

    @contextmanager
    def watching(self, subject: str, on_change: OnChange) -> Iterator[None]:
        with self._lock:
            if self._patrol and not self._is_patrolled:
                Thread(target=self._patrol, name="asalto-watch", daemon=True).start()
                self._is_patrolled = True
            self._callbacks.setdefault(subject, []).append(on_change)
        try:
            yield
        finally:
            with self._lock:
                self._callbacks[subject].remove(on_change)
                if not self._callbacks[subject]:
                    del self._callbacks[subject]

    def is_needed(self) -> bool:
        """Once this is False the patrol must end: the next watcher starts another."""
        with self._lock:
            self._is_patrolled = bool(self._callbacks)
            return self._is_patrolled

    def subjects(self) -> list[str]:
        with self._lock:
            return list(self._callbacks)

    def wake(self, subject: str) -> None:
        with self._lock:
            callbacks = list(self._callbacks.get(subject, ()))
        for on_change in callbacks:
            try:
                on_change()
            except Exception:  # it must cost neither the writer its reply nor the others their call
                import logging  # which is slow to load

                logging.getLogger("asalto").exception("A watcher failed.")

    def wake_all(self) -> None:
        for subject in self.subjects():
            self.wake(subject)
