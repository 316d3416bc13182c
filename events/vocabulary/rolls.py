"""Dice, and what the rules made of them."""

from typing import Literal

from .base import Cell, Event, Part
from .parts import Edge, Modifier


class DieKey(Part, frozen=True):
    """With the seed, the roller and the purpose, this fixes a roll's engine faces.

    round: The round in which the roll was first made.
    index: Tells apart one roller's rolls for one purpose in that round.
    rerolls: How often its declaration had been rerolled.
    roller: For whom it was first rolled, if a correction has since handed it to another of that side.
    """

    round: int | None
    index: int
    rerolls: int = 0
    roller: str | None = None


class Rolled(Event, frozen=True, tag="rolled"):
    """Dice were rolled.

    roller: Who rolled; null for the game master.
    purpose: The id of what the roll is for.
    dice: The dice, such as `1d20`, `2d20kh1` or `2d6`.
    faces: Each die's face, in order. A called total has none, or only its natural face.
    modifiers: What is added to the dice.
    total: The result.
    against: The defence or difficulty to reach.
    origin: `engine` if the engine rolled every die, `typed` if faces were typed, `called` for a total.
    target: Whom the roll is aimed at.
    weapon: The weapon used.
    against_parts: What `against` is made of.
    edges: Every source of advantage and disadvantage, also those that cancel.
    typed: How many of the first faces were typed. The engine rolled the rest.
    key: The key of the engine's faces, if it rolled any.
    """

    roller: str | None
    purpose: str
    dice: str
    faces: tuple[int, ...]
    modifiers: tuple[Modifier, ...]
    total: int
    against: int | None
    origin: Literal["engine", "typed", "called"]
    target: str | None = None
    weapon: str | None = None
    against_parts: tuple[Modifier, ...] = ()
    edges: tuple[Edge, ...] = ()
    typed: int = 0
    key: DieKey | None = None


class RollKey(Part, frozen=True):
    """The key of a roll that was shown without it.

    seq: Which roll.
    key: Its key.
    """

    seq: int
    key: DieKey


class KeysShown(Event, frozen=True, tag="keys_shown"):
    """In the players' view, with a revealed seed: the keys by which they can check the dice they saw.

    keys: Those not shown before.
    """

    keys: tuple[RollKey, ...]


class Resolved(Event, frozen=True, tag="resolved"):
    """A rule reached its verdict. What that changes follows in events of its own.

    rule: The id of what was tried, such as `attack` or `trip`.
    outcome: The id of the verdict, such as `hit`, `miss`, `critical`, `success` or `failure`.
    success: Whether the actor got what it tried for.
    actor: Who tried.
    target: Against whom.
    length: The length that the verdict names, such as how far a throw fell off.
    cell: The cell that the verdict names.
    """

    rule: str
    outcome: str
    success: bool
    actor: str | None
    target: str | None = None
    length: int | None = None
    cell: Cell | None = None


class Reminded(Event, frozen=True, tag="reminded"):
    """A rule left something for the game master to settle.

    rule: The id of the reminder.
    actor: Whose doing it is.
    target: Whom it concerns.
    amount: The figure that it names.
    text: The table's own words about it.
    """

    rule: str
    actor: str | None = None
    target: str | None = None
    amount: int | None = None
    text: str | None = None


class Noted(Event, frozen=True, tag="noted"):
    """Someone wrote something down for the record.

    text: The table's own words.
    secret: True if it is kept from the players.
    """

    text: str
    secret: bool = False
