"""Checks, saves and opposed checks."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from ...engine.rules import (
    ATTACK,
    CHECKS,
    SAVES,
    TIE_BREAK,
    Check,
    Play,
    Result,
    Scene,
    roll_check,
    roll_d20,
)
from ...events import Modifier
from . import sheet

EACH_SIZE = 4


def bonus(scene: Scene, name: str, stat: str) -> Modifier:
    """An ability's modifier, or a skill's or save's total."""
    if stat in sheet.SAVES:
        given = dict[str, int](sheet.fields_of(scene, name).saves.items())
        return Modifier(stat, given.get(stat, scene.ability(name, sheet.SAVES[stat])))
    return Modifier(stat, scene.stat(name, stat))


def size_edge(scene: Scene, name: str, other: str) -> Modifier:
    """Only the larger of the two gets anything."""
    return Modifier("size", EACH_SIZE * max(0, scene.size(name) - scene.size(other)))


def best_of(scene: Scene, name: str, purpose: str, stats: Sequence[str], target: str | None = None) -> Check:
    """A check with whichever of these is highest."""
    best = max((bonus(scene, name, stat) for stat in stats), key=lambda modifier: modifier.value)
    return Check(name, purpose, (CHECKS,), (best,), target=target)


def wrestling(scene: Scene, name: str, purpose: str, target: str | None = None) -> Check:
    """d20 + base attack + STR, as in a grapple or a disarm. What changes attack rolls changes it too."""
    base = (Modifier("attack", scene.sheet(name).attack), bonus(scene, name, "str"))
    return Check(name, purpose, (ATTACK,), base, target=target)


def succeeds(result: Result) -> bool:
    """For attacks and saves: a natural 1 fails and a natural 20 succeeds."""
    return result.natural == 20 or (result.natural != 1 and result.met)


def roll_stat(play: Play, name: str, stat: str, difficulty: int | None) -> Result:
    tag = SAVES if stat in sheet.SAVES else CHECKS
    return roll_check(play, Check(name, stat, (tag,), (bonus(play, name, stat),), against=difficulty))


def passes(play: Play, name: str, stat: str, difficulty: int, rule: str) -> bool:
    """A check or save against a difficulty, with its verdict on record."""
    result = roll_stat(play, name, stat, difficulty)
    return play.resolve(rule, succeeds(result) if stat in sheet.SAVES else result.met, name)


class Contest(NamedTuple):
    won: bool
    margin: int


def oppose(play: Play, actor: Check, defender: Check) -> Contest:
    return compare(play, roll_check(play, actor), roll_check(play, defender))


def compare(play: Play, actor: Result, defender: Result) -> Contest:
    """The higher total wins; then the higher modifier; then both roll again."""
    while (actor.total, actor.bonus) == (defender.total, defender.bonus):
        actor = roll_d20(play, replace(actor.check, purpose=TIE_BREAK))
        defender = roll_d20(play, replace(defender.check, purpose=TIE_BREAK))
    won = (actor.total, actor.bonus) > (defender.total, defender.bonus)
    return Contest(won, actor.total - defender.total)
