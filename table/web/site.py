"""The routes. `/`, `/state`, `/events` and `/lines` are public; those under `/_/` are the page's own."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from typing import NamedTuple, TypeAlias

import msgspec
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response, StreamingResponse
from starlette.routing import Route

from ...engine import limits
from ...engine.language import Completion, complete
from ...events import AsaltoError
from ...events.text import LANGUAGES
from .. import diagnostics
from ..service.dispatch import Dispatcher
from ..service.replies import Reply
from ..texts import TEXT
from .entries import rows_of
from .feed import Feed
from .guard import Denied, Guard, read_body
from .pages import asset, live_page
from .pictures import MEDIA_TYPE
from .viewpoint import Viewpoint

_MOST_ENTRIES = 200
_MOST_COMPLETIONS = 50
_LINES_AT_ONCE = 8  # the referee takes them in turn, but a forecast keeps none waiting
_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}

HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; "
    "img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",  # the game master's address holds the key
    "Cache-Control": "no-store",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class AuthorisedRequest(NamedTuple):
    """A request that has been admitted, with the only view that it may be answered from."""

    request: Request
    is_master: bool
    viewpoint: Viewpoint
    language: str

    def number(self, name: str) -> int:
        return _number(name, self.request.query_params.get(name, "0"))


Handler: TypeAlias = Callable[[AuthorisedRequest], Awaitable[Response]]


class Site:
    def __init__(
        self, dispatcher: Dispatcher, master: Viewpoint, players: Viewpoint, guard: Guard, language: str
    ) -> None:
        self._dispatcher, self._master, self._players = dispatcher, master, players
        self._guard, self._language = guard, language
        self._feeds = {master: Feed(master), players: Feed(players)}
        self._sitting = secrets.token_hex(4)  # by which a page sees that the server was started anew
        # Lines beyond these wait without a thread, so readers always find one.
        self._playing = asyncio.Semaphore(_LINES_AT_ONCE)
        routes = [
            self._route("GET", "/", self._page),
            self._route("GET", "/state", self._state),
            self._route("GET", "/events", self._events),
            self._route("POST", "/lines", self._lines, needs_key=True),
            self._route("GET", "/_/static/{name:path}", self._static),
            self._route("GET", "/_/news", self._news),
            self._route("GET", "/_/scene", self._scene),
            self._route("GET", "/_/entries", self._entries),
            self._route("GET", "/_/map", self._map),
            self._route("GET", "/_/pictures/{digest}", self._picture),
            self._route("GET", "/_/typed", self._typed, needs_key=True),
            self._route("POST", "/_/lines", self._rows, needs_key=True),
            self._route("POST", "/_/completions", self._completions, needs_key=True),
        ]
        self.app = Starlette(
            routes=routes, lifespan=self._watching, exception_handlers={HTTPException: self._no_route}
        )

    def end_streams(self) -> None:
        for feed in self._feeds.values():
            feed.close()

    @asynccontextmanager
    async def _watching(self, _: Starlette) -> AsyncIterator[None]:
        async with asyncio.TaskGroup() as tasks:
            fight = self._dispatcher.referee.place
            watchers = [tasks.create_task(feed.watch(fight)) for feed in self._feeds.values()]
            yield
            self.end_streams()
            for watcher in watchers:
                watcher.cancel()

    def _route(self, method: str, path: str, handler: Handler, needs_key: bool = False) -> Route:
        async def endpoint(request: Request) -> Response:
            try:
                is_master = self._guard.admit(request)
                if needs_key and not is_master:
                    raise Denied(403, "needs-key")
                viewpoint = self._master if is_master else self._players
                response = await handler(
                    AuthorisedRequest(request, is_master, viewpoint, self._language_of(request))
                )
            except AsaltoError as error:
                return self._failure(request, error)
            except ClientDisconnect:
                return Response(status_code=400)
            except Exception as error:
                diagnostics.note("fault", exc_info=error)
                return self._failure(request, AsaltoError(TEXT("cli.bug", cause=type(error).__name__)))
            for name, value in HEADERS.items():
                response.headers.setdefault(name, value)
            return response

        return Route(path, endpoint, methods=[method])

    def _language_of(self, request: Request) -> str:
        asked = request.query_params.get("lang")
        return asked if asked is not None and asked in LANGUAGES else self._language

    def _no_route(self, request: Request, error: Exception) -> Response:
        assert isinstance(error, HTTPException)
        response = self._failure(request, Denied(error.status_code, "no-route"))
        response.headers.update(error.headers or {})
        return response

    def _failure(self, request: Request, error: AsaltoError) -> Response:
        status = error.status if isinstance(error, Denied) else 404 if error.code == "no-such-step" else 503
        reason = error.say(self._language_of(request))
        if "text/html" in request.headers.get("accept", ""):
            return PlainTextResponse(reason, status, HEADERS)
        body = msgspec.json.encode({"status": "refused", "reason": reason, "code": error.code})
        return Response(body, status, HEADERS, "application/json")

    async def _page(self, call: AuthorisedRequest) -> Response:
        state = await run_in_threadpool(call.viewpoint.state)
        page = live_page(state, call.viewpoint.words, call.language, call.is_master, self._sitting)
        return HTMLResponse(page)

    async def _static(self, call: AuthorisedRequest) -> Response:
        if not (found := asset(call.request.path_params["name"])):
            raise Denied(404, "no-route")
        return Response(found.text, media_type=found.media_type)

    async def _state(self, call: AuthorisedRequest) -> Response:
        return await _json(lambda: call.viewpoint.state_json(call.language))

    async def _events(self, call: AuthorisedRequest) -> Response:
        # A browser that reconnects asks for the same address again, so the header is the newer of the two.
        resumed = call.request.headers.get("last-event-id")
        after = _number("Last-Event-ID", resumed) if resumed else call.number("after")
        return StreamingResponse(self._feeds[call.viewpoint].stream(after), media_type="text/event-stream")

    async def _news(self, call: AuthorisedRequest) -> Response:
        if call.request.query_params.get("sitting") != self._sitting:
            raise Denied(409, "restarted")
        return await _json(lambda: call.viewpoint.news(call.number("head"), call.language))

    async def _scene(self, call: AuthorisedRequest) -> Response:
        return await _json(lambda: call.viewpoint.frame(call.number("step"), call.language))

    async def _entries(self, call: AuthorisedRequest) -> Response:
        asked = call.request.query_params.get("steps", "").split(",")[:_MOST_ENTRIES]
        numbers = [_number("steps", text) for text in asked]
        return await _json(lambda: call.viewpoint.entries(numbers, call.language))

    async def _map(self, call: AuthorisedRequest) -> Response:
        names = call.request.query_params.get("parts", "").split(",")
        return await _json(lambda: call.viewpoint.map_parts(call.number("step"), names, call.language))

    async def _picture(self, call: AuthorisedRequest) -> Response:
        """One that the view has not shown is answered like one that does not exist."""
        picture = await run_in_threadpool(call.viewpoint.picture, call.request.path_params["digest"])
        if picture is None:
            raise Denied(404, "no-route")
        return Response(picture, headers=_FOR_GOOD, media_type=MEDIA_TYPE)

    async def _typed(self, call: AuthorisedRequest) -> Response:
        return await _json(lambda: call.viewpoint.typed(call.number("step")))

    async def _lines(self, call: AuthorisedRequest) -> Response:
        reply = await self._play(call)
        return await _json(lambda: msgspec.Raw(reply.to_json(call.language)))

    async def _rows(self, call: AuthorisedRequest) -> Response:
        """As `/lines`, with the reply in styled rows."""
        reply, language = await self._play(call), call.language
        reason = reply.refusal and reply.refusal.say(language)
        return await _json(
            lambda: {"step": reply.step, "reason": reason, "rows": rows_of(reply.rows, language)}
        )

    async def _play(self, call: AuthorisedRequest) -> Reply:
        sent = await read_body(call.request)
        async with self._playing:
            return await run_in_threadpool(self._dispatcher.handle_json, sent, call.language)

    async def _completions(self, call: AuthorisedRequest) -> Response:
        text, referee = await read_body(call.request), self._dispatcher.referee

        def offers() -> list[Completion]:
            with referee.reading():
                return complete(text, referee.scope(), call.language)[:_MOST_COMPLETIONS]

        return await _json(offers if len(text) <= limits.LINE_LENGTH else list)


async def _json(work: Callable[[], object]) -> Response:
    body = await run_in_threadpool(lambda: msgspec.json.encode(work()))
    return Response(body, media_type="application/json")


def _number(name: str, text: str) -> int:
    if not re.fullmatch("[0-9]{1,18}", text):
        raise Denied(400, "not-a-number", name=name)
    return int(text)
