"""A log in one SQLite file, a row a step."""

import sqlite3
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from msgspec.structs import astuple

from ..chain import Step
from ..errors import LogError, log_error
from .cache_table import PLAYERS_VIEW, SNAPSHOTS, CacheTable
from .connection import Connection, code_of
from .file_watch import FILES
from .images import if_intact
from .log import Belongings, SideKind
from .rows import LINKS, RowLog, Sighting, Tip

# SQLite keeps any value in any column, so a damaged row is cast to the types that a step has.
_SELECT = """
    SELECT step, CAST(kind AS TEXT), CAST(parent AS INTEGER), CAST(coalesce(line, 0) AS INTEGER),
        CAST(coalesce(seq, 0) AS INTEGER), request, CAST(coalesce(events, '') AS BLOB),
        CAST(coalesce(hash, '') AS TEXT)
    FROM steps"""
_SELECT_CHAIN = f"""
    WITH RECURSIVE chain (link) AS (
        VALUES (?) UNION ALL SELECT parent FROM steps JOIN chain ON step = link LIMIT {LINKS})
    {_SELECT} WHERE step IN (SELECT link FROM chain UNION ALL SELECT link - 1 FROM chain)"""
_SELECT_TIP = """
    SELECT step, CAST(coalesce(hash, '') AS TEXT),
        coalesce((SELECT CAST(hash AS TEXT) FROM steps WHERE step = ?), '')
    FROM steps ORDER BY step DESC LIMIT 1"""
# A range of row ids is read in order. A subquery that said so would copy each row once more.
_SELECT_BODIES = "SELECT CAST(group_concat(events) AS BLOB) FROM steps WHERE step > ? AND step <= ?"


class SqliteLog(RowLog):
    """Made by the functions of `files`."""

    def __init__(self, connection: Connection, verify: bool = True) -> None:
        super().__init__(connection.path, verify)
        self.connection = connection
        self._run = connection.run
        self._snapshots = CacheTable[int](connection, SNAPSHOTS)
        self._view_parts = CacheTable[str](connection, PLAYERS_VIEW)

    def _sight(self) -> Sighting:
        self.connection.look_afresh()
        return self._read_tip()

    @contextmanager
    def _locked(self) -> Iterator[Sighting]:
        self.connection.look_afresh()
        with self.connection.writing():
            yield self._read_tip()
        if self.connection.file:
            FILES.wake(self.connection.file)

    def _read_tip(self) -> Sighting:
        rows = self._run(_SELECT_TIP, (self.tip.number,))
        number, newest_hash, known_hash = rows[0] if rows else (0, "", "")
        return Sighting(Tip(number, newest_hash), known_hash)

    def _fetch_range(self, first: int, last: int) -> list[Step]:
        return [Step(*row) for row in self._run(f"{_SELECT} WHERE step BETWEEN ? AND ?", (first, last))]

    def _fetch_chain(self, head: int) -> list[Step]:
        return [Step(*row) for row in self._run(_SELECT_CHAIN, (head,))]

    def _fetch_snapshots(self, steps: Sequence[int]) -> dict[int, bytes]:
        return self._snapshots.get(steps)

    def _fetch_numbers(self, kind: SideKind) -> list[int]:
        rows = self._run("SELECT step FROM steps WHERE parent IS NULL AND kind = ? ORDER BY step", (kind,))
        return [number for (number,) in rows]

    def _fetch_requested(self, request: str) -> int | None:
        rows = self._run("SELECT step FROM steps WHERE request = ?", (request,))
        return rows[0][0] if rows else None

    def _fetch_seed(self, commitment: str) -> bytes | None:
        rows = self._run("SELECT CAST(seed AS BLOB) FROM seeds WHERE commitment = ?", (commitment,))
        return rows[0][0] if rows else None

    def _insert(self, steps: Sequence[Step]) -> None:
        for step in steps:
            try:
                self._run("INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, CAST(? AS TEXT), ?)", astuple(step))
            except LogError as error:
                if code_of(error.__cause__) == sqlite3.SQLITE_CONSTRAINT:
                    raise log_error("out-of-order", step=step.number) from error
                raise

    def bodies(self, after: int, until: int) -> bytes:
        return self._run(_SELECT_BODIES, (after, until))[0][0] or b""

    def is_sound(self) -> bool:
        return self._unless_damaged("PRAGMA integrity_check(steps)") == [("ok",)]

    def keep_snapshot(self, step: int, snapshot: bytes) -> None:
        self._snapshots.put(step, snapshot)

    def view_part(self, key: str) -> bytes | None:
        return self._view_parts.get([key]).get(key)

    def keep_view_parts(self, parts: Mapping[str, bytes]) -> None:
        for key, part in parts.items():
            self._view_parts.put(key, part)

    def keep_seed(self, commitment: str, seed: bytes) -> None:
        self._run("INSERT OR REPLACE INTO seeds VALUES (?, ?)", (commitment, seed))

    def image(self, digest: str) -> bytes | None:
        rows = self._unless_damaged("SELECT CAST(image AS BLOB) FROM images WHERE digest = ?", digest)
        return if_intact(rows[0][0], digest) if rows else None

    def keep_image(self, digest: str, image: bytes) -> None:
        self._run("CREATE TABLE IF NOT EXISTS images (digest TEXT PRIMARY KEY, image BLOB NOT NULL)")
        self._run("INSERT OR REPLACE INTO images VALUES (?, ?)", (digest, image))

    def belongings(self) -> Belongings:
        return Belongings(
            self._snapshots.keys(),
            [commitment for (commitment,) in self._run("SELECT commitment FROM seeds")],
            [digest for (digest,) in self._unless_damaged("SELECT digest FROM images")],
            self._view_parts.keys(),
        )

    def keys(self) -> bytes | None:
        self.length()  # another file's keys must not open this fight
        rows = self._unless_damaged("SELECT CAST(keys AS BLOB) FROM keys")
        return rows[0][0] if rows else None

    def keep_keys(self, keys: bytes) -> None:
        self._run("CREATE TABLE IF NOT EXISTS keys (id INTEGER PRIMARY KEY, keys BLOB NOT NULL)")
        self._run("INSERT OR REPLACE INTO keys VALUES (1, ?)", (keys,))

    def close(self) -> None:
        self.connection.raw.close()

    def _unless_damaged(self, sql: str, *parameters: object) -> list[Any]:
        try:
            return self._run(sql, parameters)
        except LogError as error:
            if error.code != "damaged":  # which is also what a file without the table says
                raise
            return []
