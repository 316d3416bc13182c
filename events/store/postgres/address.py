"""A database's address. It may hold a password, so it is never quoted, not even when it is wrong."""

import re
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from ...errors import log_error

# Without these, a server that has vanished is waited for during many minutes. An address may set its own.
_DEFAULTS = {
    "connect_timeout": 5,
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
    "fallback_application_name": "asalto",
}


class Address:
    def __init__(self, url: str) -> None:
        given = None
        with suppress(psycopg.Error, UnicodeError):  # libpq's complaint quotes the address
            given = conninfo_to_dict(url)
        if given is None:
            raise log_error("bad-store")
        host, port, database = (str(given.get(part, "")) for part in ("host", "port", "dbname"))
        # A bare `@` or `/` in a password spills the rest of it into the parts that errors do quote.
        if "@" in host + database or not re.fullmatch("[0-9,]*", port):
            raise log_error("bad-store")
        self._shown = f"postgresql://{host}{port and ':'}{port}/{database}"
        self._settings = _DEFAULTS | given | {"client_encoding": "utf8", "autocommit": True}

    def settings(self) -> dict[str, Any]:
        """For psycopg's `connect`."""
        return dict(self._settings)

    def __repr__(self) -> str:
        return self._shown
