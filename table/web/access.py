"""Who a key says that someone is."""

from enum import IntEnum

from attrs import field, frozen
from starlette.requests import Request

from ...events.store.keys import Keys, Seat


class Access(IntEnum):
    """Each level may do all that those below it may."""

    ANYONE = 0  # for what tells nothing of any fight
    PLAYERS = 1  # without a key, unless the host has a public address
    SEAT = 2
    MASTER = 3
    HOST = 4


@frozen
class Visitor:
    access: Access
    key: str | None = field(default=None, repr=False)
    seat: Seat | None = field(default=None, repr=False)
    only_watches: bool = False  # it has asked for the players' view, whatever its key would open

    @property
    def is_master(self) -> bool:
        return self.access >= Access.MASTER and not self.only_watches

    @property
    def playing_seat(self) -> Seat | None:
        """The seat whose secrets it may be shown."""
        return None if self.only_watches else self.seat

    @property
    def view(self) -> str:
        """The only one that it may be answered from."""
        return "full" if self.is_master else "players"


def key_in(request: Request) -> str | None:
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    return bearer.strip() if scheme.lower() == "bearer" else request.query_params.get("key")


def holder_of(key: str, keys: Keys) -> Visitor | None:
    if keys.is_master(key):
        return Visitor(Access.MASTER, key)
    seat = keys.seat_with(key)
    return Visitor(Access.SEAT, key, seat) if seat else None
