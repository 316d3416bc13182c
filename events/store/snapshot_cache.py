"""A fight file's table of snapshots. It is only a cache, so no harm to it may stop the fight."""

import os
import sqlite3
from collections.abc import Sequence
from typing import Any

from ..errors import LogError, log_error
from .connection import Connection, code_of

SNAPSHOTS_TABLE = "CREATE TABLE snapshots (step INTEGER PRIMARY KEY, state BLOB NOT NULL)"


class SnapshotCache:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._is_broken = False

    def get(self, steps: Sequence[int]) -> dict[int, bytes]:
        marks = ", ".join("?" * len(steps))
        return dict(
            self._attempt(f"SELECT step, CAST(state AS BLOB) FROM snapshots WHERE step IN ({marks})", steps)
        )

    def steps(self) -> list[int]:
        return [step for (step,) in self._attempt("SELECT step FROM snapshots", ())]

    def put(self, step: int, snapshot: bytes) -> None:
        if self._is_broken:
            self._replace_table()
        self._attempt("INSERT OR REPLACE INTO snapshots VALUES (?, ?)", (step, snapshot))

    def _attempt(self, sql: str, parameters: Sequence[object]) -> list[Any]:
        if self._is_broken:
            return []
        try:
            return self._connection.run(sql, parameters)
        except LogError as error:
            if error.code != "damaged":
                raise
            self._is_broken = True
            # SQLite commits no transaction that has met a corrupt page.
            if code_of(error.__cause__) == sqlite3.SQLITE_CORRUPT and self._connection.raw.in_transaction:
                raise log_error("damaged-cache", path=self._connection.path) from error
            return []

    def _replace_table(self) -> None:
        run = self._connection.run
        if run("SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = 'snapshots'"):
            # Dropping it would free whichever pages its damaged pointers name, perhaps the log's own.
            run(f"ALTER TABLE snapshots RENAME TO damaged_{os.urandom(4).hex()}")
        run(SNAPSHOTS_TABLE)
        self._is_broken = False
