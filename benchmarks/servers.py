"""Servers that are started for a measurement, on loopback: PostgreSQL, and `asalto serve`."""

import json
import os
import runpy
import subprocess
import sys
from collections.abc import Iterator
from contextlib import closing
from http.client import HTTPConnection, HTTPResponse
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

from .kills import ASALTO

POSTGRES = runpy.run_path(str(Path(__file__).parent.parent / "tests" / "support" / "postgres.py"))
PATIENCE = 60


def has_postgres() -> bool:
    if not (found := POSTGRES["programs"]()):
        print("PostgreSQL is not installed, so it is not measured.", file=sys.stderr)
    return bool(found)


class HostProcess:
    """Running inside its `with` block. Its requests carry the host's key, unless they are a player's."""

    def __init__(self, store: str) -> None:
        self._store, self.port = store, 0

    def __enter__(self) -> Self:
        self.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.kill()

    def start(self) -> None:
        """Also after `kill`, on the same port."""
        command = [*ASALTO, "serve", "--port", str(self.port)]
        environment = os.environ | {"ASALTO_STORE": self._store}
        self.process = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        assert self.process.stdout
        lobby = urlsplit(self.process.stdout.readline().split()[-1])
        self.port, self._key = lobby.port or 0, lobby.query.removeprefix("key=")

    def kill(self) -> None:
        self.process.kill()
        self.process.communicate()

    def post(self, path: str, body: dict[str, Any]) -> tuple[int, Any]:
        with closing(self._request(path, json.dumps(body), is_master=True)) as response:
            return response.status, json.load(response)

    def get(self, path: str) -> str:
        """As a player."""
        with closing(self._request(path, None, is_master=False)) as response:
            assert response.status == 200, path
            return response.read().decode()

    def play(self, fight: str, line: str) -> Any:
        _, reply = self.post(f"/f/{fight}/lines", {"line": line})
        assert reply["status"] == "done", reply
        return reply

    def listen(self, fight: str, is_master: bool = False, after: int = 0) -> HTTPResponse:
        return self._request(f"/f/{fight}/events?after={after}", None, is_master)

    def _request(self, path: str, body: str | None, is_master: bool) -> HTTPResponse:
        headers = {"Connection": "close"} | ({"Authorization": f"Bearer {self._key}"} if is_master else {})
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request("POST" if body else "GET", path, body, headers)
        return connection.getresponse()


def events_in(feed: HTTPResponse) -> Iterator[dict[str, Any]]:
    """A message that is cut off does not count, as in a browser."""
    data = None
    for row in feed:
        if row.startswith(b"data: "):
            data = row.removeprefix(b"data: ")
        elif row == b"\n" and data:
            yield json.loads(data)
            data = None
