"""Dice: their notation, the engine's keyed faces, and where each roll's faces come from."""

from .keyed import (
    ALGORITHM,
    TIE_BREAK,
    Draw,
    FaceSource,
    average,
    commitment_to,
    keyed_face,
    make_seed,
    seeded,
)
from .notation import parse
from .pools import OutOfFaces, Pool, Sides, Throw, faces_of
from .supply import (
    BONUS,
    DiceSupply,
    as_drawn,
    given_for,
    key_of,
    recorded_first,
    rolls_in,
    spell_given,
    unmodified,
)

__all__ = [
    "ALGORITHM",
    "BONUS",
    "TIE_BREAK",
    "DiceSupply",
    "Draw",
    "FaceSource",
    "OutOfFaces",
    "Pool",
    "Sides",
    "Throw",
    "as_drawn",
    "average",
    "commitment_to",
    "faces_of",
    "given_for",
    "key_of",
    "keyed_face",
    "make_seed",
    "parse",
    "recorded_first",
    "rolls_in",
    "seeded",
    "spell_given",
    "unmodified",
]
