"""The words through which this game's rules know of each other: tags and traits."""

from ...engine.rules import NO_TURN, Scene

# Tags of rolls. A check also has the ids of its ability and skill, and of the sense that it relies on.
D20 = "d20"
ACTIVE = "active"  # every d20 but a check that the game master calls for, and the one at a drop
MELEE, RANGED, AREA, MANOEUVRE = "melee", "ranged", "area", "manoeuvre"
AFFLICTING = "afflicting"  # a power's, if it would put a condition on its target
TARGETED = "targeted"  # it singles someone out

# Tags of verbs.
MOVES = "moves"
UPRIGHT = "upright"  # cannot be done from the ground
DASHES = "dashes"
OWN_TURN = "own-turn"  # makes no sense as a reaction
FETCHES = "fetches"  # the weapon that it names is not yet the actor's

# Traits of conditions.
NO_REACTION = "no-reaction"
AT_MERCY = "at-mercy"  # open to a coup de grâce
IRREGULAR = "irregular"  # all its movement costs double
FLEEING = "fleeing"
CONCEALING = "concealing"  # enough to hide behind
OUT_OF_SIGHT = "out-of-sight"  # no ranged or area attack reaches it
UNSTOPPABLE = "unstoppable"


def is_able(scene: Scene, name: str) -> bool:
    """Not stunned, dying, dead, helpless or surrendered."""
    return not scene.has(name, NO_TURN)
