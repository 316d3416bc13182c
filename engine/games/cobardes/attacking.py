"""An attack, stage by stage: the roll, a block, the confirmation, the damage, and what being hit does."""

from attrs import evolve

from ....events import Modifier, Weapon
from ...rules import health
from ...rules.checks import ATTACK, Check, Result, defence_parts, make, roll_d20, roll_damage
from ...rules.play import Play
from ...rules.scene import Scene
from ...rules.units import modifier_of
from .arms import is_proficient
from .hooks import ASSAULT, MELEE, RANGED, STRIKE, Rule
from .rolls import beats_or_natural, bonus
from .sheet import fields_of, figures_of


def attack_roll(scene: Scene, name: str, weapon: Weapon, purpose: str, thrown: bool = False) -> Check:
    """d20 + base attack + DEX + the weapon's bonus, aimed at nobody yet."""
    tags = (ATTACK, RANGED if thrown or weapon.kind != "melee" else MELEE)
    if weapon.to_hit is not None:
        return Check(name, purpose, tags, (Modifier("to_hit", weapon.to_hit),), weapon=weapon)
    base = (
        Modifier("attack", scene.sheet(name).attack),
        bonus(scene, name, "dex"),
        Modifier("weapon", weapon.bonus),
        Modifier("unproficient", 0 if thrown or is_proficient(scene, name, weapon) else -4),
    )
    return Check(name, purpose, tags, base, weapon=weapon)


def strike_at(scene: Scene, name: str, target: str, weapon: Weapon, thrown: bool = False) -> Check:
    """The same roll, against the target's defence."""
    check = attack_roll(scene, name, weapon, "attack", thrown)
    check = evolve(check, tags=(*check.tags, STRIKE, ASSAULT), target=target)
    return evolve(check, against=_defence(scene, check, target))


def _defence(scene: Scene, check: Check, target: str) -> tuple[Modifier, ...]:
    rules = scene.effects_of_kind(target, Rule)
    for rule, effect in rules:
        if rule.fixed_defence is not None:
            return (modifier_of(effect, rule.fixed_defence),)
    dodges = [modifier_of(effect, rule.dodge, "dodge") for rule, effect in rules if rule.dodge]
    denial = next((effect for rule, effect in rules if rule.denies_dodge(scene, effect, check.roller)), None)
    lost = fields_of(scene, target).dodge + sum(dodge.value for dodge in dodges)
    return (
        *defence_parts(scene, check, target),
        *dodges,
        *([modifier_of(denial, -lost, "dodge")] if denial and lost else []),
    )


def attack(play: Play, check: Check, off_hand: bool = False) -> None:
    """A whole attack that can wound."""
    assert check.roller and check.target and check.weapon
    result = make(play, check)
    outcome = _outcome(play, result)
    if outcome == "hit" and _is_confirmed(play, result, check.weapon):
        outcome = "critical"
    if _announce(play, check, outcome):
        times = figures_of(check.weapon).multiplier if outcome == "critical" else 1
        wound(play, check.roller, check.target, check.weapon, times=times, off_hand=off_hand)
        shake(play, check.target)


def touch(play: Play, check: Check) -> bool:
    """An attack roll without damage or critical. After a hit, the caller must `shake` the target."""
    return _announce(play, check, _outcome(play, make(play, check)))


def _outcome(play: Play, result: Result) -> str:
    defences = play.effects_of_kind(result.check.target or "", Rule)
    if any(rule.stops(play, effect, result) for rule, effect in defences):
        return "blocked"
    return "hit" if beats_or_natural(result) else "miss"


def _is_confirmed(play: Play, result: Result, weapon: Weapon) -> bool:
    if (result.natural or 0) < figures_of(weapon).threat:
        return False
    return beats_or_natural(roll_d20(play, evolve(result.check, purpose="confirmation")))


def _announce(play: Play, check: Check, outcome: str) -> bool:
    hit = play.resolve("attack", outcome in ("hit", "critical"), check.roller, check.target, outcome)
    for rule, effect in play.effects_of_kind(check.roller or "", Rule):
        rule.attacked(play, effect, check, hit)
    return hit


def wound(
    play: Play,
    name: str,
    target: str,
    weapon: Weapon,
    *,
    times: int = 1,
    off_hand: bool = False,
    armour: bool = True,
) -> int:
    """Rolls the damage, with its modifiers, so many times. Returns what the target took."""
    strength = Modifier("str", strength_on_damage(play, name, weapon, off_hand))
    check = Check(name, "damage", base=(strength,), target=target, weapon=weapon)
    rolled = sum(roll_damage(play, weapon.damage, check) for _ in range(times))
    changes = [Modifier("minimum", max(0, 1 - rolled))]
    if armour:
        changes.append(reduction(play, target, max(1, rolled)))
    return health.hurt(play, target, rolled, "attack", name, weapon.damage_type, changes)


def strength_on_damage(scene: Scene, name: str, weapon: Weapon, off_hand: bool = False) -> int:
    if weapon.kind != "melee" or weapon.to_hit is not None:
        return 0
    strength = scene.ability(name, "str")
    halves = 1 if off_hand else 3 if weapon.hands == 2 else 2
    return strength * halves // 2 if strength > 0 else strength


def reduction(scene: Scene, target: str, damage: int) -> Modifier:
    return Modifier("dr", -min(fields_of(scene, target).dr, max(0, damage)))


def shake(play: Play, target: str) -> None:
    """What being hit does beside damage."""
    for rule, effect in play.effects_of_kind(target, Rule):
        rule.struck(play, effect)
