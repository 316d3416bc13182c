"""A log in one SQLite file, a row a step."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Literal

from msgspec.structs import astuple

from ..chain import Step, link
from ..errors import LogError, log_error
from .connection import Connection, code_of
from .images import if_intact
from .snapshot_cache import SnapshotCache

_PAGE = 256
# SQLite keeps any value in any column, so a damaged row is cast to the types that a step has.
_SELECT = """
    SELECT step, CAST(kind AS TEXT), CAST(parent AS INTEGER), CAST(coalesce(line, 0) AS INTEGER),
        CAST(coalesce(seq, 0) AS INTEGER), request, CAST(coalesce(events, '') AS BLOB),
        CAST(coalesce(hash, '') AS TEXT),
        coalesce((SELECT CAST(hash AS TEXT) FROM steps AS previous WHERE previous.step = steps.step - 1), '')
    FROM steps"""
_SELECT_BODIES = """
    SELECT step, CAST(coalesce(events, '') AS BLOB) FROM steps WHERE step > ? AND step <= ? ORDER BY step"""


class SqliteLog:
    """Made by the functions of `files`."""

    def __init__(self, connection: Connection, verify: bool = True) -> None:
        self.connection = connection
        self._run = connection.run
        self._verify = verify
        self._snapshots = SnapshotCache(connection)

    def length(self) -> int:
        return self._run("SELECT max(step) FROM steps")[0][0] or 0

    def step(self, number: int) -> Step:
        if 0 < number < 2**63 and (rows := self._run(f"{_SELECT} WHERE step = ?", (number,))):
            return self._read(rows[0])
        newest = self.length()
        raise log_error(
            "damaged-step" if 0 < number <= newest else "no-such-step", step=number, newest=newest
        )

    def steps(self, after: int = 0, until: int | None = None) -> Iterator[Step]:
        newest = self.length()
        return self._pages(max(after, 0), newest if until is None else min(until, newest))

    def _pages(self, after: int, until: int) -> Iterator[Step]:
        for start in range(after, until, _PAGE):
            numbers = range(start + 1, min(start + _PAGE, until) + 1)
            rows = self._run(f"{_SELECT} WHERE step > ? AND step <= ? ORDER BY step", (start, numbers[-1]))
            is_whole = [row[0] for row in rows] == list(numbers)
            yield from map(self._read, rows) if is_whole else map(self.step, numbers)  # raises at the gap

    def _read(self, row: Sequence[Any]) -> Step:
        step, previous_hash = Step(*row[:-1]), row[-1]
        if self._verify and link(previous_hash, step.body) != step.hash:
            raise log_error("damaged-step", step=step.number)
        return step

    def bodies(self, until: int) -> Iterator[tuple[int, bytes]]:
        for start in range(0, until, _PAGE):
            end = min(start + _PAGE, until)
            rows = self._run(_SELECT_BODIES, (start, end))
            if len(rows) < end - start:
                rows = [(step.number, step.body) for step in self.steps(start, end)]  # raises at the gap
            yield from rows

    def numbers_of(self, kind: Literal["revision", "seed", "dispute"]) -> list[int]:
        rows = self._run("SELECT step FROM steps WHERE parent IS NULL AND kind = ? ORDER BY step", (kind,))
        return [number for (number,) in rows]

    def requested(self, request: str) -> Step | None:
        rows = self._run(f"{_SELECT} WHERE request = ?", (request,))
        return self._read(rows[0]) if rows else None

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
            try:
                self._run("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, CAST(? AS TEXT), ?)", astuple(step))
            except LogError as error:
                if code_of(error.__cause__) == sqlite3.SQLITE_CONSTRAINT:
                    raise log_error("out-of-order", step=step.number) from error
                raise

    def snapshot(self, step: int) -> bytes | None:
        return self._snapshots.get(step)

    def keep_snapshot(self, step: int, snapshot: bytes) -> None:
        self._snapshots.put(step, snapshot)

    def seed(self, commitment: str) -> bytes | None:
        rows = self._run("SELECT CAST(seed AS BLOB) FROM seeds WHERE commitment = ?", (commitment,))
        return rows[0][0] if rows else None

    def keep_seed(self, commitment: str, seed: bytes) -> None:
        self._run("INSERT OR REPLACE INTO seeds VALUES (?, ?)", (commitment, seed))

    def image(self, digest: str) -> bytes | None:
        try:
            rows = self._run("SELECT CAST(image AS BLOB) FROM images WHERE digest = ?", (digest,))
        except LogError as error:
            if error.code != "damaged":  # which is also what a file without the table says
                raise
            return None
        return if_intact(rows[0][0], digest) if rows else None

    def keep_image(self, digest: str, image: bytes) -> None:
        self._run("CREATE TABLE IF NOT EXISTS images (digest TEXT PRIMARY KEY, image BLOB NOT NULL)")
        self._run("INSERT OR REPLACE INTO images VALUES (?, ?)", (digest, image))

    def close(self) -> None:
        self.connection.raw.close()
