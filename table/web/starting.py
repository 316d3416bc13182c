"""Setting up a host, for a whole store or for one fight, with the key that it starts by showing."""

from collections.abc import Callable
from contextlib import closing

from ...events import LogError
from ...events.store.keys import keys_of, master_key, new_key
from ...events.store.places import Place
from ...events.store.store import Store
from .guard import Guard
from .host import Host
from .limits import Limits
from .open_fight import Equip, OpenFight


def host_of_store(store: Store, guard: Guard, language: str, limits: Limits) -> tuple[Host, str]:
    return Host(store, guard, language, limits, key=store.host_key), store.host_key()


def host_of_fight(
    place: Place, guard: Guard, language: str, limits: Limits, equip: Equip
) -> tuple[Host, str]:
    """A fight that cannot keep a key, such as a read-only file, is opened by one that ends with the host."""
    spare = new_key()
    host = Host(place.store, guard, language, limits, key=lambda: spare, only=place.name, equip=equip)

    def key_of(fight: OpenFight) -> str:
        log = fight.referee.log
        keys_of(log)  # damaged keys are not passed over
        try:
            return master_key(log)
        except LogError:
            return spare

    assert host.only
    return host, host.only.run_now(key_of)


def renew_key(place: Place) -> None:
    with closing(place.open()) as log:
        master_key(log, renew=True)


def renew_keys(store: Store, warn: Callable[[LogError], object]) -> None:
    """The host's, and every game master's, since whoever had the host's could read those."""
    store.host_key(renew=True)
    for fight in store.list():
        try:
            renew_key(Place(store, fight.name))
        except LogError as error:
            warn(error)
