"""Following a fight: its state, and its events as they come."""

from starlette.responses import Response, StreamingResponse

from ...service.seats import state_for
from ..batches import steps_until
from ..calls import Call, as_json, whole_number
from ..listener import Listener

_UNBUFFERED = {"X-Accel-Buffering": "no"}  # or nginx holds events back until it has a bufferful


async def state(call: Call) -> Response:
    if seat := call.visitor.playing_seat:
        return as_json(await call.fight.run(lambda fight: state_for(fight.referee, seat, call.language)))
    return await call.show(lambda seen: seen.state_json(call.language))


async def events(call: Call) -> Response:
    # A browser that reconnects asks for the same address again, so the header is the newer of the two.
    resumed = call.request.headers.get("last-event-id")
    seq = whole_number("Last-Event-ID", resumed) if resumed else call.number("after")
    step = await call.fight.run(lambda fight: steps_until(fight.view(call.visitor.view).log, seq))
    listener = Listener(call.fight, call.visitor, step, seq)
    call.until_answered.enter_context(call.host.feeds.pushing_to(listener))
    return StreamingResponse(listener.stream(), headers=_UNBUFFERED, media_type="text/event-stream")
