"""The book's actions that are aimed at nobody: moving, riding, handling things, and timing one's turn."""

from . import hands, moving, other, reloading, riding, timing

CONTENTS = (
    *moving.CONTENTS,
    *riding.CONTENTS,
    *hands.CONTENTS,
    *reloading.CONTENTS,
    *timing.CONTENTS,
    *other.CONTENTS,
)
