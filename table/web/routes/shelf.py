"""The host's fights as wholes: listing, making, copying, importing and downloading them."""

from contextlib import closing
from typing import Any

import msgspec
from attrs import evolve
from starlette.concurrency import run_in_threadpool
from starlette.responses import FileResponse, Response

from ....engine import limits
from ....engine.referee import Referee
from ....engine.scenarios import read_scenario
from ....events import AsaltoError, LogError
from ....events.errors import log_error
from ....events.store.copying import back_up
from ....events.store.keys import master_key
from ....events.store.names import SUFFIX, valid_name
from ....events.store.places import Place, locate
from ....replays.importing import copy_with_new_seed, import_file
from ...texts import TEXT
from .. import bodies
from ..calls import Call, as_json, form_in
from ..denials import Denied
from ..examples import example_of
from ..setup.sequel import make_sequel

_FAULTS_OF_A_FILE = ("foreign", "empty", "cut-short", "damaged", "newer-")


class _NewFight(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    game: str | None = None
    scenario: dict[str, Any] | None = None
    copy: str | None = None
    example: str | None = None
    after: str | None = None

    def __post_init__(self) -> None:
        if [self.game, self.scenario, self.copy, self.example, self.after].count(None) != 4:
            raise ValueError("Give one of `game`, `scenario`, `copy`, `example` and `after`")


async def listing(call: Call) -> Response:
    fights = await run_in_threadpool(call.host.store.list)
    return as_json([fight._asdict() | {"address": call.address_of(fight.name)} for fight in fights])


async def create(call: Call) -> Response:
    body = await bodies.read_text(call.request, limits.FILE_BYTES, call.host.limits.body_pause_seconds)
    return await run_in_threadpool(_create, call, body)


def _create(call: Call, body: str) -> Response:
    new = form_in(body, _NewFight)
    place = _free_place(call, new.name)
    if new.example is not None:
        Referee.create(evolve(example_of(new.example), title=place.name), place).close()
    elif new.after is not None:
        make_sequel(_existing(call, new.after), place)
    elif new.copy is not None:
        copy_with_new_seed(_existing(call, new.copy), place)
    else:
        empty: dict[str, Any] = {"rules": new.game, "title": place.name, "options": {"footprints": True}}
        sent = empty if new.scenario is None else new.scenario
        Referee.create(read_scenario(sent, "scenario", names_files=False), place).close()
    return _made(call, place)


async def upload(call: Call) -> Response:
    place = await run_in_threadpool(_free_place, call, call.request.path_params["name"])
    file, host = call.scratch_file("fight"), call.host
    await bodies.save(call.request, file, host.limits.upload_bytes, host.limits.body_pause_seconds)
    try:
        await run_in_threadpool(import_file, file, place)
    except AsaltoError as error:
        if isinstance(error, LogError) and not error.code.startswith(_FAULTS_OF_A_FILE):
            raise
        cause = error.say(call.language).replace(str(file), TEXT("denied.the-upload").say(call.language))
        raise Denied(422, "bad-upload", cause=cause) from None
    return await run_in_threadpool(_made, call, place)


async def download(call: Call) -> Response:
    file, fight = call.scratch_file("fight"), call.fight.place
    await run_in_threadpool(back_up, fight, locate(file))
    return FileResponse(file, media_type="application/vnd.sqlite3", filename=fight.name + SUFFIX)


def _existing(call: Call, name: str) -> Place:
    if not (place := Place(call.host.store, name)).exists():
        raise Denied(404, "no-such-fight")
    return place


def _free_place(call: Call, name: str) -> Place:
    """The store would refuse it too, but only after the work, or the upload."""
    place = Place(call.host.store, valid_name(name))
    if place.exists():
        raise log_error("exists", path=place.name)
    return place


def _made(call: Call, place: Place) -> Response:
    with closing(place.open()) as log:
        key = master_key(log)
    return as_json({"name": place.name, "key": key, "address": call.address_of(place.name, key)}, 201)
