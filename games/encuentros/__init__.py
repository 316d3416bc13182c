"""Encuentros: fantasy, with initiative by sides and advantage."""

from .ruleset import Encuentros

RULES = Encuentros()
