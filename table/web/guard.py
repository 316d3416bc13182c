"""Where a request may come from: the name that it calls the host by, and the page that sent it."""

import socket
from typing import NamedTuple, Self
from urllib.parse import unquote, urlsplit

from attrs import frozen
from starlette.requests import Request

from ..addresses import is_address, is_loopback
from .denials import Denied

_USUAL_PORTS = {"http": 80, "https": 443}


class WebAddress(NamedTuple):
    origin: str  # as browsers spell it
    name: str
    path: str  # without a slash at its end

    @classmethod
    def parse(cls, text: str) -> Self:
        """Raises ValueError."""
        url = urlsplit(text)
        is_plain = url.username is None and not (
            url.query or url.fragment or set(unquote(url.path)) & {*"{}"}
        )
        if url.scheme not in _USUAL_PORTS or not url.hostname or not is_plain:
            raise ValueError
        name = url.hostname.encode("idna").decode()
        port = "" if url.port in (None, _USUAL_PORTS[url.scheme]) else f":{url.port}"
        return cls(f"{url.scheme}://{f'[{name}]' if ':' in name else name}{port}", name, url.path.rstrip("/"))

    def __str__(self) -> str:
        return f"{self.origin}{self.path}/"


@frozen
class Guard:
    host: str  # as given to `--host`
    public: WebAddress | None = None
    overlays: frozenset[str] = frozenset()  # the origins that may use the players' routes

    @property
    def is_here_only(self) -> bool:
        return not self.public and is_loopback(self.host)

    def check(self, request: Request, allows_overlays: bool) -> str | None:
        """The origin of the overlay that sent it, if one did. Raises Denied."""
        host = request.headers.get("host", "").lower()
        own_origins = self._origins_under(host)
        # Browsers name the page that a request comes from. Other programs send no origin.
        origin = request.headers.get("origin")
        if origin is None or origin.lower() in own_origins:
            return None
        if allows_overlays and origin in self.overlays:
            return origin
        raise Denied(403, "foreign-origin")

    def _origins_under(self, host: str) -> list[str]:
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            name = None
        origins = [f"http://{host}", f"https://{host}"] if name is not None and self._is_ours(name) else []
        if not (origins or (self.public and name == self.public.name)):
            raise Denied(403, "foreign-host")
        return [*origins, self.public.origin] if self.public else origins  # a proxy may use either name

    def _is_ours(self, name: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address or one of these."""
        if is_loopback(name) or name == self.host.lower():
            return True
        if is_loopback(self.host):
            return False
        machine = socket.gethostname().lower()
        return is_address(name) or name in (machine, f"{machine.partition('.')[0]}.local")
