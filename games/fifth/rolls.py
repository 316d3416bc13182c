"""Ability checks and saving throws, before anything bears on them."""

from collections.abc import Iterable

from ...engine.rules import ABILITIES, ADVANTAGE, CHECKS, SAVES, Check, Play, Result, Scene, roll_check
from ...events import Edge, Modifier
from .sheet import SKILLS, fields_of
from .tags import D20


def check_of(scene: Scene, name: str, stat: str) -> Check:
    bonus = scene.stat(name, stat)
    return Check(name, stat, (D20, CHECKS, stat, SKILLS.get(stat, stat)), (Modifier(stat, bonus),))


def save_of(scene: Scene, name: str, stat: str) -> Check:
    """Where a ruling calls for a skill, it is that check."""
    if stat not in ABILITIES:
        return check_of(scene, name, stat)
    totals: dict[str, int] = {**fields_of(scene, name).saves}  # type: ignore[dict-item]
    bonus = totals.get(stat, scene.ability(name, stat))
    return Check(name, f"{stat}-save", (D20, SAVES, stat, f"{stat}-save"), (Modifier(stat, bonus),))


def best(checks: Iterable[Check]) -> Check:
    """For one who may choose. Between equals, the first."""
    return max(checks, key=lambda check: check.base[0].value)


def attempt(play: Play, check: Check, rule: str = "check", target: str | None = None) -> Result:
    """With its verdict, if it has a difficulty."""
    result = roll_check(play, check)
    if result.against is not None:
        play.resolve(rule, result.met, check.roller, target)
    return result


def edge_of(result: Result) -> int:
    """1 if it was rolled with advantage, −1 with disadvantage, and else 0."""
    factors = (*result.check.factors, *result.check.own)
    return sum({1 if each.kind == ADVANTAGE else -1 for each in factors if isinstance(each, Edge)})
