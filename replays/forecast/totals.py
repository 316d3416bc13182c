"""The ways in which one roll can fall. Rules see only its total, so faces with the same total are one way."""

from collections.abc import Hashable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import TypeAlias, TypeVar

from ...engine.dice import OutOfFaces, Pool, Throw, parse

Faces: TypeAlias = tuple[int, ...]
Way: TypeAlias = tuple[Faces, Fraction]
Key = TypeVar("Key", bound=Hashable)
Fall = TypeVar("Fall")

_MOST_FACES_READ = 400_000


class _TooMany(Exception):
    pass


class _Budget:
    def __init__(self) -> None:
        self._left = _MOST_FACES_READ

    def spend(self, faces: int) -> None:
        self._left -= faces
        if self._left < 0:
            raise _TooMany


def ways_to_add_up(rolls: Iterable[tuple[str, Faces]]) -> list[tuple[tuple[Faces, ...], Fraction]] | None:
    """The same as `ways_to_fall`, for the sum of several rolls: each way has the faces of each."""
    sums: dict[int, tuple[tuple[Faces, ...], Fraction]] = {0: ((), Fraction(1))}
    for dice, typed in rolls:
        ways = ways_to_fall(dice, typed)
        if ways is None or len(sums) * len(ways) > _MOST_FACES_READ:
            return None
        before, sums = sums, {}
        for faces, share in ways:
            own = parse(dice).total(typed + faces)
            for total, (so_far, chance) in before.items():
                _add(sums, total + own, (*so_far, faces), chance * share)
    return list(sums.values())


@lru_cache(maxsize=64)
def ways_to_fall(dice: str, typed: Faces) -> list[Way] | None:
    """For each total, one set of the faces after `typed` that gives it, and its chance. None if too many."""
    notation, budget = parse(dice), _Budget()
    # By what matters of the pools so far: their values, or in a plain sum only their total.
    ways: dict[Hashable, Way] = {(): ((), Fraction(1))}
    values: dict[Faces, tuple[int, ...]] = {(): ()}
    unread = typed
    try:
        for place, pool in enumerate(notation.pools, 1):
            own, to_come = _ways_of(pool, unread, budget), (0,) * (len(notation.pools) - place)
            unread = unread[len(next(iter(own.values()))[0]) :]
            budget.spend(len(ways) * len(own) * len(notation.pools))
            before, ways = ways, {}
            for so_far, chance in before.values():
                for value, (faces, share) in own.items():
                    now = (*values[so_far], value)
                    key = (
                        notation.total_of_pools(now + to_come) if notation.adds_pools or not to_come else now
                    )
                    if key not in ways:
                        values[so_far + faces] = now
                    _add(ways, key, so_far + faces, chance * share)
    except _TooMany:
        return None
    return [(faces[len(typed) :], chance) for faces, chance in ways.values()]


def _ways_of(pool: Pool, typed: Faces, budget: _Budget) -> dict[int, Way]:
    """By the pool's value. Each starts with as many of the typed faces as the pool takes."""
    finished: dict[int, Way] = {}
    unfinished: Iterable[Way] = [(typed, Fraction(1))]
    while unfinished:
        longer: dict[Hashable, Way] = {}
        for so_far, chance in unfinished:
            throw = Throw(so_far)
            try:
                _add(finished, pool.value(throw), so_far[: len(throw.dice)], chance)
            except OutOfFaces:
                if pool.explodes:
                    raise _TooMany from None
                # To reroll until a face stands is to roll once among those that do.
                options = throw.dice[len(so_far)].last_faces
                budget.spend(len(options) * len(throw.dice))
                handfuls, share = [die.handful for die in throw.dice], chance / len(options)
                for faces in ((*so_far, face) for face in options):
                    if pool.is_sum:
                        key: Hashable = pool.value(Throw(faces + (1,) * (pool.number - len(faces))))
                    else:  # the order of dice that are rolled together does not matter
                        key = tuple(sorted(zip(handfuls, faces, strict=False)))
                    _add(longer, key, faces, share)
        unfinished = list(longer.values())
    return finished


def _add(ways: dict[Key, tuple[Fall, Fraction]], key: Key, faces: Fall, chance: Fraction) -> None:
    first, so_far = ways.get(key, (faces, 0))
    ways[key] = first, so_far + chance
