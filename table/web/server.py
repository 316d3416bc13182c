"""Listening, and stopping when asked."""

import ctypes
import errno
import os
import platform
import socket
import sys
from contextlib import ExitStack

import uvicorn
from attrs import evolve

from ...events.causes import system_cause
from ..addresses import http_address, reachable_at
from ..texts import TEXT, CallError
from .host import Host
from .site import site_of

_NETWORK = "0.0.0.0"
_DESCRIPTORS = 10_240  # the most that macOS grants
_M_ARENA_MAX = -8  # in malloc.h


class Server(uvicorn.Server):
    def __init__(self, host: Host) -> None:
        super().__init__(
            uvicorn.Config(
                site_of(host),
                access_log=False,  # it would show keys
                log_config=None,
                log_level="critical",
                lifespan="off",
                ws="none",
                proxy_headers=False,
                server_header=False,
                timeout_graceful_shutdown=1,  # for a reader that has stopped reading
            )
        )
        self._host, host.open_to_network = host, self._open_to_network

    async def _open_to_network(self, port: int) -> None:
        """Address by address, since the socket on loopback stands in the way of one for them all."""
        with ExitStack() as on_failure:
            sockets = [on_failure.enter_context(listen(each, port)) for each in reachable_at(_NETWORK)]
            on_failure.pop_all()
        self._host.guard = evolve(self._host.guard, host=_NETWORK)
        earlier = self.servers
        await self.startup(sockets)
        self.servers += earlier

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._host.feeds.end()
        await super().shutdown(sockets)


def allow_many_connections() -> None:
    """Each listener and each open file takes a descriptor, and a shell often allows only 256 or 1,024."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = _DESCRIPTORS if most == resource.RLIM_INFINITY else min(_DESCRIPTORS, most)
        if 0 < allowed < wanted:
            resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, most))


def share_one_heap() -> None:
    """Or glibc gives threads heaps of their own, and what a shut fight frees in one is no use to the rest."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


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
    return http_address(reachable_at(host)[0], port)
