"""The seam between the core and a game: what a ruleset supplies, and what its rules may do. Private.

A game is a `Ruleset` made of small units, `Verb`s and `Condition`s. They look at the state through a
`Scene` and change it only by emitting events on a `Play`, mostly through the modules beside this one.
"""

from . import acting, clock, effects, gear, health, movement
from .conditions import DEAD, DOWN, MOUNTED, NO_TURN, UNSEEN
from .fields import Dice, KindName, Length, Name, Natural, Objective, Place, Positive, SkillName, WeaponName
from .gear import UNARMED, rounds_in
from .movement import costs_for, distance_to
from .play import Play
from .ruleset import Ruleset
from .scene import ABILITIES, Scene, spell_cell

__all__ = [
    "ABILITIES",
    "DEAD",
    "DOWN",
    "MOUNTED",
    "NO_TURN",
    "UNARMED",
    "UNSEEN",
    "Dice",
    "KindName",
    "Length",
    "Name",
    "Natural",
    "Objective",
    "Place",
    "Play",
    "Positive",
    "Ruleset",
    "Scene",
    "SkillName",
    "WeaponName",
    "acting",
    "clock",
    "costs_for",
    "distance_to",
    "effects",
    "gear",
    "health",
    "movement",
    "rounds_in",
    "spell_cell",
]
