"""A fight's page, and what it asks for."""

from urllib.parse import quote

from starlette.responses import HTMLResponse, RedirectResponse, Response

from ..calls import Call, whole_number
from ..denials import Denied
from ..pages import asset, live_page
from ..pictures import MEDIA_TYPE
from ..viewpoint import Viewpoint

_MOST_ENTRIES = 200
_FOR_GOOD = {"Cache-Control": "private, max-age=31536000, immutable"}
_AT_HAND = {"Cache-Control": "max-age=0, stale-while-revalidate=31536000"}  # even when the host is not


async def page(call: Call) -> Response:
    seat = call.visitor.playing_seat
    mode = "master" if call.visitor.is_master else "seat" if seat and seat.combatants else "players"

    def draw(seen: Viewpoint) -> str:
        return live_page(seen.state(), seen.words, call.language, mode, seen.bookmark(), seen.opening())

    return HTMLResponse(await call.see(draw))


async def add_slash(call: Call) -> Response:
    """The page's own addresses are relative, and so is this one: it holds behind any proxy."""
    query = call.request.scope["query_string"].decode("latin-1")
    return RedirectResponse(f"./{quote(call.fight.place.name, safe='')}/{query and '?'}{query}")


async def static(call: Call) -> Response:
    if not (found := asset(call.request.path_params["file"])):
        raise Denied(404, "no-route")
    headers = _AT_HAND if call.request.path_params["file"] == "scripts/recover.js" else None
    return Response(found.text, headers=headers, media_type=found.media_type)


async def news(call: Call) -> Response:
    def since_bookmark(seen: Viewpoint) -> object:
        if not seen.has_bookmark(call.request.query_params.get("bookmark", "")):
            raise Denied(409, "another-fight")
        if call.number("first"):
            return seen.first_news(call.language)
        return seen.news(call.number("head"), call.language)

    return await call.show(since_bookmark)


async def scene(call: Call) -> Response:
    return await call.show(lambda seen: seen.frame(call.number("step"), call.language))


async def entries(call: Call) -> Response:
    asked = call.request.query_params.get("steps", "").split(",")[:_MOST_ENTRIES]
    numbers = [whole_number("steps", text) for text in asked]
    return await call.show(lambda seen: seen.entries(numbers, call.language))


async def map_parts(call: Call) -> Response:
    names = call.request.query_params.get("parts", "").split(",")
    return await call.show(lambda seen: seen.map_parts(call.number("step"), names, call.language))


async def picture(call: Call) -> Response:
    """One that the view has not shown is answered like one that does not exist."""
    image = await call.see(lambda seen: seen.picture(call.request.path_params["digest"]))
    if image is None:
        raise Denied(404, "no-route")
    return Response(image, headers=_FOR_GOOD, media_type=MEDIA_TYPE)
