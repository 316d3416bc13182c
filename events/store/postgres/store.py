"""The fights of one database, which any number of programs may share."""

import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from datetime import UTC
from functools import cache

import psycopg

from ...errors import log_error
from ..keys import new_key
from ..log import Log
from ..names import valid_name
from ..store import Summary, game_in
from ..watchers import OnChange, Watchers
from .address import Address
from .database import Database
from .log import CHANNEL, PostgresLog

_RETRY_SECONDS = 0.25
_LINGER_SECONDS = 1  # how long the listener may outlast its last watcher

_LIST = """
    SELECT name, game, step, written FROM asalto.fights, LATERAL (
        SELECT step, written FROM asalto.steps WHERE fight = id ORDER BY step DESC LIMIT 1) AS newest
    ORDER BY name"""


class PostgresStore:
    def __init__(self, address: Address) -> None:
        self.database = Database(address)
        self._watchers = Watchers(self._listen)

    def __str__(self) -> str:
        return str(self.database.address)

    def file_of(self, name: str) -> None:
        return None

    def describe(self, name: str) -> str:
        return f"{self.database.address}/{valid_name(name)}"

    @contextmanager
    def create(self, name: str) -> Iterator[Log]:
        name = valid_name(name)
        with self.database.transaction() as transaction:
            sql = "INSERT INTO asalto.fights (name) VALUES (%s) ON CONFLICT DO NOTHING RETURNING id"
            if not (made := transaction.run(sql, (name,))):
                raise log_error("exists", path=self.describe(name))
            with closing(PostgresLog(self.database, made[0][0], name, creating=transaction)) as log:
                yield log
                game = game_in(log.step(1))
            transaction.run("UPDATE asalto.fights SET game = %s WHERE id = %s", (game, made[0][0]))

    def open(self, name: str, verify: bool = True) -> Log:
        if (fight := self._id_of(name)) is None:
            raise log_error("missing", path=self.describe(name))
        return PostgresLog(self.database, fight, valid_name(name), verify)

    def has(self, name: str) -> bool:
        return self._id_of(name) is not None

    def _id_of(self, name: str) -> int | None:
        rows = self.database.run("SELECT id FROM asalto.fights WHERE name = %s", (valid_name(name),))
        return rows[0][0] if rows else None

    def list(self) -> list[Summary]:
        rows = self.database.run(_LIST, ())
        return [Summary(name, game, steps, written.astimezone(UTC)) for name, game, steps, written in rows]

    def host_key(self, renew: bool = False) -> str:
        if not renew and (rows := self.database.run("SELECT key FROM asalto.host", ())):
            return str(rows[0][0])
        sql = f"""INSERT INTO asalto.host (key) VALUES (%s)
            ON CONFLICT (only_row) DO UPDATE SET key = {"excluded" if renew else "host"}.key
            RETURNING key, pg_notify('{CHANNEL}', '')"""
        return str(self.database.run(sql, (new_key(),))[0][0])

    def watch(self, name: str, on_change: OnChange) -> AbstractContextManager[None]:
        return self._watchers.watching(valid_name(name), on_change)

    def _listen(self) -> None:
        while self._watchers.is_needed():
            with suppress(psycopg.Error), closing(self.database.connect()) as connection:
                connection.execute(f"LISTEN {CHANNEL}")
                self._watchers.wake_all()  # for whatever was committed while nobody listened
                while self._watchers.is_needed():
                    for notice in connection.notifies(timeout=_LINGER_SECONDS):
                        for name in [notice.payload] if notice.payload else self._watchers.subjects():
                            self._watchers.wake(name)
                return
            time.sleep(_RETRY_SECONDS)


@cache
def database_at(url: str) -> PostgresStore:
    """One for each address, so that all the fights that a program opens there share its connections."""
    return PostgresStore(Address(url))
