"""What the set-up panel asks of the game, and the map files that are dropped on it."""

from functools import partial
from typing import Annotated

import msgspec
from starlette.responses import Response

from ....engine import limits
from ....engine.content import read_map_file, read_picture_map
from .. import uploads
from ..access import Access
from ..calls import Call, as_json, form_in
from ..open_fight import OpenFight
from ..setup.faults import Fault, first_fault
from ..setup.form import Form, form_of
from ..setup.switches import Switches, switches_of

_MAP_SUFFIXES = (".dd2vtt", ".df2vtt", ".uvtt", ".json")
_MOST_PARTS = 200


class _Line(msgspec.Struct, forbid_unknown_fields=True):
    parts: Annotated[list[str], msgspec.Meta(max_length=_MOST_PARTS)]


async def form(call: Call) -> Response:
    def of_game(fight: OpenFight) -> Form:
        with fight.referee.reading():
            return form_of(fight.referee.scope(), call.language)

    has_lobby = call.visitor.access is Access.HOST and not call.host.only
    return as_json({"form": await call.fight.run(of_game), "has_lobby": has_lobby})


async def fault(call: Call) -> Response:
    parts = form_in(call.body, _Line).parts

    def of_line(fight: OpenFight) -> Fault | None:
        with fight.referee.reading():
            return first_fault(parts, fight.referee.scope(), call.language)

    return as_json(await call.fight.run(of_line))


async def switches(call: Call) -> Response:
    def of_now(fight: OpenFight) -> Switches:
        with fight.referee.reading() as timeline:
            return switches_of(timeline.state, fight.referee.rules, call.language)

    return as_json(await call.fight.run(of_now))


async def lay_map(call: Call) -> Response:
    """A Universal VTT file, or a picture that is `?width=` cells across."""
    of_picture = partial(read_picture_map, width=call.number("width"))
    upload = await uploads.receive(call, limits.PICTURE_BYTES)
    map_file = await upload.read(read_map_file if upload.path.suffix.lower() in _MAP_SUFFIXES else of_picture)
    await call.fight.run(lambda fight: fight.referee.lay_map(f"map {upload.path.name}", map_file))
    return as_json({"columns": map_file.width, "rows": map_file.height})
