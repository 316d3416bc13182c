"""A roll before and after it is made, and the things that bear on it."""

from __future__ import annotations

from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from ...events import Edge, Modifier, Weapon

# The tags that the table's own modifiers name. A game adds its own.
ATTACK, DAMAGE, SAVES, CHECKS = "attack", "damage", "saves", "checks"


EdgeKind: TypeAlias = Literal["advantage", "disadvantage"]
ADVANTAGE: EdgeKind = "advantage"
DISADVANTAGE: EdgeKind = "disadvantage"


class DiceBonus(NamedTuple):
    """A modifier that is rolled, after the dice that it is added to. `modifier.value` is its sign."""

    dice: str
    modifier: Modifier


Factor: TypeAlias = Modifier | Edge | DiceBonus


class Check(Struct, frozen=True):
    """A roll about to be made. Rules go by its `tags`; `purpose` names it in the log."""

    roller: str | None
    purpose: str
    tags: Collection[str] = ()
    base: tuple[Modifier, ...] = ()  # what the roller's sheet shows
    factors: tuple[Factor, ...] = ()  # what the situation adds
    own: tuple[Factor, ...] = ()  # what the line adds
    target: str | None = None
    weapon: Weapon | None = None
    distance: int | None = None
    against: tuple[Modifier, ...] | int | None = None

    def first_tag(self, tags: Iterable[str]) -> str | None:
        return next((tag for tag in tags if tag in self.tags), None)

    def plus(self, *factors: Factor) -> Check:
        return replace(self, factors=(*self.factors, *factors)) if factors else self


class Result(NamedTuple):
    check: Check
    total: int
    natural: int | None  # the face that counted, if it is known
    bonus: int  # all its modifiers together
    against: int | None

    @property
    def met(self) -> bool:
        return self.against is not None and self.total >= self.against
