"""Dice: their notation, the engine's keyed faces, and where each roll's faces come from."""

from .keyed import ALGORITHM, Draw, FaceSource, average, commitment_to, make_seed, seeded
from .notation import parse
from .supply import DiceSupply, key_of, recorded_first, rolls_in, unmodified

__all__ = [
    "ALGORITHM",
    "DiceSupply",
    "Draw",
    "FaceSource",
    "average",
    "commitment_to",
    "key_of",
    "make_seed",
    "parse",
    "recorded_first",
    "rolls_in",
    "seeded",
    "unmodified",
]
