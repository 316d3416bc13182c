"""POST requests to one address, tried again where that can help. No error repeats the address."""

import math
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from email.utils import parsedate_to_datetime
from http.client import HTTPConnection, HTTPException, HTTPMessage, HTTPSConnection
from ssl import SSLCertVerificationError
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit, urlunsplit

from ...events import AsaltoError
from ...events.causes import system_cause
from .. import diagnostics
from ..addresses import is_loopback
from ..texts import TEXT, CallError

TIMEOUT_SECONDS = 10
RETRY_SECONDS = (0.5, 1, 2)  # after a server's error or a lost connection
RATE_LIMIT_RETRIES = 8
LONGEST_WAIT_SECONDS = 1800

_LONGEST_BODY = 64_000
_REFUSALS = {401: "unauthorised", 403: "unauthorised", 404: "gone", 410: "gone", 415: "other-format"}
# By OpenSSL's code. Any other is one that no known authority has signed.
_CERTIFICATE_FAULTS = {9: "out-of-date", 10: "out-of-date", 62: "other-host", 64: "other-host"}


class PostError(AsaltoError):
    """A message could not be posted."""


class Blocked(PostError):
    """The receiver will never take this message, but may take the next."""


class Response(NamedTuple):
    status: int
    headers: HTTPMessage
    body: bytes


def read_address(address: str) -> SplitResult:
    try:
        url = urlsplit(address.strip())
        has_host = url.hostname and url.port != 0
    except ValueError:
        raise CallError(TEXT("post.bad-address")) from None
    is_plain = all("!" <= character <= "~" for character in address.strip())
    if not (is_plain and has_host and url.scheme in ("http", "https")) or url.username is not None:
        raise CallError(TEXT("post.bad-address"))
    if url.scheme == "http" and not is_loopback(url.hostname or ""):
        raise CallError(TEXT("post.not-encrypted"))
    return url


class Webhook:
    """`http.client` knows neither redirects nor proxies, so nothing goes anywhere but to this address."""

    def __init__(self, url: SplitResult, headers: Mapping[str, str]) -> None:
        self._connect = HTTPSConnection if url.scheme == "https" else HTTPConnection
        self.host, self.port = url.hostname or "", url.port or self._connect.default_port
        self._target = urlunsplit(("", "", url.path or "/", url.query, ""))
        self._headers = headers
        self._open_at = 0.0

    def send(self, body: bytes) -> None:
        """Returns once the receiver has it."""
        pauses, times_limited = iter(RETRY_SECONDS), 0
        while True:
            try:
                response = self._request(body)
            except SSLCertVerificationError as error:
                fault = _CERTIFICATE_FAULTS.get(error.verify_code, "untrusted")
                raise PostError(TEXT(f"post.certificate-{fault}")) from None
            except (OSError, HTTPException, UnicodeError) as error:
                cause = system_cause(error) if isinstance(error, OSError) else type(error).__name__
                failure = TEXT("post.unreachable", cause=cause)
            else:
                diagnostics.note("posted", status=response.status)
                wait = self.wait_after(response)
                self._close_for(wait or 0)
                if 200 <= response.status < 300:
                    return
                if response.status == 429:
                    times_limited += 1
                    self._obey_limit(1 if wait is None else wait, times_limited)
                    continue
                if response.status < 500:
                    raise self.refusal_in(response)
                failure = TEXT("post.failing", status=response.status)
            if (pause := next(pauses, None)) is None:
                raise PostError(failure)
            self._close_for(pause)

    def wait_after(self, response: Response) -> float | None:
        """The seconds that the receiver asks to be left alone. `Retry-After` may be a date."""
        asked = response.headers.get("Retry-After", "")
        with suppress(ValueError, OverflowError):
            return max(parsedate_to_datetime(asked).timestamp() - time.time(), 0)
        return seconds_in(asked)

    def refusal_in(self, response: Response) -> PostError:
        cause = "redirected" if response.status < 400 else _REFUSALS.get(response.status, "rejected")
        return PostError(TEXT(f"post.{cause}", status=response.status))

    def _request(self, body: bytes) -> Response:
        if (wait := self._open_at - time.monotonic()) > 0:
            time.sleep(wait)
        self._open_at = 0.0
        with closing(self._connect(self.host, self.port, timeout=TIMEOUT_SECONDS)) as connection:
            connection.request("POST", self._target, body, self._headers)
            with connection.getresponse() as answer:
                return Response(answer.status, answer.headers, answer.read(_LONGEST_BODY))

    def _obey_limit(self, seconds: float, times_limited: int) -> None:
        if times_limited > RATE_LIMIT_RETRIES or seconds > LONGEST_WAIT_SECONDS:
            raise PostError(TEXT("post.limited", seconds=math.ceil(seconds)))
        self._close_for(seconds)

    def _close_for(self, seconds: float) -> None:
        self._open_at = max(self._open_at, time.monotonic() + min(seconds, LONGEST_WAIT_SECONDS))


def seconds_in(given: object) -> float | None:
    with suppress(ValueError, OverflowError):
        if isinstance(given, str | int | float) and 0 <= (seconds := float(given)) < math.inf:
            return seconds
    return None
