"""What befalls a combatant: wounds, healing, counters and conditions."""

from typing import Literal, TypeAlias

from .base import Event
from .parts import Effect, Expiry, Modifier

EndCause: TypeAlias = Literal["expired", "cleared", "used", "replaced", "lapsed"]


class Damaged(Event, frozen=True, tag="damaged"):
    """A combatant took damage.

    target: Who.
    source: Who dealt it, if anyone did.
    amount: The damage, after reduction.
    hp: Its health afterwards; null if that is not known.
    rule: The id of what dealt it, such as `attack` or `dying`.
    damage_type: Its type.
    changes: What was added to or taken off the figure rolled.
    absorbed: How much of `amount` temporary hit points took.
    """

    target: str
    source: str | None
    amount: int
    hp: int | None
    rule: str
    damage_type: str | None = None
    changes: tuple[Modifier, ...] = ()
    absorbed: int = 0


class Healed(Event, frozen=True, tag="healed"):
    """A combatant regained health.

    target: Who.
    amount: How much it regained.
    hp: Its health afterwards; null if that is not known.
    rule: The id of what healed it.
    """

    target: str
    amount: int
    hp: int | None
    rule: str


class HealthSet(Event, frozen=True, tag="health_set"):
    """The game master put a combatant's health right.

    target: Who.
    hp: Its health now; null if that is not known.
    damage_taken: Its tally of unhealed damage now.
    """

    target: str
    hp: int | None
    damage_taken: int


class CounterSet(Event, frozen=True, tag="counter_set"):
    """Something that a combatant counts, such as luck or spell slots, was set, spent or regained.

    target: Whose counter.
    counter: Its id, or the table's own word for it.
    left: What is left of it.
    full: What it holds when it is full.
    """

    target: str
    counter: str
    left: int
    full: int


class EffectApplied(Event, frozen=True, tag="effect_applied"):
    """An effect began. A combatant's conditions are the kinds of its listed effects.

    effect: The effect.
    """

    effect: Effect


class EffectChanged(Event, frozen=True, tag="effect_changed"):
    """An effect's number changed, or its time was counted down.

    bearer: Who has it.
    id: Which effect.
    value: Its number now.
    expiry: Its expiry now.
    """

    bearer: str
    id: int
    value: int
    expiry: Expiry | None


class EffectEnded(Event, frozen=True, tag="effect_ended"):
    """An effect is over.

    bearer: Who had it.
    id: Which effect.
    kind: Its kind.
    cause: Its time ran out, the game master cleared it, it was used, another replaced it, or its cause went.
    """

    bearer: str
    id: int
    kind: str
    cause: EndCause
