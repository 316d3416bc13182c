"""The pages that nobody touches: the television, and the overlay of a stream."""

from starlette.responses import HTMLResponse, Response

from ..calls import Call
from ..pages import render
from ..viewpoint import Viewpoint


async def television(call: Call) -> Response:
    return await _screen(call, "tv", ("theme", "cards", "map", "screens", "tv"))


async def overlay(call: Call) -> Response:
    return await _screen(call, "overlay", ("theme", "cards", "screens", "overlay"))


async def _screen(call: Call, mode: str, styles: tuple[str, ...]) -> Response:
    """Whatever key it is opened with, the page is made from the players' view, and asks for no other."""

    def draw(seen: Viewpoint) -> str:
        data: dict[str, object] = {"bookmark": seen.bookmark(), "view": "players"}
        return render(f"{mode}.html", seen.state(), seen.words, call.language, data, mode=mode, styles=styles)

    return HTMLResponse(await call.fight.run(lambda fight: draw(fight.viewpoint("players"))))
