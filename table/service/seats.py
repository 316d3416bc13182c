"""Seats: giving one, the requests that its key makes, and the table that it sees."""

from collections.abc import Iterable
from hashlib import blake2b
from typing import Any

from ...engine import Refused, limits
from ...engine.language import Scope, parse_name
from ...engine.referee import Referee
from ...engine.requests import Request
from ...events.store.keys import Seat, set_seat
from ..texts import TEXT, CallError
from .wire import state_json


def give_seat(referee: Referee, player: str, combatants: Iterable[str]) -> Seat:
    """The combatants are named as in the game master's lines. Raises Refused or CallError."""
    if not (player.strip() and player.isprintable() and len(player) <= limits.NAME_LENGTH):
        raise CallError(TEXT("seat.bad-player", limit=limits.NAME_LENGTH))
    with referee.reading():
        names = dict.fromkeys(_named(said, referee.scope()) for said in combatants)
        return set_seat(referee.log, player, names)


def _named(said: str, scope: Scope) -> str:
    try:
        return parse_name(said, scope)
    except Refused as refused:  # those for bad syntax would explain how to write `sheet`
        raise (scope.unknown_name(said) if "usage" in refused.message.facts else refused) from None


def request_of(seat: Seat, request_id: str | None = None, expect: int | None = None) -> Request:
    """Its ids are logged after a hash of its key, which no other sender can know."""
    prefix = f"seat-{blake2b(seat.key.encode(), digest_size=8).hexdigest()}/"
    return Request(request_id, seat.player, seat.combatants, expect, strict=True, id_prefix=prefix)


def state_for(referee: Referee, seat: Seat, language: str) -> dict[str, Any]:
    """The `state` of its replies."""
    with referee.reading():
        return state_json(referee.state_for(request_of(seat)), language)
