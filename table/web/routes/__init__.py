"""Every route, with the least that its visitor must be. Those under `/_/` are the pages' own.

A new route is a handler and a row. A fight that is served alone has the rows under FIGHT at `/`, but for
the host's.
"""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from starlette.responses import Response

from ..access import Access
from ..calls import Call
from . import (
    desk,
    following,
    invitations,
    keys,
    lines,
    lobby,
    page,
    phone,
    rosters,
    screens,
    setup,
    shelf,
    steps,
)

FIGHT = "/f/{fight}"


class Route(NamedTuple):
    method: str
    path: str
    access: Access
    handler: Callable[[Call], Awaitable[Response]]
    takes_upload: bool = False  # under FIGHT: the handler reads the body, which may be large


ROUTES = (
    Route("GET", "/", Access.HOST, lobby.page),
    Route("GET", "/fights", Access.HOST, shelf.listing),
    Route("POST", "/fights", Access.HOST, shelf.create),
    Route("PUT", "/fights/{name}", Access.HOST, shelf.upload),
    Route("GET", "/_/static/{file:path}", Access.ANYONE, page.static),
    Route("GET", FIGHT, Access.ANYONE, page.add_slash),
    Route("GET", f"{FIGHT}/", Access.PLAYERS, page.page),
    Route("GET", f"{FIGHT}/tv", Access.PLAYERS, screens.television),
    Route("GET", f"{FIGHT}/overlay", Access.PLAYERS, screens.overlay),
    Route("GET", f"{FIGHT}/state", Access.PLAYERS, following.state),
    Route("GET", f"{FIGHT}/events", Access.PLAYERS, following.events),
    Route("POST", f"{FIGHT}/lines", Access.SEAT, lines.reply),
    Route("GET", f"{FIGHT}/seats", Access.MASTER, keys.seats),
    Route("POST", f"{FIGHT}/seats", Access.MASTER, keys.give),
    Route("DELETE", f"{FIGHT}/seats/{{player:path}}", Access.MASTER, keys.revoke),
    Route("GET", f"{FIGHT}/key", Access.MASTER, keys.masters),
    Route("POST", f"{FIGHT}/key", Access.MASTER, keys.renew),
    Route("GET", f"{FIGHT}/backup", Access.HOST, shelf.download),
    Route("GET", f"{FIGHT}/_/setup/form", Access.MASTER, setup.form),
    Route("POST", f"{FIGHT}/_/setup/fault", Access.MASTER, setup.fault),
    Route("GET", f"{FIGHT}/_/setup/switches", Access.MASTER, setup.switches),
    Route("POST", f"{FIGHT}/_/setup/map", Access.MASTER, setup.lay_map, takes_upload=True),
    Route("GET", f"{FIGHT}/_/rosters/own", Access.MASTER, rosters.own),
    Route("POST", f"{FIGHT}/_/rosters/file", Access.MASTER, rosters.file, takes_upload=True),
    Route("POST", f"{FIGHT}/_/rosters/pasted", Access.MASTER, rosters.pasted, takes_upload=True),
    Route("POST", f"{FIGHT}/_/rosters/fight", Access.HOST, rosters.fight),
    Route("POST", f"{FIGHT}/_/rosters/seats", Access.HOST, rosters.seats),
    Route("POST", f"{FIGHT}/_/rosters/lines", Access.MASTER, rosters.line),
    Route("POST", f"{FIGHT}/_/invitations", Access.MASTER, invitations.listing),
    Route("GET", f"{FIGHT}/_/static/{{file:path}}", Access.ANYONE, page.static),
    Route("GET", f"{FIGHT}/_/news", Access.PLAYERS, page.news),
    Route("GET", f"{FIGHT}/_/scene", Access.PLAYERS, page.scene),
    Route("GET", f"{FIGHT}/_/entries", Access.PLAYERS, page.entries),
    Route("GET", f"{FIGHT}/_/record", Access.PLAYERS, phone.record),
    Route("GET", f"{FIGHT}/_/seat", Access.SEAT, phone.seat),
    Route("GET", f"{FIGHT}/_/map", Access.PLAYERS, page.map_parts),
    Route("GET", f"{FIGHT}/_/pictures/{{digest}}", Access.PLAYERS, page.picture),
    Route("GET", f"{FIGHT}/_/explanation", Access.PLAYERS, steps.explanation),
    Route("GET", f"{FIGHT}/_/changeable", Access.MASTER, steps.changeable),
    Route("POST", f"{FIGHT}/_/amendment", Access.MASTER, steps.amendment),
    Route("POST", f"{FIGHT}/_/supposed", Access.MASTER, steps.supposed),
    Route("POST", f"{FIGHT}/_/lines", Access.SEAT, lines.rows),
    Route("POST", f"{FIGHT}/_/completions", Access.MASTER, lines.completions),
    Route("GET", f"{FIGHT}/_/combatant", Access.SEAT, desk.combatant),
    Route("POST", f"{FIGHT}/_/draft", Access.SEAT, desk.draft),
    Route("POST", f"{FIGHT}/_/preview", Access.SEAT, desk.preview),
    Route("POST", f"{FIGHT}/_/reach", Access.SEAT, desk.reach),
    Route("POST", f"{FIGHT}/_/odds", Access.MASTER, desk.odds),
)
