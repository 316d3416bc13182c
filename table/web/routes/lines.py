"""Playing lines, as the game master or as a seat."""

from collections.abc import Callable, Sequence

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from ....engine import limits
from ....engine.language import Completion, RosterPool, complete
from ....events import AsaltoError, LogError
from ...service.dispatch import Forecast
from ...service.replies import Reply, seal_rows
from ..calls import Call, as_json
from ..denials import status_of
from ..entries import rows_of
from ..open_fight import OpenFight

_MOST_COMPLETIONS = 50


async def reply(call: Call) -> Response:
    return await _play(call, lambda reply: msgspec.Raw(reply.to_json(call.language)))


async def rows(call: Call, rosters: Sequence[RosterPool] = ()) -> Response:
    """As `reply`, in styled rows. They lack the seal, since a page shows only the players', in its log."""

    def styled(reply: Reply) -> object:
        seal = rows_of(seal_rows(reply.seal), call.language)
        return {
            "step": reply.step,
            "seq": msgspec.json.decode(reply.events[-1])["seq"] if reply.events else None,
            "code": reply.refusal and reply.refusal.code,
            "reason": reply.refusal and reply.refusal.say(call.language),
            "rows": [row for row in rows_of(reply.rows, call.language) if row not in seal],
        }

    return await _play(call, styled, rosters)


async def completions(call: Call) -> Response:
    def offers(fight: OpenFight) -> list[Completion]:
        with fight.referee.reading():
            return complete(call.body, fight.referee.scope(), call.language)[:_MOST_COMPLETIONS]

    return as_json(await call.fight.run(offers) if len(call.body) <= limits.LINE_LENGTH else [])


async def _play(
    call: Call, present: Callable[[Reply], object], rosters: Sequence[RosterPool] = ()
) -> Response:
    seat = call.visitor.seat

    def respond(reply: Reply) -> Response:
        if reply.refusal and _is_outage(reply.refusal, call):
            raise reply.refusal
        return as_json(present(reply))

    def play(fight: OpenFight) -> Response | Forecast:
        with fight.drawing_on(rosters):
            begun = fight.dispatcher(call.visitor.view).begin_json(call.body, call.language, seat)
            return respond(begun) if isinstance(begun, Reply) else begun

    if seat:
        call.host.pace.take(seat.key)
    played = await call.fight.run(play)
    if isinstance(played, Response):
        return played
    async with call.host.forecasts:
        return await run_in_threadpool(lambda: respond(played.reply()))


def _is_outage(refusal: AsaltoError, call: Call) -> bool:
    """Whether it is the request that fails. A file's trouble stays in the game master's reply."""
    if not isinstance(refusal, LogError) or status_of(refusal) != 503:
        return False
    return refusal.code == "moved" or not (call.visitor.is_master and call.fight.place.file)
