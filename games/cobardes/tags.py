"""The words through which this game's rules know of each other: tags and traits."""

# Tags of rolls. The core's ATTACK also covers block, disarm, grapple and aid rolls.
STRIKE = "strike"  # an attack roll against someone's defence
ASSAULT = "assault"  # any use of a weapon against someone
MELEE, RANGED = "melee", "ranged"

# Tags of verbs.
ATTACKS, MOVES = "attacks", "moves"
UPRIGHT = "upright"  # cannot be done from the ground
SPRINTS = "sprints"
STANCE = "stance"
BEFORE_ATTACKING = "before-attacking"
FIRST = "first"  # only as the first thing in a turn

# Traits of conditions.
HELPLESS = "helpless"
RESTRAINED = "restrained"  # cannot block, or answer a trip or a disarm
NO_COUNTER = "no-counter"
