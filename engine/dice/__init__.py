"""Dice: their notation, the engine's keyed faces, and where each roll's faces come from."""
