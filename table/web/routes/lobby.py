"""The host's own page: a link to each fight."""

from starlette.concurrency import run_in_threadpool
from starlette.responses import HTMLResponse, Response

from ..calls import Call
from ..pages import lobby_page


async def page(call: Call) -> Response:
    host, key = call.host, call.visitor.key

    def draw() -> str:
        links = {fight.name: f"{host.path_of(fight.name)}?key={key}" for fight in host.store.list()}
        return lobby_page(links, call.language)

    return HTMLResponse(await run_in_threadpool(draw))
