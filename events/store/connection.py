"""A SQLite connection that waits its turn fairly, and whose failures name their cause."""

import os
import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote

from ..causes import Untranslated, system_cause
from ..errors import LogError, log_error
from .log import PATIENCE_SECONDS

_CAUSES = {
    sqlite3.SQLITE_BUSY: "locked",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_READONLY_DBMOVED: "moved",
    sqlite3.SQLITE_READONLY_ROLLBACK: "needs-recovery",
    sqlite3.SQLITE_FULL: "disk-full",
    sqlite3.SQLITE_NOTADB: "foreign",
    sqlite3.SQLITE_CANTOPEN: "unreachable",
    sqlite3.SQLITE_PERM: "unreachable",
    sqlite3.SQLITE_IOERR: "unreachable",
    sqlite3.SQLITE_IOERR_WRITE: "write-failed",  # also a quota or a limit on file sizes
    sqlite3.SQLITE_IOERR_DIR_FSYNC: "unconfirmed",  # the journal has gone by then, so the line is in
}


class Connection:
    def __init__(self, file: Path | None, shown_as: Path) -> None:
        """Without a file, SQLite makes a nameless one once its cache overflows, and deletes it after."""
        self.path, self.file = shown_as, str(file.absolute()) if file else None
        self._identity = self._identify()
        try:
            # Read-write even to read, where that is allowed: a crash leaves a journal to roll back.
            # SQLite's own busy handler starves writers, so `run` does the waiting.
            self.raw = sqlite3.connect(
                f"{_uri_of(file)}?mode=rw" if file else "",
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
                if code_of(error) != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise self.explain(error) from error
            time.sleep(0.0005 + 0.0025 * os.urandom(1)[0] / 255)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Holds the file still. Writers wait meanwhile."""
        self.run("BEGIN")
        try:
            self.run("PRAGMA schema_version")
            yield
        finally:
            self.raw.rollback()

    @contextmanager
    def writing(self) -> Iterator[None]:
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        except BaseException:
            if self.raw.in_transaction:
                self.run("ROLLBACK")
            raise

    def look_afresh(self) -> None:
        """So that the next statement reads the file that is at the path now, or fails."""
        if self.file:
            # SQLite trusts its cache while the file's count of commits is the same, as a copy's may be.
            self.run("PRAGMA shrink_memory")
            if self._identify() != self._identity:
                raise log_error("moved", path=self.path)

    def _identify(self) -> tuple[int, int] | None:
        try:
            found = os.stat(self.file) if self.file else None  # noqa: PTH116
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise log_error("unreachable", path=self.path, cause=system_cause(error)) from error
        return (found.st_dev, found.st_ino) if found else None

    def pragma(self, name: str) -> int:
        return int(self.run(f"PRAGMA {name}")[0][0])

    def explain(self, error: Exception) -> LogError:
        if isinstance(error, sqlite3.ProgrammingError):
            return log_error("closed")
        cause = _CAUSES.get(getattr(error, "sqlite_errorcode", 0)) or _CAUSES.get(code_of(error), "damaged")
        said = Untranslated(error, getattr(error, "sqlite_errorname", type(error).__name__))
        return log_error(cause, path=self.path, cause=said, seconds=PATIENCE_SECONDS)


def _uri_of(file: Path) -> str:
    """Not `as_uri`, which makes a network share's server the URI's authority: SQLite refuses any."""
    return f"file:{quote(os.fsencode(file.absolute()), safe='')}"


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code."""
    extended: int = getattr(error, "sqlite_errorcode", 0)
    return extended & 0xFF
