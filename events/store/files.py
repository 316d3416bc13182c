"""Making, opening and copying fight files."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..chain import link
from ..codec import FORMAT
from ..errors import LogError, log_error
from .connection import Connection
from .sqlite import SqliteLog

APPLICATION_ID = int.from_bytes(b"ASLT")

_SCHEMA = (
    f"PRAGMA application_id = {APPLICATION_ID}",
    f"PRAGMA user_version = {FORMAT}",
    """CREATE TABLE steps (
        step INTEGER PRIMARY KEY, kind TEXT NOT NULL, parent INTEGER, line INTEGER NOT NULL,
        seq INTEGER NOT NULL, request TEXT, events TEXT NOT NULL, hash TEXT NOT NULL)""",
    "CREATE UNIQUE INDEX steps_by_request ON steps (request) WHERE request IS NOT NULL",
    "CREATE INDEX steps_by_kind ON steps (kind, step) WHERE parent IS NULL",
    "CREATE TRIGGER no_update BEFORE UPDATE ON steps BEGIN SELECT RAISE(ABORT, 'the log only grows'); END",
    "CREATE TRIGGER no_delete BEFORE DELETE ON steps BEGIN SELECT RAISE(ABORT, 'the log only grows'); END",
    # INSERT OR REPLACE would slip past the two triggers above.
    """CREATE TRIGGER only_next BEFORE INSERT ON steps
        WHEN NEW.step IS NOT (SELECT coalesce(max(step), 0) + 1 FROM steps)
            OR EXISTS (SELECT 1 FROM steps WHERE request = NEW.request)
        BEGIN SELECT RAISE(ABORT, 'the log only grows'); END""",
    "CREATE TABLE snapshots (step INTEGER PRIMARY KEY, state BLOB NOT NULL)",
    "CREATE TABLE seeds (commitment TEXT PRIMARY KEY, seed BLOB NOT NULL)",
)


def open_log(path: Path) -> SqliteLog:
    """An existing fight, checked as far as that can be done at a cost that does not grow with it."""
    if not path.exists():
        raise log_error("missing", path=path)
    log = SqliteLog(Connection(path, path))
    try:
        _check(log, path)
        _make_durable(log.connection)
    except BaseException:
        log.close()
        raise
    return log


@contextmanager
def new_log(path: Path) -> Iterator[SqliteLog]:
    """An empty log to fill. It appears at `path` only once the block has finished."""
    with _staged(path) as draft, closing(SqliteLog(Connection(draft, path))) as log:
        _make_durable(log.connection)
        with log.writing():
            for statement in _SCHEMA:
                log.connection.run(statement)
        yield log


def back_up(log: SqliteLog, path: Path) -> None:
    """A consistent copy, also while others write."""
    with _staged(path) as draft, closing(Connection(draft, path).raw) as copy, _reading(log.connection):
        try:
            log.connection.raw.backup(copy)
        except sqlite3.Error as error:
            raise log.connection.explain(error) from error


def _make_durable(connection: Connection) -> None:
    # A rollback journal, not WAL: people copy and sync the one file, and WAL keeps rows in a second.
    for setting in ("journal_mode = DELETE", "synchronous = EXTRA", "fullfsync = ON"):
        connection.run(f"PRAGMA {setting}")


@contextmanager
def _reading(connection: Connection) -> Iterator[None]:
    """Holds the file still."""
    connection.run("BEGIN")
    try:
        connection.run("PRAGMA schema_version")
        yield
    finally:
        connection.raw.rollback()


def _check(log: SqliteLog, path: Path) -> None:
    def pragma(name: str) -> int:
        return int(log.connection.run(f"PRAGMA {name}")[0][0])

    with _reading(log.connection):
        if pragma("application_id") != APPLICATION_ID:
            raise log_error("foreign", path=path)
        if (found := pragma("user_version")) > FORMAT:
            raise log_error("newer-format", path=path, found=found, known=FORMAT)
        # SQLite's own checks pass a file that has lost part of its last page.
        if (size := path.stat().st_size) < (expected := pragma("page_count") * pragma("page_size")):
            raise log_error("cut-short", path=path, size=size, expected=expected)
        newest = log.step(log.length() or 1)
        if link(log.step(newest.number - 1).hash if newest.number > 1 else "", newest.body) != newest.hash:
            raise log_error("damaged-step", step=newest.number)


@contextmanager
def _staged(path: Path) -> Iterator[Path]:
    """An empty file beside `path`, which takes that name if the block finishes and the name is free."""
    journal = path.with_name(f"{path.name}-journal")
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.part")
    try:
        if os.path.lexists(path):
            raise log_error("exists", path=path)
        if journal.exists():  # SQLite would roll it back into the new file
            raise log_error("leftover-journal", path=journal)
        draft.touch(exist_ok=False)
        yield draft
        _publish(draft, path)
    except OSError as error:
        raise _file_error(error, path) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, this cannot replace a file that appeared meanwhile
    except OSError:
        if os.path.lexists(path):
            raise log_error("exists", path=path) from None
        draft.rename(path)  # a file system without links
    with suppress(OSError):  # Windows cannot open a folder, and need not
        folder = os.open(path.absolute().parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _file_error(error: OSError, path: Path) -> LogError:
    causes = {errno.ENOSPC: "disk-full", errno.EROFS: "read-only", errno.EACCES: "read-only"}
    return log_error(causes.get(error.errno or 0, "unreachable"), path=path, cause=error.strerror)
