"""Who may ask what: the key, the host and origin of a request, and the size of its body."""

import socket
from hmac import compare_digest
from urllib.parse import urlsplit

from attrs import field, frozen
from starlette.requests import Request

from ...engine import limits
from ...events import AsaltoError
from ..addresses import is_address, is_loopback
from ..texts import TEXT


class Denied(AsaltoError):
    def __init__(self, status: int, code: str, **facts: object) -> None:
        super().__init__(TEXT(f"denied.{code}", **facts))
        self.status = status


@frozen
class Guard:
    key: str = field(repr=False)
    host: str  # as given to `--host`

    def admit(self, request: Request) -> bool:
        """True for the game master and False for a player. Anyone else is denied."""
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):
            raise Denied(403, "foreign-host")
        # Browsers name the page that a request comes from. Other programs send no origin.
        if request.headers.get("origin", f"http://{host}").lower() not in (
            f"http://{host}",
            f"https://{host}",
        ):
            raise Denied(403, "foreign-origin")
        scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
        key = bearer.strip() if scheme.lower() == "bearer" else request.query_params.get("key")
        if key is not None and not compare_digest(key.encode(errors="replace"), self.key.encode()):
            raise Denied(403, "wrong-key")
        return key is not None

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this machine, but not an address or one of these."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
        except ValueError:
            return False
        if is_loopback(name) or name == self.host.lower():
            return True
        if is_loopback(self.host):
            return False
        machine = socket.gethostname().lower()
        return is_address(name) or name in (machine, f"{machine.partition('.')[0]}.local")


async def read_body(request: Request) -> str:
    """Bytes that are not UTF-8 are kept as surrogates, for which the engine has a refusal."""
    too_large = Denied(413, "too-large", limit=limits.REQUEST_SIZE)
    if int(request.headers.get("content-length", 0)) > limits.REQUEST_SIZE:
        raise too_large
    body = b""
    async for chunk in request.stream():
        if len(body := body + chunk) > limits.REQUEST_SIZE:
            raise too_large
    return body.decode("utf-8-sig", errors="surrogateescape")
