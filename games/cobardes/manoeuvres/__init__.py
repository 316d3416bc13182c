"""The book's actions that set two combatants against each other, each with the conditions that it causes."""

from . import charge, disarm, grapple, overrun, rush, trip, wits

MODULES = (charge, overrun, rush, trip, disarm, grapple, wits)
