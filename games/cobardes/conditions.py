"""The conditions that belong to no one action."""

from ...engine.rules import ATTACK, CHECKS, LYING, SAVES, Condition, Contents, Cover
from .dodge import LosesDodge
from .tags import SPRINTS, UPRIGHT


class Prone(Condition):
    id = "prone"
    traits = (LYING,)
    bonus = {ATTACK: -4}
    defence = -4
    bars = (UPRIGHT,)


class Shaken(Condition):
    id = "shaken"
    bonus = {ATTACK: -2, CHECKS: -2, SAVES: -2}


class Fatigued(Condition):
    id = "fatigued"
    bars = (SPRINTS,)


class FlatFooted(LosesDodge):
    id = "flat-footed"


class QuarterCover(Cover):
    id = "quarter-cover"
    worth = 2


class HalfCover(Cover):
    id = "half-cover"
    worth = 4


class ThreeQuartersCover(Cover):
    id = "three-quarters-cover"
    worth = 7


class NineTenthsCover(Cover):
    id = "nine-tenths-cover"
    worth = 10


CONTENTS: Contents = (
    Prone,
    Shaken,
    Fatigued,
    FlatFooted,
    QuarterCover,
    HalfCover,
    ThreeQuartersCover,
    NineTenthsCover,
)
