"""The way from a request to its route's handler, past every check, and back."""

from contextlib import ExitStack
from urllib.parse import unquote

from attrs import evolve
from starlette import routing
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from ...engine import limits
from ...events import AsaltoError
from ...events.errors import minding_descriptors
from ...events.text import LANGUAGES
from .. import diagnostics
from ..texts import TEXT
from . import bodies
from .access import Access, key_in
from .calls import Call
from .denials import Denied, denial
from .host import ABSENT, Host
from .routes import FIGHT, ROUTES, Route

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # an address may hold a key
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}
_FOR_OVERLAYS = {
    "Access-Control-Allow-Headers": "Authorization, Last-Event-ID",
    "Access-Control-Expose-Headers": "Retry-After",
    "Vary": "Origin",
}


def site_of(host: Host) -> Starlette:
    def no_route(request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        response = denial(request, Denied(error.status_code, "no-route"), _language_of(request, host))
        response.headers.update({**HEADERS, **(error.headers or {})})
        return response

    if host.only:
        own = [row for row in ROUTES if row.path.startswith(f"{FIGHT}/") and row.access is not Access.HOST]
        by_path = [(row.path.removeprefix(FIGHT), row) for row in own]
    else:
        by_path = [(row.path, row) for row in ROUTES]
    public = host.guard.public
    prefixes = dict.fromkeys([unquote(public.path) if public else "", ""])  # a proxy may strip it, or not
    routes = [
        routing.Route(prefix + path, _Endpoint(host, row), methods=_methods_of(row))
        for prefix in prefixes
        for path, row in by_path
    ]
    site = Starlette(routes=routes, exception_handlers={HTTPException: no_route})
    site.router.redirect_slashes = not public  # it would lead to the address that the proxy uses
    return site


def _methods_of(route: Route) -> list[str]:
    """An overlay's browser asks leave before it sends a header."""
    return [route.method, "OPTIONS"] if route.access is Access.PLAYERS else [route.method]


def _language_of(request: Request, host: Host) -> str:
    asked = request.query_params.get("lang")
    return asked if asked is not None and asked in LANGUAGES else host.language


class _Endpoint:
    def __init__(self, host: Host, route: Route) -> None:
        self._host, self._route = host, route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as until_answered:
            response = await self._answer(Request(scope, receive), until_answered)
            for name, value in HEADERS.items():
                response.headers.setdefault(name, value)
            await response(scope, receive, send)

    async def _answer(self, request: Request, until_answered: ExitStack) -> Response:
        overlay = call = None
        try:
            with minding_descriptors():
                overlay = self._host.guard.check(request, self._route.access is Access.PLAYERS)
                if request.method == "OPTIONS":
                    response = Response(status_code=204)
                else:
                    call = await self._admit(request, until_answered, bool(overlay))
                    response = await self._route.handler(call)
        except ClientDisconnect:
            response = Response(status_code=400)
        except Exception as error:
            is_trusted = call is not None and call.visitor.is_master
            response = denial(request, self._cause(error), _language_of(request, self._host), is_trusted)
        if overlay:
            response.headers.update({"Access-Control-Allow-Origin": overlay, **_FOR_OVERLAYS})
        return response

    async def _admit(self, request: Request, until_answered: ExitStack, is_overlay: bool) -> Call:
        host, fight, body = self._host, None, ""
        if self._route.path.startswith(FIGHT):
            fight = host.only or host.fight(request.path_params["fight"])
        if fight and not self._route.takes_upload:
            # Before the key is checked, or a body that was held back could outlast a revocation.
            body = await bodies.read_text(request, limits.REQUEST_SIZE, host.limits.body_pause_seconds)
        visitor = await host.admit(key_in(request), fight, self._route.access)
        if is_overlay and visitor.is_master:
            raise Denied(403, "foreign-origin")
        if self._route.access is Access.PLAYERS and request.query_params.get("view") == "players":
            visitor = evolve(visitor, only_watches=True)
        return Call(request, host, visitor, _language_of(request, host), until_answered, fight, body)

    def _cause(self, error: Exception) -> AsaltoError:
        if not isinstance(error, AsaltoError):
            diagnostics.note("fault", exc_info=error)
            return AsaltoError(TEXT("cli.bug", cause=type(error).__name__))
        is_absent = error.code in ABSENT and self._route.path.startswith(FIGHT) and not self._host.only
        return Denied(404, "no-such-fight") if is_absent else error
