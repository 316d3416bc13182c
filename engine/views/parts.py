"""The allow-list, further down: what passes of the values that the players are shown as a whole."""

from typing import Any, TypeVar

from ...events import Board, Door, Expiry, Gauge, Power, Sheet, Unit, Weapon
from ...events.vocabulary.base import Part

AnyPart = TypeVar("AnyPart", bound=Part)

ALLOWED_FIELDS: dict[type[Part], tuple[str, ...]] = {
    Unit: ("symbol", "centimetres"),
    Gauge: ("name", "reads"),
    Board: ("grid", "rows", "diagonals", "fall"),
    Door: ("span", "open"),
    Expiry: ("at", "of", "left"),
    Sheet: ("max_hp", "defence", "attack", "size", "abilities", "modifiers", "skills", "traits"),
    Power: (
        *("name", "cost", "range", "targets", "area", "size", "to_hit", "save", "damage", "damage_type"),
        *("half", "heal", "status", "expiry", "push", "uses", "spends", "recharge"),
        *("then", "text", "traits"),
    ),
    Weapon: (
        *("name", "kind", "damage", "hands", "light", "range", "reach"),
        *("damage_type", "bonus", "to_hit", "ammo", "traits"),
    ),
}


def public_part(part: AnyPart) -> AnyPart:
    """Built anew from the fields listed, so that one added later stays unseen."""
    return type(part)(**{field: getattr(part, field) for field in ALLOWED_FIELDS[type(part)]})


def public_value(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(public_value, value))
    return public_part(value) if isinstance(value, Part) else value
