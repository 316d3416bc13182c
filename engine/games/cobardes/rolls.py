"""Checks, saves and opposed checks."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import evolve

from ....events import Modifier
from ...dice.seeded import TIE_BREAK
from ...rules.checks import CHECKS, SAVES, Check, Result, make, roll_d20
from ...rules.play import Play
from ...rules.scene import ABILITIES, Scene
from . import sheet


def bonus(scene: Scene, name: str, stat: str) -> Modifier:
    """An ability's modifier, or a skill's or save's total."""
    if stat in ABILITIES:
        return Modifier(stat, scene.ability(name, stat))
    if stat in sheet.SAVES:
        given = dict[str, int](sheet.fields_of(scene, name).saves.items())
        return Modifier(stat, given.get(stat, scene.ability(name, sheet.SAVES[stat])))
    return Modifier(stat, scene.skill(name, stat))


def best_of(scene: Scene, name: str, purpose: str, stats: Sequence[str], target: str | None = None) -> Check:
    """A check with whichever of these is highest."""
    best = max((bonus(scene, name, stat) for stat in stats), key=lambda modifier: modifier.value)
    return Check(name, purpose, (CHECKS,), (best,), target=target)


def beats_or_natural(result: Result) -> bool:
    """For attacks and saves: a natural 1 fails and a natural 20 succeeds."""
    return result.natural == 20 or (result.natural != 1 and result.met)


def test(play: Play, name: str, stat: str, difficulty: int | None, rule: str) -> bool:
    """A check or save against a difficulty, with its verdict on record."""
    is_save = stat in sheet.SAVES
    check = Check(name, stat, (SAVES if is_save else CHECKS,), (bonus(play, name, stat),), against=difficulty)
    result = make(play, check)
    if difficulty is None:
        return True
    return play.resolve(rule, beats_or_natural(result) if is_save else result.met, name)


class Contest(NamedTuple):
    won: bool
    margin: int


def oppose(play: Play, actor: Check, defender: Check) -> Contest:
    return contest(play, make(play, actor), make(play, defender))


def contest(play: Play, actor: Result, defender: Result) -> Contest:
    """The higher total wins; then the higher modifier; then both roll again."""
    while (actor.total, actor.bonus) == (defender.total, defender.bonus):
        actor, defender = (
            roll_d20(play, evolve(side.check, purpose=TIE_BREAK)) for side in (actor, defender)
        )
    return Contest(
        (actor.total, actor.bonus) > (defender.total, defender.bonus), actor.total - defender.total
    )


def size_edge(scene: Scene, name: str, other: str) -> Modifier:
    """The larger gets +4 a size."""
    return Modifier("size", 4 * max(0, scene.size(name) - scene.size(other)))
