"""Who may open a fight. Keys lie beside its log: they are no events, and no copy of the fight has them."""

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from hmac import compare_digest

import msgspec

from ..errors import log_error
from .log import Log


def new_key() -> str:
    return os.urandom(16).hex()


def is_same_key(given: str, key: str | None) -> bool:
    """In a time that does not tell how much of it is right."""
    return key is not None and compare_digest(given.encode(errors="replace"), key.encode())


class Seat(msgspec.Struct, frozen=True):
    player: str
    combatants: tuple[str, ...]
    key: str


class Keys(msgspec.Struct):
    """A fight's keys, as they stood when they were read."""

    master: str | None = None  # until `master_key` is first asked for it
    seats: dict[str, Seat] = {}  # by player, oldest first

    def is_master(self, key: str) -> bool:
        return is_same_key(key, self.master)

    def seat_with(self, key: str) -> Seat | None:
        return next((seat for seat in self.seats.values() if is_same_key(key, seat.key)), None)


def keys_of(log: Log) -> Keys:
    try:
        return msgspec.json.decode(log.keys() or b"{}", type=Keys)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise log_error("damaged-keys") from error


def master_key(log: Log, renew: bool = False) -> str:
    """The game master's key, made when it is first asked for."""
    if not renew and (known := keys_of(log).master):
        return known
    with _changing(log) as keys:
        if renew or not keys.master:
            keys.master = new_key()
        return keys.master


def set_seat(log: Log, player: str, combatants: Iterable[str] = ()) -> Seat:
    """A player who has a seat already keeps its key."""
    with _changing(log) as keys:
        key = keys.seats[player].key if player in keys.seats else new_key()
        seat = keys.seats[player] = Seat(player, tuple(combatants), key)
        return seat


def revoke_seat(log: Log, player: str) -> Seat | None:
    """The seat that is no more, if there was one."""
    with _changing(log) as keys:
        return keys.seats.pop(player, None)


@contextmanager
def _changing(log: Log) -> Iterator[Keys]:
    with log.writing():
        keys = keys_of(log)
        yield keys
        log.keep_keys(msgspec.json.encode(keys))
