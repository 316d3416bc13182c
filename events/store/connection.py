"""A SQLite connection that waits its turn fairly, and whose failures name their cause."""

import os
import sqlite3
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..errors import LogError, log_error

PATIENCE_SECONDS = 10


class Connection:
    def __init__(self, file: Path, shown_as: Path) -> None:
        self.path = shown_as
        try:
            # Read-write even to read, where that is allowed: a crash leaves a journal to roll back.
            # SQLite's own busy handler starves writers, so `run` does the waiting.
            self.raw = sqlite3.connect(
                f"{file.absolute().as_uri()}?mode=rw",
                uri=True,
                timeout=0,
                isolation_level=None,
                check_same_thread=False,
            )
        except sqlite3.Error as error:
            raise self.explain(error) from error

    def run(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """All the rows at once: an open cursor would keep writers out."""
        deadline = None
        while True:
            try:
                return self.raw.execute(sql, parameters).fetchall()
            except (sqlite3.Error, UnicodeDecodeError) as error:
                deadline = deadline or time.monotonic() + PATIENCE_SECONDS
                if _code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise self.explain(error) from error
            time.sleep(0.0005 + 0.0025 * os.urandom(1)[0] / 255)

    def explain(self, error: Exception) -> LogError:
        if isinstance(error, sqlite3.ProgrammingError):
            return log_error("closed")
        cause = {
            sqlite3.SQLITE_BUSY: "locked",
            sqlite3.SQLITE_READONLY: "read-only",
            sqlite3.SQLITE_FULL: "disk-full",
            sqlite3.SQLITE_NOTADB: "foreign",
            sqlite3.SQLITE_CANTOPEN: "unreachable",
            sqlite3.SQLITE_IOERR: "unreachable",
            sqlite3.SQLITE_PERM: "unreachable",
        }.get(_code_of(error), "damaged")
        return log_error(cause, path=self.path, cause=error, seconds=PATIENCE_SECONDS)


def _code_of(error: Exception) -> int:
    extended: int = getattr(error, "sqlite_errorcode", 0)
    return extended & 0xFF
