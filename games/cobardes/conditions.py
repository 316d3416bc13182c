"""The conditions that belong to no one action."""

from ...engine.rules.checks import ATTACK, CHECKS, SAVES
from ...engine.rules.cover import Cover
from .hooks import LYING, SPRINTS, UPRIGHT, Rule


class Prone(Rule):
    id = "prone"
    traits = (LYING,)
    bonus = {ATTACK: -4}
    defence = -4
    bars = (UPRIGHT,)


class Shaken(Rule):
    id = "shaken"
    bonus = {ATTACK: -2, CHECKS: -2, SAVES: -2}


class Fatigued(Rule):
    id = "fatigued"
    bars = (SPRINTS,)


class FlatFooted(Rule):
    id = "flat-footed"
    loses_dodge = True


class QuarterCover(Cover):
    id = "quarter-cover"
    defence = 2


class HalfCover(Cover):
    id = "half-cover"
    defence = 4


class ThreeQuartersCover(Cover):
    id = "three-quarters-cover"
    defence = 7


class NineTenthsCover(Cover):
    id = "nine-tenths-cover"
    defence = 10
