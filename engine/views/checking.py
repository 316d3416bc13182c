"""Comparing the cache of the players' view with the view made afresh."""

from typing import NamedTuple

import msgspec

from ...events.store.log import Log, line_of
from ..rules.ruleset import Ruleset
from .cache import ViewCache, lists_of
from .ledger import Ledger
from .players import PlayersView


class CacheCheck(NamedTuple):
    false_at: int | None = None  # the step up to which it is kept, if it is not what the fight gives
    is_whole: bool = True  # or else there is a part that no reader would take


def check_cache(stored: Log, checked: Log, rules: Ruleset) -> CacheCheck:
    """`checked` has the steps of `stored`, as far as they are known to be sound."""
    cache = ViewCache(stored, rules)
    if (ledger := cache.ledger()) is None or (reach := ledger.taken) > checked.length():
        return CacheCheck(is_whole=not stored.belongings().view_parts)
    fresh = PlayersView(checked, until=line_of(checked, checked.step(reach))[-1].number, afresh=True)
    is_true = ledger == msgspec.msgpack.decode(msgspec.msgpack.encode(fresh.ledger), type=Ledger)
    is_whole = True
    for name, items in lists_of(fresh.ledger):
        for number in range(items.pages):
            if (page := cache.page(name, number)) is None:
                is_whole = False
            elif page != fresh.cache.page(name, number):
                is_true = False
    return CacheCheck(None if is_true else reach, is_whole)
