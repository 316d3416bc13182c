"""The tables, which make and upgrade themselves."""

from typing import Any

import psycopg

from ...errors import log_error

_LOCK = int.from_bytes(b"ASLT")

MIGRATIONS = (
    """
    CREATE SCHEMA IF NOT EXISTS asalto;
    CREATE TABLE asalto.versions (version integer PRIMARY KEY, applied timestamptz NOT NULL DEFAULT now());
    CREATE TABLE asalto.host (only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row), key text NOT NULL);
    CREATE TABLE asalto.fights (
        id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, name text COLLATE "C" NOT NULL UNIQUE, game text);
    -- bytea: `events`, as jsonb would respell the hashed bytes; `request`, as it may hold a NUL.
    CREATE TABLE asalto.steps (
        fight bigint REFERENCES asalto.fights, step integer, kind text NOT NULL, parent integer,
        line integer NOT NULL, seq bigint NOT NULL, request bytea, events bytea NOT NULL, hash text NOT NULL,
        written timestamptz NOT NULL DEFAULT now(), PRIMARY KEY (fight, step));
    CREATE UNIQUE INDEX steps_by_request ON asalto.steps (fight, request) WHERE request IS NOT NULL;
    CREATE INDEX steps_by_kind ON asalto.steps (fight, kind, step) WHERE parent IS NULL;
    CREATE FUNCTION asalto.refuse() RETURNS trigger LANGUAGE plpgsql
        AS $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = 'the log only grows'; END $$;
    CREATE TRIGGER only_grows BEFORE UPDATE OR DELETE OR TRUNCATE ON asalto.steps
        FOR EACH STATEMENT EXECUTE FUNCTION asalto.refuse();
    -- The newest step, and the hash of a known one. Locking, it sees what was committed while it waited.
    CREATE FUNCTION asalto.tip(wanted bigint, known integer, locking boolean)
        RETURNS TABLE (newest integer, newest_hash text, known_hash text) LANGUAGE plpgsql AS $$ BEGIN
            IF locking THEN PERFORM FROM asalto.fights WHERE id = wanted FOR NO KEY UPDATE; END IF;
            RETURN QUERY SELECT step, hash, CASE WHEN step = known THEN hash ELSE
                coalesce((SELECT hash FROM asalto.steps WHERE fight = wanted AND step = known), '') END
            FROM asalto.steps WHERE fight = wanted ORDER BY step DESC LIMIT 1;
        END $$;
    CREATE TABLE asalto.snapshots (
        fight bigint REFERENCES asalto.fights, step integer, state bytea NOT NULL, PRIMARY KEY (fight, step));
    CREATE TABLE asalto.players_view (
        fight bigint REFERENCES asalto.fights, part text, content bytea NOT NULL, PRIMARY KEY (fight, part));
    CREATE TABLE asalto.seeds (
        fight bigint REFERENCES asalto.fights, commitment text, seed bytea NOT NULL,
        PRIMARY KEY (fight, commitment));
    CREATE TABLE asalto.images (
        fight bigint REFERENCES asalto.fights, digest text, image bytea NOT NULL,
        PRIMARY KEY (fight, digest));
    CREATE TABLE asalto.keys (fight bigint PRIMARY KEY REFERENCES asalto.fights, keys bytea NOT NULL);
    """,
)
"""Each leads to the next version. Add to them; never change one that has been released."""


def upgrade(connection: psycopg.Connection[Any], shown_as: object) -> None:
    """Of several programs that start at once, one does the work and the others wait for it."""
    with connection.transaction():
        connection.execute("SELECT pg_advisory_xact_lock(%s)", (_LOCK,))
        found = _version(connection)
        if found > len(MIGRATIONS):
            raise log_error("newer-schema", path=shown_as, found=found, known=len(MIGRATIONS))
        for version, migration in enumerate(MIGRATIONS[found:], found + 1):
            connection.execute(migration)
            connection.execute("INSERT INTO asalto.versions VALUES (%s)", (version,))


def _version(connection: psycopg.Connection[Any]) -> int:
    tables = connection.execute(
        "SELECT FROM pg_tables WHERE schemaname = 'asalto' AND tablename = 'versions'"
    )
    if not tables.rowcount:
        return 0
    return int(connection.execute("SELECT coalesce(max(version), 0) FROM asalto.versions").fetchall()[0][0])
