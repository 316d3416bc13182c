"""Embers: a small game of spells and reactions."""
