"""How the rules have changed, so that an audit knows which old steps may differ from today's."""

from __future__ import annotations

from collections.abc import Callable, Collection
from typing import TYPE_CHECKING, NamedTuple

from attrs import frozen

from ...events import Action

if TYPE_CHECKING:
    from .scene import Scene


@frozen
class Revision:
    """A change that makes some declarations give other events than they did.

    An audit cannot check an old step of these verbs that now comes out otherwise, so `where` should narrow
    them to the cases that did change. Several changes may share a number.
    """

    number: int  # from 2; a game's first rules are revision 1
    verbs: Collection[str] = ()
    where: Callable[[Scene, Action], bool] | None = None  # given the fight just before the line
    corrections: bool = False  # whether corrections play history again in another way

    def covers(self, scene: Scene, action: Action) -> bool:
        return action.verb in self.verbs and (self.where is None or self.where(scene, action))


class Edition(NamedTuple):
    """The two revisions under which a line is judged."""

    core: int
    game: int

    def is_behind(self, other: Edition) -> bool:
        return self.core < other.core or self.game < other.game


CORE_REVISIONS = (Revision(2, corrections=True),)
"""Of the rules that all games share."""

CORE = CORE_REVISIONS[-1].number
