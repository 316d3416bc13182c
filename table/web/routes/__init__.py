"""Every route, with the least that its visitor must be. Those under `/_/` are the pages' own.

A new route is a handler and a row. A fight that is served alone has the rows under FIGHT at `/`, but for
the host's.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from starlette.responses import Response

from ..access import Access
from ..calls import Call
from . import following, keys, lines, lobby, page, shelf

FIGHT = "/f/{fight}"


class Route(NamedTuple):
    method: str
    path: str
    access: Access
    handler: Callable[[Call], Awaitable[Response]]


ROUTES = (
    Route("GET", "/", Access.HOST, lobby.page),
    Route("GET", "/fights", Access.HOST, shelf.listing),
    Route("POST", "/fights", Access.HOST, shelf.create),
    Route("PUT", "/fights/{name}", Access.HOST, shelf.upload),
    Route("GET", "/_/static/{file:path}", Access.ANYONE, page.static),
    Route("GET", FIGHT, Access.ANYONE, page.add_slash),
    Route("GET", f"{FIGHT}/", Access.PLAYERS, page.page),
    Route("GET", f"{FIGHT}/state", Access.PLAYERS, following.state),
    Route("GET", f"{FIGHT}/events", Access.PLAYERS, following.events),
    Route("POST", f"{FIGHT}/lines", Access.SEAT, lines.reply),
    Route("GET", f"{FIGHT}/seats", Access.MASTER, keys.seats),
    Route("POST", f"{FIGHT}/seats", Access.MASTER, keys.give),
    Route("DELETE", f"{FIGHT}/seats/{{player:path}}", Access.MASTER, keys.revoke),
    Route("GET", f"{FIGHT}/key", Access.MASTER, keys.masters),
    Route("POST", f"{FIGHT}/key", Access.MASTER, keys.renew),
    Route("GET", f"{FIGHT}/backup", Access.HOST, shelf.download),
    Route("GET", f"{FIGHT}/_/static/{{file:path}}", Access.ANYONE, page.static),
    Route("GET", f"{FIGHT}/_/news", Access.PLAYERS, page.news),
    Route("GET", f"{FIGHT}/_/scene", Access.PLAYERS, page.scene),
    Route("GET", f"{FIGHT}/_/entries", Access.PLAYERS, page.entries),
    Route("GET", f"{FIGHT}/_/map", Access.PLAYERS, page.map_parts),
    Route("GET", f"{FIGHT}/_/pictures/{{digest}}", Access.PLAYERS, page.picture),
    Route("GET", f"{FIGHT}/_/typed", Access.MASTER, page.typed),
    Route("POST", f"{FIGHT}/_/lines", Access.SEAT, lines.rows),
    Route("POST", f"{FIGHT}/_/completions", Access.MASTER, lines.completions),
)
