"""The addresses that a game master hands out, as links and QR codes that another device can use."""

from itertools import count
from urllib.parse import urlencode

import segno
from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from ....events.store.keys import Seat, keys_of, set_seat
from ....events.store.log import Log
from ...addresses import http_address, is_loopback, reachable_at
from ..calls import Call, as_json
from ..open_fight import OpenFight

_SCREENS = ("tv", "overlay")


async def listing(call: Call) -> Response:
    """Under the one of `roots` that `?root=` numbers. Behind a proxy, it seats the screens as a watcher.

    `?open=1` first lets the network in. Any game master may ask: until then, all are at this machine.
    """
    if call.number("open") and call.host.guard.is_here_only:
        await call.host.open_to_network(call.request.scope["server"][1])
    guard = call.host.guard

    def seats_of(fight: OpenFight) -> tuple[Seat | None, list[Seat]]:
        log = fight.referee.log
        return _seat_for_screens(log) if guard.public else None, [*keys_of(log).seats.values()]

    watcher, seats = await call.fight.run(seats_of)

    def invitations() -> object:
        roots = _roots(call)
        page = roots[call.number("root") % len(roots)] + call.host.path_of(call.fight.place.name)

        def invitation(path: str, seat: Seat | None) -> dict[str, object]:
            query = {"key": seat.key} if seat else {}
            query |= {} if call.language == call.host.language else {"lang": call.language}
            address = f"{page}{path}?{urlencode(query)}".removesuffix("?")
            return {"address": address, "code": None if guard.is_here_only else _qr_code(address)}

        return {
            "is_here_only": guard.is_here_only,
            "roots": roots,
            "seats": [{"player": s.player, "combatants": s.combatants} | invitation("", s) for s in seats],
            "screens": {screen: invitation(screen, watcher) for screen in _SCREENS},
        }

    return as_json(await run_in_threadpool(invitations))


def _seat_for_screens(log: Log) -> Seat:
    """Never one that plays someone, whatever it is called: its key may be shown on a stream."""
    seats = keys_of(log).seats
    names = ("TV" if number == 1 else f"TV {number}" for number in count(1))
    name = next(each for each in names if each not in seats or not seats[each].combatants)
    return seats.get(name) or set_seat(log, name, ())


def _roots(call: Call) -> list[str]:
    """The host's addresses for other devices. One that has just served the game master comes first."""
    guard, asked = call.host.guard, call.request.base_url
    if guard.public:
        return [str(guard.public)]
    if is_loopback(guard.host):
        return [str(asked)]
    own = [http_address(name, call.request.scope["server"][1]) for name in reachable_at(guard.host)]
    is_ours_alone = is_loopback(asked.hostname or "") or asked.hostname == "0.0.0.0"
    return own if is_ours_alone else [*dict.fromkeys([str(asked), *own])]


def _qr_code(address: str) -> str:
    """Dark on white in either theme, as cameras expect."""
    return segno.make_qr(address).svg_data_uri(light="#fff", omitsize=True)
