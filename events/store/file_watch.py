"""Watching files. A write by this process is announced; one thread notices the others by `stat`."""

import os
import time
from typing import TypeAlias

from .watchers import Watchers

_LEAST_PAUSE_SECONDS = 0.05
_PAUSE_PER_WORK = 30  # however many files there are, looking at them takes a thirtieth of a core
_CLOCK_TICKS = (0.02, 2.0)  # of most file systems' clocks, and of the coarsest

Signature: TypeAlias = tuple[int, ...]


def signature(file: str | os.PathLike[str]) -> Signature:
    """It changes when the file does.

    A second write within one tick of the file's clock may leave no trace, so it also changes as a tick ends.
    """
    try:
        found = os.stat(file)  # noqa: PTH116
    except (OSError, ValueError):
        return ()
    age = time.time() - found.st_mtime
    return found.st_ino, found.st_size, found.st_mtime_ns, sum(age > tick for tick in _CLOCK_TICKS)


def _patrol() -> None:
    seen: dict[str, Signature] = {}
    while FILES.is_needed():
        started = time.thread_time()
        before, seen = seen, {file: signature(file) for file in FILES.subjects()}
        work = time.thread_time() - started
        for file, now in seen.items():
            if before.get(file) != now:  # also at first sight: it may have changed since it was asked for
                FILES.wake(file)
        time.sleep(max(_LEAST_PAUSE_SECONDS, work * _PAUSE_PER_WORK))


FILES = Watchers(_patrol)
"""By absolute path."""
