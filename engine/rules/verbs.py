"""Verbs: what a line can say."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, Any, TypeAlias

from attrs import field, frozen

from ...events import Action
from .slots import Slot

if TYPE_CHECKING:
    from .play import Play
    from .scene import Scene

# The tags of verbs that the core asks about.
HOSTILE = "hostile"  # doing this reveals a secret combatant


PASSES_TIME = "passes-time"  # it can hand over the turn, and what it rolls belongs to the round
OWN = "own"  # it costs no action, yet is the combatant's to say and not the game master's
FOR_THE_RECORD = "for-the-record"  # it only rolls or notes, so a seat may say it for its own at any time
PREPARES = "prepares"  # an action that may also come before `start`, where it costs nothing
AIMED = "aimed"  # all that it needs is a target, which a line within a line may leave for later


Perform: TypeAlias = Callable[["Play", Action], None]


@frozen
class Verb:
    """A line's meaning. With a `cost` it is an action in someone's turn; without, it works at any time."""

    id: str
    grammar: str
    run: Perform
    cost: str | Callable[[Scene, Action], str] | None = None
    tags: frozenset[str] = frozenset()
    needs_actor: bool = False  # for a line without a cost
    slots: Mapping[str, Slot[Any]] = field(factory=dict)  # the grammar's own, beside the common ones
    rulings: tuple[str, ...] = ()  # the fields of its action that no seat may fill

    @property
    def has_actor(self) -> bool:
        return self.needs_actor or self.cost is not None

    @property
    def is_players(self) -> bool:
        """Whether a player may say it for a combatant of theirs."""
        return self.cost is not None or OWN in self.tags

    @property
    def is_seats(self) -> bool:
        """The same, for a player who is held to a seat's limits."""
        return self.is_players or FOR_THE_RECORD in self.tags

    def cost_of(self, scene: Scene, action: Action) -> str | None:
        return self.cost(scene, action) if callable(self.cost) else self.cost


def verb(
    name: str,
    grammar: str = "",
    cost: str | Callable[[Scene, Action], str] | None = None,
    *tags: str,
    needs_actor: bool = False,
    slots: Mapping[str, Slot[Any]] | None = None,
    rulings: tuple[str, ...] = (),
) -> Callable[[Perform], Verb]:
    """Makes a function the rule for a verb. `language/grammar.py` says how a grammar is written.

    The `dc N` of an action is always among its `rulings`.
    """
    if cost is not None and "dc N" in grammar:
        rulings = (*rulings, "number")
    return lambda run: Verb(name, grammar, run, cost, frozenset(tags), needs_actor, slots or {}, rulings)
