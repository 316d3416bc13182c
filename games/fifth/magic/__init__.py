"""Spells, features and monsters' actions: the kit's powers, with what this game adds to them."""
