"""What the desk asks before a line is played. The fight is held only while it is copied, so no line waits."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from ....engine import Refused, limits
from ....replays.forecast.odds import odds_of
from ...service.queries.odds import findings_of
from ..calls import Call, as_json
from ..denials import Denied
from ..desk.drafts import draft_of
from ..desk.previews import preview_of, reach_of
from ..desk.rehearsal import ANY_STEP, Abandoned, Rehearsal
from ..desk.sheets import combatant_of


async def combatant(call: Call) -> Response:
    """Null for someone who is not there, or not to be seen."""

    def look(rehearsal: Rehearsal) -> object:
        named = rehearsal.scope.names.exactly(call.request.query_params.get("name", ""))
        return combatant_of(rehearsal, named[0]) if named else None

    return await _rehearse(call, look)


async def draft(call: Call) -> Response:
    return await _rehearse(call, lambda rehearsal: draft_of(rehearsal, call.body, _closing(call)))


async def preview(call: Call) -> Response:
    return await _rehearse(call, lambda rehearsal: preview_of(rehearsal, call.body, _closing(call)))


async def reach(call: Call) -> Response:
    async with call.host.forecasts:
        return await _rehearse(call, lambda rehearsal: reach_of(rehearsal, call.body))


async def odds(call: Call) -> Response:
    def findings(rehearsal: Rehearsal) -> list[str]:
        with suppress(Refused):
            if command := rehearsal.read(call.body):
                odds = odds_of(rehearsal.state, rehearsal.rules, command, ANY_STEP, rehearsal.heed)
                is_at_stake = odds.harm or odds.passes or odds.success is not None
                return [*map(rehearsal.say, findings_of(odds, rehearsal.state))] if is_at_stake else []
        return []

    async with call.host.forecasts:
        return await _rehearse(call, findings)


def _closing(call: Call) -> str:
    return call.request.query_params.get("closing", "")


async def _rehearse(call: Call, work: Callable[[Rehearsal], object]) -> Response:
    if len(call.body) + len(_closing(call)) > limits.LINE_LENGTH:
        raise Denied(413, "too-large", limit=limits.LINE_LENGTH)
    rehearsal = await call.fight.run(lambda fight: Rehearsal(fight.referee, call.visitor.seat, call.language))
    watch = asyncio.create_task(_abandon_with_request(call, rehearsal))
    try:
        return as_json(await run_in_threadpool(work, rehearsal))
    except Abandoned:
        return Response(status_code=204)
    finally:
        watch.cancel()


async def _abandon_with_request(call: Call, rehearsal: Rehearsal) -> None:
    """A page cancels what it asked as soon as the pointer moves on."""
    while (await call.request.receive())["type"] != "http.disconnect":
        pass
    rehearsal.abandoned.set()
