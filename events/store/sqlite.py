"""A log in one SQLite file, a row a step."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import starmap
from typing import Literal

from msgspec.structs import astuple

from ..chain import Step
from ..errors import log_error
from .connection import Connection

_PAGE = 256
_SELECT = "SELECT step, kind, parent, line, seq, request, CAST(events AS BLOB), hash FROM steps"


class SqliteLog:
    """Made by `files.open_log` and `files.new_log`."""

    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self._run = connection.run

    def length(self) -> int:
        return self._run("SELECT max(step) FROM steps")[0][0] or 0

    def step(self, number: int) -> Step:
        if 0 < number < 2**63 and (rows := self._run(f"{_SELECT} WHERE step = ?", (number,))):
            return Step(*rows[0])
        newest = self.length()
        raise log_error(
            "damaged-step" if 0 < number <= newest else "no-such-step", step=number, newest=newest
        )

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        newest = self.length()
        return self._pages(max(after, 0), newest if until is None else min(until, newest))

    def _pages(self, after: int, until: int) -> Iterator[Step]:
        for start in range(after, until, _PAGE):
            end = min(start + _PAGE, until)
            rows = self._run(f"{_SELECT} WHERE step > ? AND step <= ? ORDER BY step", (start, end))
            if len(rows) < end - start:
                yield from map(self.step, range(start + 1, end + 1))  # raises at the missing one
            yield from starmap(Step, rows)

    def numbers_of(self, kind: Literal["revision", "seed"]) -> list[int]:
        rows = self._run("SELECT step FROM steps WHERE parent IS NULL AND kind = ? ORDER BY step", (kind,))
        return [number for (number,) in rows]

    def requested(self, request: str) -> Step | None:
        rows = self._run(f"{_SELECT} WHERE request = ?", (request,))
        return Step(*rows[0]) if rows else None

    @contextmanager
    def writing(self) -> Iterator[None]:
        self._run("BEGIN IMMEDIATE")
        try:
            yield
            self._run("COMMIT")
        except BaseException:
            if self.connection.raw.in_transaction:
                self._run("ROLLBACK")
            raise

    def append(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._run("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, CAST(? AS TEXT), ?)", astuple(step))

    def snapshot(self, step: int) -> bytes | None:
        rows = self._run("SELECT CAST(state AS BLOB) FROM snapshots WHERE step = ?", (step,))
        return bytes(rows[0][0]) if rows else None

    def keep_snapshot(self, step: int, snapshot: bytes) -> None:
        self._run("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", (step, snapshot))

    def seed(self, commitment: str) -> bytes | None:
        rows = self._run("SELECT CAST(seed AS BLOB) FROM seeds WHERE commitment = ?", (commitment,))
        return bytes(rows[0][0]) if rows else None

    def keep_seed(self, commitment: str, seed: bytes) -> None:
        self._run("INSERT OR REPLACE INTO seeds VALUES (?, ?)", (commitment, seed))

    def close(self) -> None:
        self.connection.raw.close()
