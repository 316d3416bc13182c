"""A table of a fight file that is only a cache, so that no harm to it may stop the fight."""

import os
import sqlite3
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, TypeVar

from ..errors import LogError, log_error
from .connection import Connection, code_of

Key = TypeVar("Key", int, str)


class Layout(NamedTuple):
    table: str
    key: str
    key_type: str
    value: str

    @property
    def creation(self) -> str:
        columns = f"{self.key} {self.key_type} PRIMARY KEY, {self.value} BLOB NOT NULL"
        return f"CREATE TABLE IF NOT EXISTS {self.table} ({columns})"


SNAPSHOTS = Layout("snapshots", "step", "INTEGER", "state")
PLAYERS_VIEW = Layout("players_view", "part", "TEXT", "content")


class CacheTable(Generic[Key]):
    """It is made when something is first put in it."""

    def __init__(self, connection: Connection, layout: Layout) -> None:
        self._connection, self._layout = connection, layout
        self._is_broken = False

    def get(self, keys: Sequence[Key]) -> dict[Key, bytes]:
        (table, key, _, value), marks = self._layout, ", ".join("?" * len(keys))
        sql = f"SELECT {key}, CAST({value} AS BLOB) FROM {table} WHERE {key} IN ({marks})"
        return dict(self._attempt(sql, keys))

    def keys(self) -> list[Key]:
        _, key, key_type, _ = self._layout
        sql = f"SELECT {key} FROM {self._layout.table} WHERE typeof({key}) = lower(?)"
        return [found for (found,) in self._attempt(sql, (key_type,))]

    def put(self, key: Key, value: bytes) -> None:
        table, run = self._layout.table, self._connection.run
        if self._is_broken and self._exists():
            # Dropping it would free whichever pages its damaged pointers name, perhaps the log's own.
            run(f"ALTER TABLE {table} RENAME TO damaged_{os.urandom(4).hex()}")
        self._is_broken = False
        run(self._layout.creation)
        self._attempt(f"INSERT OR REPLACE INTO {table} VALUES (?, ?)", (key, value))

    def _attempt(self, sql: str, parameters: Sequence[object]) -> list[Any]:
        if self._is_broken:
            return []
        try:
            return self._connection.run(sql, parameters)
        except LogError as error:
            if error.code != "damaged":
                raise
            self._is_broken = "no such table" not in str(error.__cause__)  # another writer may yet make it
            # SQLite commits no transaction that has met a corrupt page.
            if code_of(error.__cause__) == sqlite3.SQLITE_CORRUPT and self._connection.raw.in_transaction:
                raise log_error("damaged-cache", path=self._connection.path) from error
            return []

    def _exists(self) -> bool:
        sql = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"
        return bool(self._connection.run(sql, (self._layout.table,)))
