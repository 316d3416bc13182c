"""The host's own page. Its script asks `shelf` for the fights."""

from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from ..calls import Call
from ..examples import games
from ..pages import lobby_page


async def page(call: Call) -> Response:
    return HTMLResponse(await run_in_threadpool(lambda: lobby_page(games(call.language), call.language)))
