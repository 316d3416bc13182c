"""Dice: their notation, the engine's keyed faces, and where each roll's faces come from."""

from .notation import parse
from .seeded import ALGORITHM, TIE_BREAK, Draw, FaceSource, average, commitment_to, make_seed, seeded
from .supply import DiceSupply, recorded_first, rolls_in, unmodified

__all__ = [
    "ALGORITHM",
    "TIE_BREAK",
    "DiceSupply",
    "Draw",
    "FaceSource",
    "average",
    "commitment_to",
    "make_seed",
    "parse",
    "recorded_first",
    "rolls_in",
    "seeded",
    "unmodified",
]
