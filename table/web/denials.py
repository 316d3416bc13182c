"""Requests that are not taken, and what is said of them."""

from collections.abc import Mapping
from math import ceil

import msgspec
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response

from ...engine import InputError, Refused
from ...events import AsaltoError
from ...events.errors import RETRY_SECONDS, will_pass
from ...events.text import Message
from ..texts import TEXT, CallError

_ASKED_AMISS = {"no-such-step": 404, "no-such-round": 404, "bad-name": 400, "exists": 409}


class Denied(AsaltoError):
    def __init__(self, status: int, code: str, **facts: object) -> None:
        super().__init__(TEXT(f"denied.{code}", **facts))
        self.status = status


class TooMany(Denied):
    def __init__(self, code: str, limit: float, seconds: float) -> None:
        super().__init__(429, code, limit=limit)
        self.seconds = seconds


def status_of(error: AsaltoError) -> int:
    if isinstance(error, Denied):
        return error.status
    return 422 if isinstance(error, Refused | InputError | CallError) else _ASKED_AMISS.get(error.code, 503)


def denial(request: Request, error: AsaltoError, language: str, is_trusted: bool = False) -> Response:
    """A store's own words name its paths and its server, so they are only for those who are trusted."""
    status, headers = status_of(error), _retry_after(error)
    reason = (error.message if is_trusted or status != 503 else _discreet(error)).say(language)
    if "text/html" in request.headers.get("accept", ""):
        return PlainTextResponse(reason, status, headers)
    body = msgspec.json.encode({"status": "refused", "reason": reason, "code": error.code})
    return Response(body, status, headers, "application/json")


def _discreet(error: AsaltoError) -> Message:
    own = f"unavailable.{error.code}"
    return TEXT(own) if own in TEXT else TEXT("unavailable.other", cause=error.code)


def _retry_after(error: AsaltoError) -> Mapping[str, str]:
    if isinstance(error, TooMany):
        return {"Retry-After": str(ceil(error.seconds))}
    return {"Retry-After": str(RETRY_SECONDS)} if will_pass(error) else {}
