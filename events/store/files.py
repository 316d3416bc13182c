"""Making and opening fight files."""

import errno
import os
import sqlite3
import stat
import weakref
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from ..causes import system_cause
from ..codec import FORMAT
from ..errors import LogError, log_error
from .cache_table import SNAPSHOTS
from .connection import Connection, code_of
from .sqlite import SqliteLog

APPLICATION_ID = int.from_bytes(b"ASLT")
FIGHT_START = b"SQLite format 3\0"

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
    SNAPSHOTS.creation,
    "CREATE TABLE seeds (commitment TEXT PRIMARY KEY, seed BLOB NOT NULL)",
)


def open_log(path: Path, verify: bool = True) -> SqliteLog:
    """An existing fight, checked as far as that can be done at a cost that does not grow with it.

    Each step's hash is checked as the step is read, unless `verify` is off: an audit reports on that itself.
    """
    log = SqliteLog(connect(path), verify)
    try:
        _require_whole(log, verify)
        _make_durable(log.connection)
    except BaseException:
        log.close()
        raise
    return log


def connect(path: Path) -> Connection:
    """To a file that is there, can be read and is not empty."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise log_error("missing", path=path) from None
    except OSError as error:
        raise log_error("unreachable", path=path, cause=system_cause(error)) from error
    if not stat.S_ISREG(found.st_mode):
        raise log_error("folder" if stat.S_ISDIR(found.st_mode) else "foreign", path=path)
    if not os.access(path, os.R_OK):
        raise log_error("forbidden", path=path)
    if not found.st_size:
        raise log_error("empty", path=path)
    return Connection(path, path)


def require_our_format(connection: Connection) -> None:
    if connection.pragma("application_id") != APPLICATION_ID:
        raise log_error("foreign", path=connection.path)
    if (found := connection.pragma("user_version")) > FORMAT:
        raise log_error("newer-format", path=connection.path, found=found, known=FORMAT)


def overlook_missing_pages(connection: Connection) -> None:
    """SQLite refuses a file with fewer pages than its header counts, unless the schema is writable."""
    connection.run("PRAGMA writable_schema = ON")


@contextmanager
def new_log(path: Path) -> Iterator[SqliteLog]:
    """An empty log to fill. It appears at `path` only once the block has finished."""
    with staged(path) as draft, closing(SqliteLog(Connection(draft, path))) as log:
        _make_durable(log.connection)
        _lay_out(log)
        yield log


def scratch_log() -> SqliteLog:
    """An empty log that may outgrow memory, and is gone once nothing refers to it."""
    log = SqliteLog(Connection(None, Path("$TMPDIR")), verify=False)
    weakref.finalize(log, log.connection.raw.close)
    log.connection.run("PRAGMA journal_mode = MEMORY")
    _lay_out(log)
    return log


def _lay_out(log: SqliteLog) -> None:
    with log.connection.writing():
        for statement in _SCHEMA:
            log.connection.run(statement)


def _make_durable(connection: Connection) -> None:
    # A rollback journal, not WAL: people copy and sync the one file, and WAL keeps rows in a second.
    for setting in ("journal_mode = DELETE", "synchronous = EXTRA", "fullfsync = ON"):
        connection.run(f"PRAGMA {setting}")


def _require_whole(log: SqliteLog, verify: bool) -> None:
    connection, path = log.connection, log.connection.path
    try:
        connection.pragma("schema_version")  # reads the header alone
    except LogError as error:
        if code_of(error.__cause__) != sqlite3.SQLITE_CORRUPT:
            raise
        overlook_missing_pages(connection)
        require_our_format(connection)
        raise log_error("cut-short", path=path) from error
    with connection.reading():
        require_our_format(connection)
        # SQLite's own checks pass a file that has lost part of its last page.
        if path.stat().st_size < connection.pragma("page_count") * connection.pragma("page_size"):
            raise log_error("cut-short", path=path)
        if not (newest := log.length()):
            raise log_error("damaged-step", step=1)
        # Were the last row's number damaged into an earlier one, the fight would seem to end there.
        if verify and log.step(newest).hash != log.tip.hash:
            raise log_error("damaged-step", step=newest)


@contextmanager
def staged(path: Path, replacing: bool = False, mode: int = 0o666) -> Iterator[Path]:
    """An empty file beside `path`, which takes that name if the block finishes and the name is free."""
    if os.path.lexists(path) and not replacing:
        raise log_error("exists", path=path)
    draft = path.with_name(f".{path.name[:40]}.{os.urandom(4).hex()}.part")
    try:
        if (journal := _journal_of(path)).exists():  # SQLite would roll it back into the new file
            raise log_error("leftover-journal", path=journal)
        draft.touch(mode, exist_ok=False)
        yield draft
        if replacing:
            draft.replace(path)
        else:
            _publish(draft, path)
        _sync_folder(path)
    except OSError as error:
        raise file_error(error, path) from error
    finally:
        for leftover in (draft, _journal_of(draft)):
            with suppress(OSError):
                leftover.unlink()


def _journal_of(path: Path) -> Path:
    return path.with_name(f"{path.name}-journal")


def _publish(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # unlike a rename, this cannot replace a file that appeared meanwhile
    except OSError:
        if os.path.lexists(path):
            raise log_error("exists", path=path) from None
        draft.rename(path)  # a file system without links


def _sync_folder(path: Path) -> None:
    with suppress(OSError):  # Windows cannot open a folder, and need not
        folder = os.open(path.absolute().parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def file_error(error: OSError, path: Path) -> LogError:
    causes = {
        errno.ENOSPC: "disk-full",
        errno.EROFS: "read-only",
        errno.EACCES: "read-only",
        errno.ENOENT: "no-folder",
    }
    return log_error(causes.get(error.errno or 0, "unreachable"), path=path, cause=system_cause(error))
