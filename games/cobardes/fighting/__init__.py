"""The book's ways to attack and to defend, each with the conditions that it causes."""

from . import aid, aim, attacks, block, explosives, stances

CONTENTS = (
    *attacks.CONTENTS,
    *aim.CONTENTS,
    *block.CONTENTS,
    *stances.CONTENTS,
    *aid.CONTENTS,
    *explosives.CONTENTS,
)
