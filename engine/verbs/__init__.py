"""The lines that every game has. They cost no action and work at any time."""

from ..rules import health, lingering, resistance
from . import (
    casting,
    conditions,
    damage,
    defining,
    doors,
    joining,
    lifecycle,
    maps,
    record,
    renaming,
    settings,
)

COMMON_CONTENTS = (
    *health.CONTENTS,
    *resistance.CONTENTS,
    *lingering.CONTENTS,
    *lifecycle.CONTENTS,
    *joining.CONTENTS,
    *damage.CONTENTS,
    *conditions.CONTENTS,
    *settings.CONTENTS,
    *maps.CONTENTS,
    *doors.CONTENTS,
    *record.CONTENTS,
    *defining.CONTENTS,
    *casting.CONTENTS,
    *renaming.CONTENTS,
)
