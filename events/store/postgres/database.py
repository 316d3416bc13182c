"""Connections that are lent for one statement or transaction, and failures that name their cause."""

import atexit
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from threading import Lock
from typing import Any, TypeAlias

import psycopg
from psycopg import errors
from psycopg_pool import ConnectionPool, PoolTimeout

from ...causes import Untranslated
from ...errors import TEXT, LogError, log_error
from ..log import PATIENCE_SECONDS
from .address import Address
from .schema import upgrade

Connection: TypeAlias = psycopg.Connection[Any]

CONNECTIONS = 10
_WRITES_AT_ONCE = 256
_ABANDONED_SECONDS = 120  # after which the server takes a fight's lock from a program that has frozen

_CAUSES: dict[type[psycopg.Error], str] = {
    PoolTimeout: "database-busy",
    errors.LockNotAvailable: "locked",
    errors.ReadOnlySqlTransaction: "database-read-only",
    errors.DiskFull: "disk-full",
}

# The pool warns of each lost connection, which is reported here. A program's own handlers still hear it.
logging.getLogger("psycopg").addHandler(logging.NullHandler())


class Transaction:
    def __init__(self, database: "Database", connection: Connection, found: list[Any]) -> None:
        self._database, self._connection = database, connection
        self.found = found  # the rows of the last statement that opened it
        self._writer = psycopg.ClientCursor(connection)
        self._unsent: list[str] = []

    def run(self, sql: str, parameters: Sequence[object] | None = None) -> list[Any]:
        with self._explaining():
            self._send()
            return _rows(self._connection, sql, parameters)

    def write(self, sql: str, parameters: Sequence[object]) -> None:
        """It is sent with others, most often in the COMMIT's round trip, and any error comes only then."""
        with self._explaining():
            self._unsent.append(self._writer.mogrify(sql, parameters))
            if len(self._unsent) >= _WRITES_AT_ONCE:
                self._send()

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        with self._explaining():
            self._send()
            try:
                with self._connection.transaction():
                    yield
                    self._send()
            finally:
                self._unsent = []

    def commit(self) -> None:
        self._unsent.append("COMMIT")
        try:
            self._send()
        except psycopg.Error as error:
            if self._connection.broken:  # the answer is lost, and may have been a yes
                raise log_error("in-doubt", path=self._database.address) from error
            raise self._database.explain(error) from error

    def _send(self) -> None:
        if self._unsent:
            statements, self._unsent = self._unsent, []
            self._writer.execute(";".join(statements))

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except psycopg.Error as error:
            raise self._database.explain(error) from error


class Database:
    def __init__(self, address: Address) -> None:
        self.address = address
        self._pool: ConnectionPool[Connection] | None = None
        self._lock = Lock()
        atexit.register(self.disconnect)

    def connect(self) -> Connection:
        """A connection of the caller's own. Raises psycopg's errors."""
        return psycopg.connect(**self.address.settings())

    def run(self, sql: str, parameters: Sequence[object] | None = None) -> list[Any]:
        """A statement that does no harm if it is run twice."""
        pool, connection, rows = self._begin_with(sql, parameters)
        pool.putconn(connection)
        return rows

    @contextmanager
    def transaction(self, opening: str = "") -> Iterator[Transaction]:
        """`opening` is sent in the same round trip as the BEGIN."""
        pool, connection, found = self._begin_with(f"BEGIN; {opening}", None)
        try:
            yield (transaction := Transaction(self, connection, found))
            transaction.commit()
        except BaseException:
            with suppress(psycopg.Error):
                connection.rollback()
            raise
        finally:
            pool.putconn(connection)

    def disconnect(self, pool: ConnectionPool[Connection] | None = None) -> None:
        """Lets go of that pool, or of whichever there is. The next statement connects again."""
        with self._lock:
            pool = pool or self._pool
            if pool is self._pool:
                self._pool = None
        if pool:
            pool.close(timeout=1)

    def explain(self, error: psycopg.Error) -> LogError:
        code = _CAUSES.get(type(error), "database-down" if _is_lost(error) else "database-refused")
        english = str(error).partition("\n")[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
        cause = Untranslated(english, error.sqlstate or TEXT(f"database.{_why_not_connected(english)}"))
        return log_error(code, path=self.address, cause=cause, seconds=PATIENCE_SECONDS)

    def _begin_with(
        self, sql: str, parameters: Sequence[object] | None, may_retry: bool = True
    ) -> tuple[ConnectionPool[Connection], Connection, list[Any]]:
        """Borrows a connection and runs a first statement, which also finds out whether it is alive."""
        pool = self._open_pool()
        try:
            connection = pool.getconn()
            try:
                return pool, connection, _rows(connection, sql, parameters)
            except BaseException:
                pool.putconn(connection)
                raise
        except psycopg.Error as error:
            if not _is_lost(error):
                raise self.explain(error) from error
            self.disconnect(pool)  # after a restart all its connections are dead
            if not may_retry:
                raise self.explain(error) from error
        return self._begin_with(sql, parameters, may_retry=False)

    def _open_pool(self) -> ConnectionPool[Connection]:
        if pool := self._pool:
            return pool
        # A pool only times out, so a connection of our own goes first: it fails at once, and says why.
        failure = None
        try:
            with self.connect() as first:
                _configure(first)
                upgrade(first, self.address)
        except psycopg.Error as error:
            failure = self.explain(error)
        if failure:
            raise failure  # out here it carries no trace of psycopg's frames, whose locals hold the password
        with self._lock:
            self._pool = self._pool or ConnectionPool(
                kwargs=self.address.settings(),
                configure=_configure,
                min_size=1,
                max_size=CONNECTIONS,
                timeout=PATIENCE_SECONDS,
                reconnect_timeout=PATIENCE_SECONDS,
                num_workers=1,
                open=True,
            )
            return self._pool


def _configure(connection: Connection) -> None:
    # Under a stricter isolation, a writer that had waited for a lock would not see what it had waited for.
    connection.execute(
        f"""SET default_transaction_isolation = 'read committed'; SET lock_timeout = '{PATIENCE_SECONDS}s';
        SET idle_in_transaction_session_timeout = '{_ABANDONED_SECONDS}s'"""
    )


def _rows(connection: Connection, sql: str, parameters: Sequence[object] | None) -> list[Any]:
    """Of the last statement. Only one without parameters can be several."""
    is_single = parameters is not None
    cursor = connection.execute(sql, parameters, prepare=is_single, binary=is_single)
    while cursor.nextset():
        pass
    return cursor.fetchall() if cursor.rownumber is not None else []


def _is_lost(error: psycopg.Error) -> bool:
    """No connection, a broken one (class 08), or one that the server ended."""
    if error.sqlstate:
        return error.sqlstate.startswith(("08", "57P", "25P03"))
    return isinstance(error, psycopg.OperationalError) and not isinstance(error, PoolTimeout)


def _why_not_connected(english: str) -> str:
    """libpq gives no code for a failure to connect."""
    if "password" in english or "role" in english or "pg_hba" in english:
        return "not-admitted"
    return "no-such-database" if "does not exist" in english else "no-answer"
