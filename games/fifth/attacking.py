"""An attack roll and its damage, with a weapon or with a spell."""

from collections.abc import Sequence
from typing import NamedTuple

from attrs import Factory, define
from msgspec.structs import replace

from ...engine.rules import (
    ATTACK,
    CELL,
    DAMAGE,
    DISADVANTAGE,
    BeforeHit,
    Check,
    Moment,
    Play,
    Result,
    Scene,
    defence_against,
    health,
    roll_by_type,
    roll_check,
    roll_damage,
)
from ...events import Action, Edge, Modifier
from .conditions import known_beside, require_open_to, sees
from .rolls import edge_of
from .sheet import has_feature
from .tags import CRITICAL, D20, HELPLESS, MELEE, RANGED, WEAPON


class Attack(NamedTuple):
    """One that has its verdict."""

    attacker: str
    target: str
    action: Action
    check: Check
    edge: int  # 1 with advantage, and -1 with disadvantage
    hit: bool
    critical: bool


@define
class _AttackMoment(Moment):
    attack: Attack

    @property
    def subject(self) -> str:
        return self.attack.attacker

    @property
    def target(self) -> str:
        return self.attack.target


@define
class Wounding(_AttackMoment):
    """The subject's attack has hit, and its damage is about to be rolled. Listeners add to it or halve it."""

    bonuses: list[Modifier] = Factory(list)
    dice: list[tuple[str, str]] = Factory(list)  # each after the id of what adds it
    halved_by: str | None = None


@define
class Attacked(_AttackMoment):
    """The subject's attack, hit or miss, has done its damage."""

    dealt: int


def attack_check(
    scene: Scene, name: str, target: str, bonus: Sequence[Modifier], distance: int, *tags: str
) -> Check:
    """`tags` has MELEE or RANGED."""
    check = Check(name, ATTACK, (D20, ATTACK, *tags), tuple(bonus), target=target, distance=distance)
    return (
        check.plus(Edge("close-combat", DISADVANTAGE))
        if RANGED in tags and _is_crowded(scene, name)
        else check
    )


def _is_crowded(scene: Scene, name: str) -> bool:
    return any(
        scene.are_enemies(name, other) and sees(scene, other, name) for other in known_beside(scene, name)
    )


def _is_natural_critical(scene: Scene, result: Result) -> bool:
    check = result.check
    is_champion = WEAPON in check.tags and has_feature(scene, check.roller or "", "improved-critical")
    return (result.natural or 0) >= (19 if is_champion else 20)


def succeeds(scene: Scene, result: Result) -> bool:
    """Any d20 test. Only an attack may be settled by its die alone."""
    if ATTACK not in result.check.tags:
        return result.met
    return (result.met and result.natural != 1) or _is_natural_critical(scene, result)


def roll_attack(play: Play, action: Action, check: Check) -> Attack:
    name, target = check.roller, check.target
    assert name is not None and target is not None
    require_open_to(play, name, target)
    start = len(play.events)
    result = roll_check(play, replace(check, against=defence_against(play, check, target)))
    hit = succeeds(play, result) and not play.announce(BeforeHit(target, result)).stopped
    critical = hit and (
        _is_natural_critical(play, result) or (play.has(target, HELPLESS) and (check.distance or 0) <= CELL)
    )
    play.resolve(ATTACK, hit, name, target, CRITICAL if critical else "hit" if hit else "miss")
    play.judged_since(start)
    return Attack(name, target, action, result.check, edge_of(result), hit, critical)


def wound(
    play: Play, attack: Attack, dice: str, kind: str | None, bonuses: Sequence[Modifier], tags: Sequence[str]
) -> int:
    """Rolls the damage of a hit and deals it. Returns what got through."""
    name, target, twice = attack.attacker, attack.target, attack.critical
    more = play.announce(Wounding(attack))
    check = Check(name, DAMAGE, base=(*bonuses, *more.bonuses), target=target, weapon=attack.check.weapon)
    damage = roll_damage(play, dice, check, twice)
    for source, added in more.dice:
        damage += roll_by_type(play, added, Check(name, source, target=target), twice)
    damage = damage.at_least(0)
    changes = [Modifier(more.halved_by, health.halved(damage).value)] if more.halved_by else []
    manner = MELEE if MELEE in attack.check.tags else RANGED
    return health.hurt(
        play, target, damage, ATTACK, name, kind, changes, (*tags, manner, *[CRITICAL] * twice)
    )
