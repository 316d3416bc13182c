"""Routines: what one action or one power lets a creature do, such as `2 claw + bite|tail`.

Each part is a number of deeds, of any of the names between its bars. A deed answers to several names: an
attack to its weapon's, to `melee` or `ranged`, and to `attack`; a spell to its own and to `spell`.
"""

from functools import lru_cache
from typing import TypeAlias

from ...engine.rules import common_name, plain

Deed: TypeAlias = tuple[str, ...]

ANY_ATTACK, ANY_SPELL = "attack", "spell"


def deed_name(thing: str) -> str:
    return plain(common_name(thing))


@lru_cache(maxsize=512)
def _parts(routine: str) -> tuple[tuple[int, frozenset[str]], ...]:
    parts = []
    for part in routine.split("+"):
        count, _, rest = part.strip().partition(" ")
        is_counted = count.isdecimal() and len(count) < 8
        names = (rest if is_counted else part).split("|")
        parts.append((int(count) if is_counted else 1, frozenset(map(plain, names))))
    return tuple(parts)


def length_of(routine: str) -> int:
    return sum(count for count, _ in _parts(routine))


def names_in(routine: str) -> set[str]:
    return {name for _, names in _parts(routine) for name in names}


@lru_cache(maxsize=1024)
def has_room(routine: str, deeds: tuple[Deed, ...]) -> bool:
    """Whether each can have a place of its own. An earlier one gives way if it fits elsewhere too."""
    places = [names for count, names in _parts(routine) for _ in range(min(count, len(deeds)))]
    holders: dict[int, Deed] = {}

    def seat(deed: Deed, tried: set[int]) -> bool:
        fitting = [place for place, names in enumerate(places) if not names.isdisjoint(deed)]
        for place in sorted(fitting, key=holders.__contains__):
            if place not in tried:
                tried.add(place)
                if place not in holders or seat(holders[place], tried):
                    holders[place] = deed
                    return True
        return False

    return all(seat(deed, set()) for deed in deeds)
