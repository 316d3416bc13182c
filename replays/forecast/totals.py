"""The ways in which one roll can fall. Rules see only its total, so faces with the same total are one way."""

from fractions import Fraction
from functools import lru_cache
from math import prod
from typing import TypeAlias

from ...engine.dice import parse

Faces: TypeAlias = tuple[int, ...]

_MOST_FACES_READ = 400_000


@lru_cache(maxsize=64)
def ways_to_fall(dice: str, typed: Faces) -> list[tuple[Faces, Fraction]] | None:
    """For each total, one set of the faces after `typed` that gives it, and its chance. None if too many."""
    notation = parse(dice)
    sizes = notation.sizes
    # In a plain sum, the dice so far matter only by their total. Kept or multiplied dice wait for the last.
    is_sum = not {"k", "x"} & set(notation.text)
    counts, read = {typed: 1}, 0
    for place in range(len(typed), len(sizes)):
        read += len(counts) * sizes[place] * len(sizes)
        if read > _MOST_FACES_READ:
            return None
        to_come = (1,) * (len(sizes) - place - 1)
        before, counts = counts, {}
        first_with: dict[int, Faces] = {}
        for so_far, count in before.items():
            for face in range(1, sizes[place] + 1):
                faces = (*so_far, face)
                if is_sum or not to_come:
                    faces = first_with.setdefault(notation.total(faces + to_come), faces)
                counts[faces] = counts.get(faces, 0) + count
    every = prod(sizes[len(typed) :])
    return [(faces[len(typed) :], Fraction(count, every)) for faces, count in counts.items()]
