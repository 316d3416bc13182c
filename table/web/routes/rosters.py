"""Sheets to add from: the game's own, a file's, a pasted text's or an earlier fight's.

Whatever is read is listed for the page, and cached under a digest that lines then name. On a miss, the page
sends the source again with the line in `?line=`: one request, which any host can serve.
"""

from collections.abc import Iterable, Sequence
from hashlib import file_digest, sha256
from pathlib import Path
from typing import NamedTuple

import msgspec
from attrs import evolve
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from ....engine import limits
from ....engine.language import RosterPool
from ....engine.rosters import load_sent, load_sequel, read_pasted
from ....engine.scenarios import Scenario
from ....events.store.places import Place, locate
from ....events.text import Message, Phrase
from ....replays.sources import is_fight_file
from .. import uploads
from ..calls import Call, as_json, form_in
from ..denials import Denied
from ..open_fight import OpenFight
from ..roster_cache import RosterKey
from ..setup.listings import own_sheets, sheets_of
from ..setup.sequel import Option, options_of, seat_again, seats_of
from . import lines


class _Read(NamedTuple):
    digest: str
    pool: RosterPool
    notes: Sequence[str]
    options: Sequence[Option] = ()  # an earlier fight's


class _Arrived(msgspec.Struct, forbid_unknown_fields=True):
    fight: str
    names: set[str]


async def own(call: Call) -> Response:
    rules, pool = await call.fight.run(lambda fight: (fight.referee.rules, fight.referee.pool))
    return as_json({"sheets": await run_in_threadpool(own_sheets, pool, rules, call.language)})


async def file(call: Call) -> Response:
    scenario = await call.fight.run(_scenario_of)
    upload = await uploads.receive(call, call.host.limits.upload_bytes)  # it may be a whole fight

    def read(path: Path) -> _Read:
        if is_fight_file(path):
            return _survivors(locate(path), scenario, call.language)
        pool, notes = load_sent(path, scenario.rules, scenario.weapons)
        return _Read(_digest_of(path), pool, _said(notes, call.language))

    roster = await upload.read(read)
    return await _answer(call, scenario, roster._replace(notes=[*map(upload.as_sent, roster.notes)]))


async def pasted(call: Call) -> Response:
    scenario = await call.fight.run(_scenario_of)

    def read(path: Path) -> _Read:
        pool, notes = read_pasted(path.read_text(encoding="utf-8", errors="replace"), scenario.rules)
        return _Read(_digest_of(path), pool, _said(notes, call.language))

    upload = await uploads.receive(call, limits.FILE_BYTES)
    return await _answer(call, scenario, await upload.read(read))


async def fight(call: Call) -> Response:
    scenario = await call.fight.run(_scenario_of)
    earlier = Place(call.host.store, call.request.query_params.get("name", ""))
    return await _answer(
        call, scenario, await run_in_threadpool(_survivors, earlier, scenario, call.language)
    )


async def seats(call: Call) -> Response:
    """Seats the players of those who have just come from an earlier fight."""
    arrived = form_in(call.body, _Arrived)
    earlier = await run_in_threadpool(seats_of, Place(call.host.store, arrived.fight))

    def give(fight: OpenFight) -> list[str]:
        with fight.referee.reading() as timeline:
            present = arrived.names.intersection(timeline.state.combatants.side_of)
            return seat_again(earlier, present, fight.referee.log)

    return as_json({"players": await call.fight.run(give)})


async def line(call: Call) -> Response:
    """As `/_/lines`, drawing on the rosters in `?digests=`."""
    scenario = await call.fight.run(_scenario_of)
    digests = call.request.query_params.get("digests", "").split(",")
    found = [call.host.rosters.get(_key(call, scenario, digest)) for digest in dict.fromkeys(digests)]
    if not all(found):
        raise Denied(409, "roster-not-here")
    return await lines.rows(call, [*filter(None, found)])


def _scenario_of(fight: OpenFight) -> Scenario:
    """What a roster is read for: the fight's game, and its own weapons."""
    with fight.referee.reading() as timeline:
        return Scenario(fight.referee.rules, weapons=dict(timeline.state.gear.weapons))


def _survivors(earlier: Place, scenario: Scenario, language: str) -> _Read:
    sequel, (pool, notes) = load_sequel(earlier, scenario)
    sheets = msgspec.json.encode([[entry.entrant for entry in pool.entries], pool.weapons, pool.powers])
    # The page has its own words for the options.
    notes = [note for note in notes if not (isinstance(note, Message) and note.key == "options-brought")]
    told = [note.replace(str(earlier), Path(earlier.name).name) for note in _said(notes, language)]
    return _Read(
        sha256(sheets).hexdigest(), pool, told, [*options_of(sequel.options, scenario.rules, language)]
    )


def _digest_of(path: Path) -> str:
    with path.open("rb") as content:
        return file_digest(content, "sha256").hexdigest()


def _said(notes: Iterable[Phrase], language: str) -> list[str]:
    return [note.say(language) for note in notes]


def _key(call: Call, scenario: Scenario, digest: str) -> RosterKey:
    return RosterKey(call.fight.place.name, scenario.rules.id, digest)


async def _answer(call: Call, scenario: Scenario, roster: _Read) -> Response:
    call.host.rosters.keep(_key(call, scenario, roster.digest), roster.pool)
    if sent := call.request.query_params.get("line"):
        return await lines.rows(evolve(call, body=sent), [roster.pool])
    sheets = await run_in_threadpool(sheets_of, roster.pool, scenario.rules, call.language)
    return as_json(
        {"digest": roster.digest, "sheets": sheets, "notes": roster.notes, "options": roster.options}
    )
