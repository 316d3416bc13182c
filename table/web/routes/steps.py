"""Looking into a past step, and preparing its correction. Only a line makes one."""

from contextlib import closing

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from ....engine import Refused
from ....engine.referee import Referee
from ..calls import Call, as_json, form_in
from ..steps import Amendment
from ..supposing import suppose


async def explanation(call: Call) -> Response:
    return await call.show(lambda seen: seen.explanation(call.number("step"), call.language))


async def changeable(call: Call) -> Response:
    """Null for a step that is no line in force."""
    try:
        return await call.show(lambda seen: seen.past(call.number("step"), call.language).changeable())
    except Refused:
        return as_json(None)


async def amendment(call: Call) -> Response:
    change = form_in(call.body, Amendment)
    return await call.show(lambda seen: seen.past(call.number("step"), call.language).line_for(change))


async def supposed(call: Call) -> Response:
    """It may play a whole fight again, so it has a referee of its own, as a forecast does."""
    pool = await call.fight.run(lambda fight: fight.referee.pool)

    def apart() -> Response:
        with closing(Referee(call.fight.place, pool)) as referee:
            return as_json(suppose(referee, call.body, call.language))

    async with call.host.forecasts:
        return await run_in_threadpool(apart)
