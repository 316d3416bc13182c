"""How the rules have changed, so that an audit knows which old steps may differ from today's."""

from collections.abc import Collection
from typing import NamedTuple

from attrs import frozen


@frozen
class Revision:
    """A change that makes some declarations give other events than they did."""

    number: int  # from 2; a game's first rules are revision 1
    verbs: Collection[str] = ()
    corrections: bool = False  # whether corrections play history again in another way


class Edition(NamedTuple):
    """The two revisions under which a line is judged."""

    core: int
    game: int

    def is_behind(self, other: "Edition") -> bool:
        return self.core < other.core or self.game < other.game


CORE_REVISIONS = (Revision(2, corrections=True),)
"""Of the rules that all games share."""

CORE = CORE_REVISIONS[-1].number
