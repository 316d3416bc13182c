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

    def look(table: Rehearsal) -> object:
        named = table.scope.names.exactly(call.request.query_params.get("name", ""))
        return combatant_of(table, named[0]) if named else None

    return await _rehearse(call, look)


async def draft(call: Call) -> Response:
    return await _rehearse(call, lambda table: draft_of(table, call.body, _closing(call)))


async def preview(call: Call) -> Response:
    return await _rehearse(call, lambda table: preview_of(table, call.body, _closing(call)))


async def reach(call: Call) -> Response:
    async with call.host.forecasts:
        return await _rehearse(call, lambda table: reach_of(table, call.body))


async def odds(call: Call) -> Response:
    def findings(table: Rehearsal) -> list[str]:
        with suppress(Refused):
            if command := table.read(call.body):
                odds = odds_of(table.state, table.rules, command, ANY_STEP, table.heed)
                is_at_stake = odds.harm or odds.passes or odds.success is not None
                return [*map(table.say, findings_of(odds, table.state))] if is_at_stake else []
        return []

    async with call.host.forecasts:
        return await _rehearse(call, findings)


def _closing(call: Call) -> str:
    return call.request.query_params.get("closing", "")


async def _rehearse(call: Call, work: Callable[[Rehearsal], object]) -> Response:
    if len(call.body) + len(_closing(call)) > limits.LINE_LENGTH:
        raise Denied(413, "too-large", limit=limits.LINE_LENGTH)
    table = await call.fight.run(lambda fight: Rehearsal(fight.referee, call.visitor.seat, call.language))
    watch = asyncio.create_task(_abandon_with_request(call, table))
    try:
        return as_json(await run_in_threadpool(work, table))
    except Abandoned:
        return Response(status_code=204)
    finally:
        watch.cancel()


async def _abandon_with_request(call: Call, table: Rehearsal) -> None:
    """A page cancels what it asked as soon as the pointer moves on."""
    while (await call.request.receive())["type"] != "http.disconnect":
        pass
    table.abandoned.set()
