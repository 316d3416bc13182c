"""Damage as it is rolled: an amount of each type."""

from __future__ import annotations

from attrs import frozen
from msgspec.structs import replace

from ..dice.notation import parse
from ..dice.supply import rolls_in
from .checks import DAMAGE, Check
from .play import Play
from .rolling import roll_dice, with_factors

EXTRA = "extra-damage"


@frozen
class Damage:
    """A part without a type has that of the weapon, the power or the line."""

    parts: tuple[tuple[str | None, int], ...] = ()

    @classmethod
    def of(cls, amount: int) -> Damage:
        return cls(((None, amount),))

    @property
    def total(self) -> int:
        return sum(amount for _, amount in self.parts)

    def __add__(self, other: Damage) -> Damage:
        return Damage(self.parts + other.parts)

    def at_least(self, least: int) -> Damage:
        return self if self.total >= least else Damage(((self.parts[0][0], least),))

    def shared_out(self, total: int, default_type: str | None) -> dict[str | None, int]:
        """By type, once rules have changed the whole. All shrink alike, and the first takes the rest."""
        shares: dict[str | None, int] = {}
        for kind, amount in self.parts:
            shares[kind or default_type] = shares.get(kind or default_type, 0) + max(0, amount)
        if total < (whole := sum(shares.values())):
            shares = {kind: amount * total // whole for kind, amount in shares.items()}
        shares[next(iter(shares))] += total - sum(shares.values())
        return shares


def roll_damage(play: Play, dice: str, check: Check, twice: bool = False) -> Damage:
    """With the modifiers that rules put on damage, and the extra dice of the roller's line."""
    damage = roll_by_type(play, dice, with_factors(play, replace(check, tags=(DAMAGE,))), twice)
    if extra := play.extra_damage.pop(check.roller, None):
        damage += roll_by_type(play, extra, Check(check.roller, EXTRA, target=check.target), twice)
    return damage


def roll_damage_repeatedly(play: Play, dice: str, check: Check, times: int) -> Damage:
    """Each time with its modifiers. Only the whole is to be used, and not its parts."""
    start, damage = len(play.events), roll_damage(play, dice, check)
    for _ in range(times - 1):
        damage += roll_damage(play, dice, check)
    if times > 1 and len(damage.parts) == times == len(rolls := rolls_in(play.events[start:])):
        play.shortcuts.summed.append(rolls)  # they are all of one type
    return damage


def roll_by_type(play: Play, dice: str, check: Check, twice: bool = False) -> Damage:
    """Each type is a roll of its own. The check's modifiers go with the first. `twice` is for the dice."""
    notation = parse(dice).doubled if twice else parse(dice)
    parts: list[tuple[str | None, int]] = []
    for kind, part in notation.parts or [(None, notation)]:
        own = replace(check, base=(), factors=()) if parts else check
        parts.append((kind, roll_dice(play, part.text, own)))
    return Damage(tuple(parts))
