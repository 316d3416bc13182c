"""The fields that the game adds to powers. `docs/fifth-powers.md` explains each."""

from typing import Literal

from attrs import frozen

from ...engine.rules import Ability, Dice, KindName, Length, Name, Natural, Positive, Size, aiming, from_data
from ...events import Power
from .sheet import CreatureType

Trigger = Literal[
    "first-turn",
    "turn-start",
    "turn-end",
    "near-turn-start",
    "attacked",
    "struck",
    "damaged",
    "death",
    "spell",
    "hit",
    "after-hit",
]
Breaker = Literal["damage", "hostility"]
SpellLevel = Literal[0, 1, 2, 3, 4, 5, 6, 7, 8, 9]


@frozen
class PowerFields:
    # Spells
    level: SpellLevel | None = None
    innate: SpellLevel | None = None
    concentration: bool = False
    rounds: Positive | None = None
    magical: bool = False
    upcast: Dice | None = None
    more_targets: bool = False

    # The roll
    attack: Literal["melee", "ranged"] | None = None
    saving: Ability | None = None
    dc: int | None = None
    rays: bool = False
    unerring: bool = False

    # Whom it affects
    affects: Literal["all", "enemies", "allies", "others", "user"] = "all"
    only: tuple[CreatureType, ...] = ()
    spares: tuple[CreatureType, ...] = ()
    largest: Size | None = None
    most_hp: Natural | None = None
    least_hp: Natural | None = None
    having: tuple[Name, ...] = ()

    # What else it does
    adds: Literal["modifier", "level"] | None = None
    temp_hp: Dice | None = None
    drains: KindName | None = None
    leeches: Literal["half", "all"] | None = None
    cures: tuple[Name, ...] = ()
    pull: Length = Length(0)
    teleport: Length = Length(0)
    grants: str | None = None
    moves: Literal["half", "all"] | None = None
    surge: bool = False
    pool: Name | None = None
    dispels: bool = False

    # How what it applies ends
    until: Literal["user-starts", "user-ends", "target-starts", "target-ends", "turn-ends"] | None = None
    repeats: bool = False
    worsens: tuple[Name, ...] = ()
    breaks: tuple[Breaker, ...] = ()
    escape: bool = False
    linked: bool = False

    # When it is played
    when: Trigger | None = None
    against: Literal["melee", "ranged"] | None = None
    weapon: Name | None = None
    charge: Length = Length(0)
    parry: Natural = Natural(0)
    stopped_by: tuple[KindName, ...] = ()
    again: Literal["action", "bonus", "free"] | None = None
    lingers: tuple[Literal["enter", "start", "end"], ...] = ()
    delayed: bool = False
    short_rest: bool = False
    renews: bool = False
    item: bool = False


def traits_of(power: Power) -> PowerFields:
    return from_data(power.traits, PowerFields)


_BOOKKEEPING = {
    *("level", "innate", "concentration", "rounds", "affects", "more_targets", "short_rest"),
    *("when", "against", "weapon", "charge"),
}


def is_by_hand(power: Power) -> bool:
    """Whether its figures say only when it is played and at what price, and leave the rest to the table."""
    does_something = aiming.is_harmful(power) or power.heal or power.status or power.then
    return not does_something and _BOOKKEEPING.issuperset(power.traits)
