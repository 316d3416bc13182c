"""A table served on loopback, from a thread of the test's own process."""

import json
import socket
import threading
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection
from typing import NamedTuple
from urllib.parse import quote

from asalto.events.store.places import locate, store_at
from asalto.table.web.guard import Guard, WebAddress
from asalto.table.web.limits import Limits
from asalto.table.web.server import Server, listen
from asalto.table.web.starting import host_of_fight, host_of_store

PATIENCE = 30


class Answer(NamedTuple):
    status: int
    headers: dict
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    @property
    def json(self):
        return json.loads(self.text)


class Client:
    """A request's `key` is some key, or True for the client's own."""

    def __init__(self, port, key, prefix=""):
        self.port, self.key, self.prefix = port, key, prefix
        self.players = f"http://127.0.0.1:{port}{prefix}/"
        self.master = f"{self.players}?key={key}"

    def at(self, fight, key=None):
        """Of one fight among a host's."""
        return Client(self.port, key or self.key, f"{self.prefix}/f/{quote(fight, safe='')}")

    def connect(self, path, body=None, key=False, method=None, **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        if key:
            headers["Authorization"] = f"Bearer {key if isinstance(key, str) else self.key}"
        body = json.dumps(body).encode() if isinstance(body, dict) else body
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        connection.request(method or ("GET" if body is None else "POST"), self.prefix + path, body, headers)
        return connection

    def ask(self, path, body=None, key=False, **headers):
        with closing(self.connect(path, body, key, **headers)) as connection:
            response = connection.getresponse()
            return Answer(response.status, dict(response.headers), response.read())

    def send(self, line):
        """A line, or a request as a dict, with the client's own key."""
        return self.ask(
            "/lines", (line if isinstance(line, str) else json.dumps(line)).encode(), key=True
        ).json

    def feed(self, path="/events", key=False, **headers):
        return Feed(self.connect(path, None, key, **headers))


class Feed:
    def __init__(self, connection):
        self.connection, self.response = connection, connection.getresponse()
        assert self.response.getheader("content-type").startswith("text/event-stream")

    def until(self, seq):
        """The events up to that one. Each message's id must be its event's `seq`."""
        events, fields = [], {}
        while not events or events[-1]["seq"] < seq:
            row = self.response.readline().decode()
            assert row, "the feed ended"
            if row.strip():
                name, _, fields[name] = row.partition(": ")
            elif "data" in fields:
                events.append(json.loads(fields.pop("data")))
                assert int(fields.pop("id")) == events[-1]["seq"]
        return events

    def rest(self):
        """All that is still sent, once the host has ended the feed."""
        return self.response.read().decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()
        self.connection.close()


class _Running(Client):
    def __init__(self, host, key, port=0):
        self.host, self._server, self._open = host, Server(host), ExitStack()
        self._open.enter_context(closing(host.fights))
        listener = self.socket = self._open.enter_context(listen("127.0.0.1", port))
        super().__init__(listener.getsockname()[1], key)
        self._thread = threading.Thread(target=self._server.run, args=([listener],), daemon=True)
        self._thread.start()
        self.ask("/state")

    def close(self):
        self._server.should_exit = True
        self._thread.join(PATIENCE)
        assert not self._thread.is_alive()
        self._open.close()


class Served(_Running):
    """One fight. `host` is what `--host` would be; whatever it says, the socket is on loopback."""

    def __init__(self, path, host="127.0.0.1", language="en", port=0):
        super().__init__(*host_of_fight(locate(path), Guard(host), language, Limits(), lambda _: None), port)


class Hosted(_Running):
    """Every fight of a store. Its own key is the host's."""

    def __init__(self, address, public_url=None, overlays=(), **limits):
        guard = Guard("127.0.0.1", public_url and WebAddress.parse(public_url), frozenset(overlays))
        super().__init__(*host_of_store(store_at(address), guard, "en", Limits(**limits)))

    def new_fight(self, name, scenario, *lines):
        """A client with its game master's key."""
        fight = self.at(name, self.ask("/fights", {"name": name, "scenario": scenario}, key=True).json["key"])
        for line in lines:
            assert fight.send(line)["status"] != "refused", line
        return fight


def seated(fight, player, *combatants):
    """A client with that seat's key."""
    seat = fight.ask("/seats", {"player": player, "combatants": combatants}, key=True).json
    return Client(fight.port, seat["key"], fight.prefix)


class Cable:
    """A second port that leads to a served table, and can be pulled out and plugged in again."""

    def __init__(self, served):
        self._to, self._ends, self.is_plugged = served.port, [], True
        self.is_mute = False  # it carries nothing, and closes nothing
        self.drops = None  # a request that holds these bytes is lost
        self.swallows = None  # the reply to a request that holds these bytes is lost
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.far_end = Client(self._listener.getsockname()[1], served.key)
        threading.Thread(target=self._accept, daemon=True).start()

    def pull(self):
        self.is_plugged = False
        while self._ends:
            _cut(self._ends.pop())

    def close(self):
        self.pull()
        _cut(self._listener)

    def _accept(self):
        with suppress(OSError):
            while True:
                near = self._listener.accept()[0]
                if not self.is_plugged:
                    near.close()
                    continue
                far, doomed = socket.create_connection(("127.0.0.1", self._to)), threading.Event()
                self._ends += [near, far]
                for ends in ((near, far, doomed), (far, near, doomed)):
                    threading.Thread(target=self._carry, args=ends, daemon=True).start()

    def _carry(self, source, sink, doomed):
        with suppress(OSError):
            while (chunk := source.recv(65536)) and not (doomed.is_set() and chunk.startswith(b"HTTP/")):
                if self.drops and self.drops in chunk:
                    break
                if self.swallows and self.swallows in chunk:
                    doomed.set()
                if not self.is_mute:
                    sink.sendall(chunk)
        _cut(sink)


def _cut(end):
    with suppress(OSError):
        end.shutdown(socket.SHUT_RDWR)
    end.close()
