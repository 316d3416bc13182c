"""A fight's keys, for its game master: the seats, and the game master's own."""

import msgspec
from starlette.responses import Response

from ....events.store.keys import Seat, keys_of, master_key, revoke_seat
from ...service.seats import give_seat
from ..calls import Call, as_json, form_in
from ..denials import Denied


class _NewSeat(msgspec.Struct, forbid_unknown_fields=True):
    player: str
    combatants: tuple[str, ...] = ()


async def seats(call: Call) -> Response:
    keys = await call.fight.run(lambda fight: keys_of(fight.referee.log))
    return as_json([_with_address(call, seat) for seat in keys.seats.values()])


async def give(call: Call) -> Response:
    new = form_in(call.body, _NewSeat)
    seat = await call.fight.run(lambda fight: give_seat(fight.referee, new.player, new.combatants))
    return as_json(_with_address(call, seat))


async def revoke(call: Call) -> Response:
    player = call.request.path_params["player"]
    if not await call.fight.run(lambda fight: revoke_seat(fight.referee.log, player)):
        raise Denied(404, "no-such-seat")
    return as_json({"player": player, "revoked": True})


async def masters(call: Call) -> Response:
    return await _masters_key(call, renew=False)


async def renew(call: Call) -> Response:
    return await _masters_key(call, renew=True)


async def _masters_key(call: Call, renew: bool) -> Response:
    key = await call.fight.run(lambda fight: master_key(fight.referee.log, renew))
    return as_json({"key": key, "address": call.address_of(call.fight.place.name, key)})


def _with_address(call: Call, seat: Seat) -> dict[str, object]:
    return msgspec.structs.asdict(seat) | {"address": call.address_of(call.fight.place.name, seat.key)}
