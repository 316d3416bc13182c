"""An attack, stage by stage: the roll, a block, the confirmation, the damage, and what being hit does."""

from msgspec.structs import replace

from ...engine.rules import (
    ATTACK,
    AfterAttack,
    AfterHit,
    BeforeHit,
    Check,
    Play,
    Result,
    Scene,
    health,
    roll_check,
    roll_d20,
    roll_damage_repeatedly,
)
from ...events import Modifier, Weapon
from .arms import is_proficient
from .dodge import whole_defence
from .rolls import bonus, succeeds
from .sheet import fields_of, figures_of
from .tags import ASSAULT, MELEE, RANGED, STRIKE

UNPROFICIENT = -4
LEAST_DAMAGE = 1


def attack_roll(scene: Scene, name: str, weapon: Weapon, purpose: str, thrown: bool = False) -> Check:
    """d20 + base attack + DEX + the weapon's bonus, aimed at nobody yet."""
    tags = (ATTACK, RANGED if thrown or weapon.kind != "melee" else MELEE)
    if weapon.to_hit is not None:
        return Check(name, purpose, tags, (Modifier("to_hit", weapon.to_hit),), weapon=weapon)
    base = (
        Modifier("attack", scene.sheet(name).attack),
        bonus(scene, name, "dex"),
        Modifier("weapon", weapon.bonus),
        Modifier("unproficient", 0 if thrown or is_proficient(scene, name, weapon) else UNPROFICIENT),
    )
    return Check(name, purpose, tags, base, weapon=weapon)


def strike_at(scene: Scene, name: str, target: str, weapon: Weapon, thrown: bool = False) -> Check:
    """The same roll, against the target's defence."""
    check = attack_roll(scene, name, weapon, "attack", thrown)
    check = replace(check, tags=(*check.tags, STRIKE, ASSAULT), target=target)
    return replace(check, against=whole_defence(scene, check, target))


def attack(play: Play, check: Check, off_hand: bool = False) -> None:
    """A whole attack that can wound."""
    assert check.roller and check.target and check.weapon
    start, result = len(play.events), roll_check(play, check)
    outcome = _outcome(play, result)
    if outcome == "hit" and _is_confirmed(play, result, check.weapon):
        outcome = "critical"
    hit = _give_verdict(play, check, outcome)
    play.judged_since(start)
    if hit:
        times = figures_of(check.weapon).multiplier if outcome == "critical" else 1
        wound(play, check.roller, check.target, check.weapon, times=times, off_hand=off_hand)
        play.announce(AfterHit(check.target, check.roller))


def touch(play: Play, check: Check) -> bool:
    """An attack without damage or critical. Returns whether it hit."""
    assert check.target
    hit = _give_verdict(play, check, _outcome(play, roll_check(play, check)))
    if hit:
        play.announce(AfterHit(check.target, check.roller))
    return hit


def _outcome(play: Play, result: Result) -> str:
    assert result.check.target
    if play.announce(BeforeHit(result.check.target, result)).stopped:
        return "blocked"
    return "hit" if succeeds(result) else "miss"


def _is_confirmed(play: Play, result: Result, weapon: Weapon) -> bool:
    """A threat is rolled again with the same modifiers. Advantage was for the first roll alone."""
    if result.natural is None or result.natural < figures_of(weapon).threat:
        return False
    modifiers = tuple(factor for factor in result.check.own if isinstance(factor, Modifier))
    return succeeds(roll_d20(play, replace(result.check, purpose="confirmation", own=modifiers)))


def _give_verdict(play: Play, check: Check, outcome: str) -> bool:
    assert check.roller
    hit = play.resolve("attack", outcome in ("hit", "critical"), check.roller, check.target, outcome)
    play.announce(AfterAttack(check.roller, check.target, hit))
    return hit


def wound(
    play: Play,
    name: str,
    target: str,
    weapon: Weapon,
    *,
    times: int = 1,
    off_hand: bool = False,
    ignores_dr: bool = False,
) -> int:
    """Rolls the damage, with its modifiers, so many times. Returns what the target took."""
    strength = Modifier("str", _strength_on_damage(play, name, weapon, off_hand))
    check = Check(name, "damage", base=(strength,), target=target, weapon=weapon)
    rolled = roll_damage_repeatedly(play, weapon.damage, check, times)
    damage = max(LEAST_DAMAGE, rolled.total)
    changes = [Modifier("minimum", damage - rolled.total)]
    if not ignores_dr:
        changes.append(damage_reduction(play, target, damage))
    return health.hurt(play, target, rolled, "attack", name, weapon.damage_type, changes)


def _strength_on_damage(scene: Scene, name: str, weapon: Weapon, off_hand: bool) -> int:
    if weapon.kind != "melee" or weapon.to_hit is not None:
        return 0
    strength = scene.ability(name, "str")
    if strength > 0 and off_hand:
        return strength // 2
    if strength > 0 and weapon.hands == 2:
        return strength * 3 // 2
    return strength


def damage_reduction(scene: Scene, target: str, damage: int) -> Modifier:
    return Modifier("dr", -min(fields_of(scene, target).dr, damage))
