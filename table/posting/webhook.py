"""One webhook, used as Discord's documents ask. Its address holds a token, so no error repeats it."""

import math
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from importlib.metadata import version
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

import msgspec

from ...events import AsaltoError
from .. import diagnostics
from ..addresses import is_loopback
from ..texts import TEXT, CallError

TIMEOUT_SECONDS = 10
RETRY_SECONDS = (0.5, 1, 2)  # after a server's error or a lost connection
RATE_LIMIT_RETRIES = 8
LONGEST_WAIT_SECONDS = 1800

_SUPPRESS_EMBEDS = 1 << 2
_LONGEST_BODY = 64_000


class PostError(AsaltoError):
    """A message could not be posted."""


class _Response(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes


class Webhook:
    """`http.client` knows neither redirects nor proxies, so nothing goes anywhere but to this address."""

    def __init__(self, address: str) -> None:
        try:
            url = urlsplit(address.strip())
            self._host, self._port = url.hostname or "", url.port
        except ValueError:
            raise CallError(TEXT("post.bad-address")) from None
        is_plain = all("!" <= character <= "~" for character in address.strip())
        if not (is_plain and self._host and url.scheme in ("http", "https")) or url.username is not None:
            raise CallError(TEXT("post.bad-address"))
        if url.scheme == "http" and not is_loopback(self._host):
            raise CallError(TEXT("post.not-encrypted"))
        self._connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        query = {key: value for key, value in parse_qsl(url.query) if key != "wait"}
        # Without `wait`, Discord answers before it has saved the message, and reports no failure to.
        self._path = f"{url.path or '/'}?{urlencode(query | {'wait': 'true'})}"
        self._headers = {
            "Content-Type": "application/json",
            "User-Agent": f"DiscordBot (asalto, {version('asalto')})",
        }
        self._open_at = 0.0

    @property
    def identity(self) -> bytes:
        """The same for every spelling of one address. It is as secret as the address."""
        return f"{self._host}:{self._port}{self._path}".encode()

    def send(self, content: str) -> None:
        """Returns once Discord has the message."""
        message = {"content": content, "allowed_mentions": {"parse": []}, "flags": _SUPPRESS_EMBEDS}
        pauses, times_limited = iter(RETRY_SECONDS), 0
        while True:
            try:
                response = self._request(msgspec.json.encode(message))
            except (OSError, HTTPException, UnicodeError) as error:
                failure = TEXT("post.unreachable", cause=type(error).__name__)
            else:
                diagnostics.note("posted", status=response.status)
                if 200 <= response.status < 300:
                    return
                if response.status == 429:
                    times_limited += 1
                    self._obey_limit(response, times_limited)
                    continue
                if response.status < 500:
                    raise PostError(TEXT(f"post.{_cause_of(response.status)}", status=response.status))
                failure = TEXT("post.failing", status=response.status)
            if (pause := next(pauses, None)) is None:
                raise PostError(failure)
            self._close_for(pause)

    def _request(self, body: bytes) -> _Response:
        if (wait := self._open_at - time.monotonic()) > 0:
            time.sleep(wait)
        port = self._port or self._connect.default_port
        with closing(self._connect(self._host, port, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", self._path, body, self._headers)
            with connection.getresponse() as answer:
                response = _Response(answer.status, answer.headers, answer.read(_LONGEST_BODY))
        self._open_at = 0.0
        if response.headers.get("X-RateLimit-Remaining") == "0":
            self._close_for(_seconds(response.headers.get("X-RateLimit-Reset-After")) or 0)
        return response

    def _obey_limit(self, response: _Response, times_limited: int) -> None:
        asked = [response.headers.get("Retry-After"), 1]
        with suppress(msgspec.DecodeError, UnicodeError, LookupError, TypeError, RecursionError):
            asked.insert(0, msgspec.json.decode(response.body)["retry_after"])
        seconds = next(seconds for seconds in map(_seconds, asked) if seconds is not None)
        if times_limited > RATE_LIMIT_RETRIES or seconds > LONGEST_WAIT_SECONDS:
            raise PostError(TEXT("post.limited", seconds=math.ceil(seconds)))
        self._close_for(seconds)

    def _close_for(self, seconds: float) -> None:
        self._open_at = max(self._open_at, time.monotonic() + min(seconds, LONGEST_WAIT_SECONDS))


def _cause_of(status: int) -> str:
    return "gone" if status in (401, 403, 404) else "redirected" if 300 <= status < 400 else "rejected"


def _seconds(given: object) -> float | None:
    with suppress(ValueError, OverflowError):
        if isinstance(given, str | int | float) and 0 <= (seconds := float(given)) < math.inf:
            return seconds
    return None
