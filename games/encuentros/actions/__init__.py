"""The chapter's actions, manoeuvres and movement, each with the conditions that it causes."""

from . import area, attack, holds, jumps, manoeuvres, moving, push, readiness, riding, skills, stealth

CONTENTS = (
    *area.CONTENTS,
    *attack.CONTENTS,
    *holds.CONTENTS,
    *jumps.CONTENTS,
    *manoeuvres.CONTENTS,
    *moving.CONTENTS,
    *push.CONTENTS,
    *readiness.CONTENTS,
    *riding.CONTENTS,
    *skills.CONTENTS,
    *stealth.CONTENTS,
)
