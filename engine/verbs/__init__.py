"""The lines that every game has. They cost no action and work at any time."""

from ..rules import health
from . import conditions, damage, joining, lifecycle, record, settings

COMMON_CONTENTS = (
    *health.CONTENTS,
    *lifecycle.CONTENTS,
    *joining.CONTENTS,
    *damage.CONTENTS,
    *conditions.CONTENTS,
    *settings.CONTENTS,
    *record.CONTENTS,
)
