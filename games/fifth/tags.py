"""The tags and traits by which the rules know of each other."""

# What a line or a power costs. The first two are also budgets of a turn.
ACTION, BONUS, REACTION, LEGENDARY = "action", "bonus", "reaction", "legendary"
MOVEMENT, FREE = "movement", "free"

# Of rolls and damage
D20 = "d20-test"
INITIATIVE, DEATH_SAVE, CONCENTRATION = "initiative", "death-save", "concentration"
MELEE, RANGED = "melee", "ranged"
WEAPON, MAGICAL, CRITICAL, KNOCKOUT = "weapon", "magical", "critical", "knockout"
UNBIDDEN = "unbidden"  # dealt by a power that plays by itself

# Of verbs
STRIKE = "strike"  # it is one attack of the Attack action
OWN_TURN = "own-turn"  # it cannot be readied

# Of conditions
INCAPACITATED = "incapacitated"
ROOTED = "speed-0"
HALF_SPEED, DOUBLE_SPEED = "half-speed", "double-speed"
HELPLESS = "helpless"  # a hit from within 5 ft is critical
UNSEEING, INVISIBLE = "unseeing", "invisible"
NO_REACTION, NO_SPELLS, NO_CONCENTRATION = "no-reaction", "no-spells", "no-concentration"
NO_OPPORTUNITY = "provokes-nobody"
SLUGGISH = "sluggish"  # an action or a bonus action, and one attack

PHYSICAL = ("bludgeoning", "piercing", "slashing")
