"""One fight's rows. It holds a connection only while it writes."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from psycopg.errors import UniqueViolation

from ...chain import Step
from ...errors import LogError, log_error
from ..images import if_intact
from ..log import Belongings, SideKind
from ..rows import LINKS, RowLog, Sighting, Tip
from .database import Database, Transaction

CHANNEL = "asalto"
"""A notification's payload is the name of the fight that has changed, or empty for all."""

_SELECT = "SELECT step, kind, parent, line, seq, request, events, hash FROM asalto.steps"
_SELECT_CHAIN = f"""
    WITH RECURSIVE chain (link, depth) AS (
        VALUES (%s::integer, 1)
        UNION ALL
        SELECT (SELECT parent FROM asalto.steps WHERE fight = %s AND step = link), depth + 1
        FROM chain WHERE depth < {LINKS} AND link > 1)
    {_SELECT} WHERE fight = %s AND step = ANY (ARRAY(SELECT link FROM chain UNION SELECT link - 1 FROM chain))
    """
# A transaction sends a notification once, however often it is asked to.
_INSERT = f"INSERT INTO asalto.steps VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s); NOTIFY {CHANNEL}, %s"


class PostgresLog(RowLog):
    def __init__(
        self,
        database: Database,
        fight: int,
        name: str,
        verify: bool = True,
        creating: Transaction | None = None,
    ) -> None:
        super().__init__(f"{database.address}/{name}", verify)
        self._database, self._fight, self._name = database, fight, name
        self._transaction = creating
        self._is_closed = False

    def _run(self, sql: str, *parameters: object) -> list[Any]:
        self._require_open()
        return (self._transaction or self._database).run(sql, parameters)

    def _write(self, sql: str, *parameters: object) -> None:
        """Inside `writing`. The statement's first parameter is the fight."""
        assert self._transaction
        self._transaction.write(sql, (self._fight, *parameters))

    def _require_open(self) -> None:
        if self._is_closed:
            raise log_error("closed")

    def _sight(self) -> Sighting:
        return _sighting(self._run("SELECT * FROM asalto.tip(%s, %s, false)", self._fight, self.tip.number))

    @contextmanager
    def _locked(self) -> Iterator[Sighting]:
        self._require_open()
        creating = self._transaction
        try:
            if creating:  # nobody else can see the fight yet
                with creating.savepoint():
                    yield self._sight()
            else:
                lock = f"SELECT * FROM asalto.tip({self._fight:d}, {self.tip.number:d}, true)"
                with self._database.transaction(lock) as self._transaction:
                    yield _sighting(self._transaction.found)
        except LogError as error:
            if isinstance(error.__cause__, UniqueViolation):  # a step's request is already recorded
                raise log_error("out-of-order", step=self.tip.number + 1) from error
            raise
        finally:
            self._transaction = creating

    def _fetch_range(self, first: int, last: int) -> list[Step]:
        rows = self._run(f"{_SELECT} WHERE fight = %s AND step BETWEEN %s AND %s", self._fight, first, last)
        return [_step(row) for row in rows]

    def _fetch_chain(self, head: int) -> list[Step]:
        return [_step(row) for row in self._run(_SELECT_CHAIN, head, self._fight, self._fight)]

    def _fetch_snapshots(self, steps: Sequence[int]) -> dict[int, bytes]:
        sql = "SELECT step, state FROM asalto.snapshots WHERE fight = %s AND step = ANY (%s::integer[])"
        return dict(self._run(sql, self._fight, list(steps)))

    def _fetch_numbers(self, kind: SideKind) -> list[int]:
        sql = "SELECT step FROM asalto.steps WHERE fight = %s AND parent IS NULL AND kind = %s ORDER BY step"
        return self._column(sql, kind)

    def _fetch_requested(self, request: str) -> int | None:
        sql = "SELECT step FROM asalto.steps WHERE fight = %s AND request = %s"
        return next(iter(self._column(sql, request.encode())), None)

    def _fetch_seed(self, commitment: str) -> bytes | None:
        return self._bytes("SELECT seed FROM asalto.seeds WHERE fight = %s AND commitment = %s", commitment)

    def _insert(self, steps: Sequence[Step]) -> None:
        for step in steps:
            self._write(_INSERT, *_row(step), self._name)

    def bodies(self, after: int, until: int) -> bytes:
        return b",".join(step.body for step in self.steps(after, until))

    def is_sound(self) -> bool:
        sql = "SELECT count(*) = coalesce(max(step), 0) FROM asalto.steps WHERE fight = %s"
        return self._column(sql) == [True]

    def keep_snapshot(self, step: int, snapshot: bytes) -> None:
        self._keep("snapshots", "step", "state", step, snapshot)

    def view_part(self, key: str) -> bytes | None:
        return self._bytes("SELECT content FROM asalto.players_view WHERE fight = %s AND part = %s", key)

    def keep_view_parts(self, parts: Mapping[str, bytes]) -> None:
        for key, part in parts.items():
            self._write(_upsert("players_view", "part", "content"), key, part)

    def keep_seed(self, commitment: str, seed: bytes) -> None:
        self._keep("seeds", "commitment", "seed", commitment, seed)

    def image(self, digest: str) -> bytes | None:
        image = self._bytes("SELECT image FROM asalto.images WHERE fight = %s AND digest = %s", digest)
        return if_intact(image, digest)

    def keep_image(self, digest: str, image: bytes) -> None:
        self._keep("images", "digest", "image", digest, image)

    def belongings(self) -> Belongings:
        return Belongings(
            self._column("SELECT step FROM asalto.snapshots WHERE fight = %s"),
            self._column("SELECT commitment FROM asalto.seeds WHERE fight = %s"),
            self._column("SELECT digest FROM asalto.images WHERE fight = %s"),
            self._column("SELECT part FROM asalto.players_view WHERE fight = %s"),
        )

    def keys(self) -> bytes | None:
        return self._bytes("SELECT keys FROM asalto.keys WHERE fight = %s")

    def keep_keys(self, keys: bytes) -> None:
        sql = "INSERT INTO asalto.keys VALUES (%s, %s) ON CONFLICT (fight) DO UPDATE SET keys = excluded.keys"
        self._run(f"{sql} RETURNING pg_notify('{CHANNEL}', %s)", self._fight, keys, self._name)

    def close(self) -> None:
        self._is_closed = True

    def _column(self, sql: str, *parameters: object) -> list[Any]:
        """The statement's first parameter is the fight."""
        return [value for (value,) in self._run(sql, self._fight, *parameters)]

    def _bytes(self, sql: str, *parameters: object) -> bytes | None:
        return next(iter(self._column(sql, *parameters)), None)

    def _keep(self, table: str, key_column: str, column: str, key: object, value: bytes) -> None:
        self._run(_upsert(table, key_column, column), self._fight, key, value)


def _upsert(table: str, key_column: str, column: str) -> str:
    return f"""INSERT INTO asalto.{table} VALUES (%s, %s, %s)
        ON CONFLICT (fight, {key_column}) DO UPDATE SET {column} = excluded.{column}"""


def _row(step: Step) -> tuple[object, ...]:
    request = None if step.request is None else step.request.encode()
    return step.number, step.kind, step.parent, step.line, step.seq, request, step.body, step.hash


def _step(row: Sequence[Any]) -> Step:
    number, kind, parent, line, seq, request, body, step_hash = row
    request = None if request is None else request.decode(errors="replace")
    return Step(number, kind, parent, line, seq, request, body, step_hash)


def _sighting(rows: list[Any]) -> Sighting:
    number, newest_hash, known_hash = rows[0] if rows else (0, "", "")
    return Sighting(Tip(number, newest_hash), known_hash)
