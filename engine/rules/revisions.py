"""How the rules have changed, so that an audit knows which old steps may differ from today's."""

from collections.abc import Collection

from attrs import frozen


@frozen
class Revision:
    """A change that makes some declarations give other events than they did."""

    number: int  # from 2; a game's first rules are revision 1
    verbs: Collection[str] = ()
    corrections: bool = False  # whether corrections play history again in another way


CORE_REVISIONS = (Revision(2),)
"""Of the rules that all games share."""

CORE = CORE_REVISIONS[-1].number
