"""Dice: their notation, the engine's keyed faces, and where each roll's faces come from."""

from .keyed import ALGORITHM, TIE_BREAK, Draw, FaceSource, average, commitment_to, make_seed, seeded
from .notation import parse
from .supply import DiceSupply, key_of, recorded_first, rolls_in, spell_given, unmodified

__all__ = [
    "ALGORITHM",
    "TIE_BREAK",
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
    "spell_given",
    "unmodified",
]
