"""The two kinds of rule: something one does, and something one has."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, ClassVar, Literal, TypeAlias

from ...events import Action, Edge, Effect, Modifier, Moved
from ...events.text import Message
from .verbs import Verb

if TYPE_CHECKING:
    from .checks import Check
    from .play import Play
    from .scene import Scene

Factor: TypeAlias = Modifier | Edge
EdgeKind: TypeAlias = Literal["advantage", "disadvantage"]
Veto: TypeAlias = Message | None

ADVANTAGE: EdgeKind = "advantage"
DISADVANTAGE: EdgeKind = "disadvantage"

# The traits that the core itself asks about. A game adds its own.
DOWN = "down"  # out of the count when a winner is sought, and no obstacle on the map
DEAD = "dead"
NO_TURN = "takes-no-turn"
MOUNTED = "mounted"
UNSEEN = "unseen"  # the other sides do not know where it stands


class Condition:
    """A condition or a rule's memory. The simple ones only fill in the figures; the rest override hooks.

    Each hook is given the effect through which its bearer has the condition.
    """

    id: ClassVar[str]
    listed: ClassVar[bool] = True  # False for a rule's memory, which the game master cannot apply
    takes: ClassVar[str] = ""  # the grammar of its value in `apply`
    traits: ClassVar[Iterable[str]] = ()
    stacks: ClassVar[bool] = False  # otherwise only the latest application counts
    priority: ClassVar[int] = 0  # lower goes first as a turn begins

    bonus: ClassVar[Mapping[str, int]] = {}  # to its bearer's rolls, by the first tag that fits
    edge: ClassVar[Mapping[str, EdgeKind]] = {}  # likewise
    exposes: ClassVar[Mapping[str, EdgeKind]] = {}  # to rolls against its bearer
    defence: ClassVar[int] = 0
    bars: ClassVar[Iterable[str]] = ()  # tags of the verbs that its bearer cannot use
    allows_only: ClassVar[Iterable[str] | None] = None  # ids of the only actions left to its bearer

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if tag := check.first_tag(self.bonus):
            yield modifier_of(effect, self.bonus[tag])
        if tag := check.first_tag(self.edge):
            yield edge_of(effect, self.edge[tag])

    def roll_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if tag := check.first_tag(self.exposes):
            yield edge_of(effect, self.exposes[tag])

    def defence_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Modifier]:
        if self.defence:
            yield modifier_of(effect, self.defence)

    def forbids_action(self, scene: Scene, effect: Effect, verb: Verb, action: Action) -> Veto:
        facts = {"name": effect.bearer, "condition": scene.condition_name(self.id)}
        if self.allows_only is not None and verb.id not in self.allows_only:
            if allowed := [scene.verb_name(name) for name in self.allows_only]:
                return scene.reason("can-only", allowed=allowed, **facts)
            return scene.reason("cannot-act", **facts)
        if not verb.tags.isdisjoint(self.bars):
            return scene.reason("barred", verb=scene.verb_name(verb.id), **facts)
        return None

    def forbids_check(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        """Whether its bearer may not try this."""
        return None

    def shields(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        """Whether this may not be tried on its bearer."""
        return None

    def repels(self, other: Condition) -> bool:
        """Whether its bearer cannot be given the other condition."""
        return False

    def refuses_ruling(self, scene: Scene, bearer: str) -> Veto:
        """Whether the game master may not apply it just now."""
        return None

    def resists(self, effect: Effect, amount: int, damage_type: str | None) -> int:
        """What is left of damage to its bearer."""
        return amount

    def applied(self, play: Play, effect: Effect) -> None: ...

    def ended(self, play: Play, effect: Effect) -> None:
        """For whatever cause."""

    def expired(self, play: Play, effect: Effect) -> None:
        """Once everything due at that moment has ended."""

    def turn_begins(self, play: Play, effect: Effect) -> None: ...

    def wounded(self, play: Play, effect: Effect) -> None:
        """After its bearer has lost health to damage."""

    def rolled(self, play: Play, effect: Effect, check: Check) -> None:
        """After its bearer has made a check."""

    def was_rolled_against(self, play: Play, effect: Effect, check: Check) -> None: ...

    def moved(self, play: Play, effect: Effect, move: Moved, start: tuple[int, int] | None) -> None: ...

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        """After its bearer's health, conditions, place or hands have changed."""


def modifier_of(effect: Effect, value: int, detail: str | None = None) -> Modifier:
    return Modifier(effect.kind, value, effect.step, detail, effect.label, effect.secret)


def edge_of(effect: Effect, kind: EdgeKind) -> Edge:
    return Edge(effect.kind, kind, effect.step, effect.secret)


class Label(Condition):
    """The table's own mark, which may be a modifier to one kind of roll or to defence."""

    id = "label"

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if check.first_tag(effect.details):
            yield modifier_of(effect, effect.value)

    def defence_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Modifier]:
        if "defence" in effect.details:
            yield modifier_of(effect, effect.value)
