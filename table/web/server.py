"""Listening, and stopping when asked."""

import errno
import os
import secrets
import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress

import uvicorn

from ...engine.referee import Referee
from ...engine.views import open_view
from ...events.causes import system_cause
from ..addresses import is_loopback
from ..service.dispatch import Dispatcher
from ..texts import TEXT, CallError
from .guard import Guard
from .site import Site
from .viewpoint import Viewpoint

_EVERY_ADDRESS = ("0.0.0.0", "::", "")


class Server(uvicorn.Server):
    def __init__(self, site: Site, key: str) -> None:
        super().__init__(
            uvicorn.Config(
                site.app,
                access_log=False,  # it would show the key
                log_config=None,
                log_level="critical",
                lifespan="on",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=1,  # for a reader that has stopped reading
            )
        )
        self._site, self.key = site, key

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._site.end_streams()
        await super().shutdown(sockets)


@contextmanager
def open_server(referee: Referee, host: str, language: str) -> Iterator[Server]:
    """Each audience reads through a log of its own, so a line that waits for the lock delays none."""
    with ExitStack() as logs:
        masters_log, players_log = (logs.enter_context(closing(referee.place.open())) for _ in range(2))
        players = Viewpoint(open_view(players_log, "players"), images=players_log.image)
        whole = open_view(masters_log, "full")
        master = Viewpoint(whole, players.seal_for_master)  # so that the table reads out one and the same
        guard = Guard(secrets.token_hex(16), host)
        yield Server(Site(Dispatcher(referee), master, players, guard, language), guard.key)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=512
        )
    except (OSError, TypeError, ValueError) as error:  # the last two for a host that cannot be a name
        number = getattr(error, "errno", None) or 0
        if number == errno.EADDRINUSE:
            raise CallError(TEXT("serve.port-in-use", port=port)) from error
        bare = OSError(number, os.strerror(number))  # the socket's own repeats the address
        cause = system_cause(bare) if number > 0 else TEXT("serve.no-such-host")
        raise CallError(TEXT("serve.cannot-listen", host=host, port=port, cause=cause)) from error
    # Connections inherit this. Without it, a reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(host: str, port: int) -> str:
    """Where a browser finds the table."""
    if host in _EVERY_ADDRESS:
        host = socket.gethostname()
        with suppress(OSError):
            host = next((own for own in socket.gethostbyname_ex(host)[2] if not is_loopback(own)), host)
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"
