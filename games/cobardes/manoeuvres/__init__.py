"""The book's actions that set two combatants against each other, each with the conditions that it causes."""

from . import charge, disarm, grapple, overrun, rush, trip, wits

CONTENTS = (
    *charge.CONTENTS,
    *overrun.CONTENTS,
    *rush.CONTENTS,
    *trip.CONTENTS,
    *disarm.CONTENTS,
    *grapple.CONTENTS,
    *wits.CONTENTS,
)
