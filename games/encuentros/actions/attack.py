"""An attack, stage by stage: the roll, the verdict, and then damage or a fumble."""

from typing import Literal, TypeAlias

from msgspec.structs import replace

from ....engine.rules import (
    AIMED,
    ATTACK,
    HOSTILE,
    AfterAttack,
    Check,
    Choice,
    Contents,
    Play,
    Result,
    Scene,
    actor_of,
    defence_against,
    gear,
    health,
    ranges,
    roll_check,
    roll_damage,
    verb,
)
from ....events import Action, Modifier, Weapon, WeaponWorn
from ..economy import ACTION, react_with
from ..hands import weapon_for
from ..rolls import better_of_strength_and_dexterity, bonus
from ..sheet import Options, figures_of
from ..tags import ACTIVE, AREA, D20, MELEE, TARGETED
from ..terrain import from_above

Verdict: TypeAlias = Literal["critical", "hit", "miss", "fumble"]

HITS = ("critical", "hit")
CRITICAL = 10
LESSER_CRITICAL = 5  # unarmed, or in an area
FUMBLE = Choice("fumble", ("nothing", "quality", "opening", "other"), default="nothing")


@verb("attack", "NAME", ACTION, HOSTILE, AIMED)
def attack(play: Play, action: Action) -> None:
    name, target, weapon = actor_of(action), action.target, weapon_for(play, action)
    if weapon.kind == AREA:
        play.refuse("is-area", weapon=play.weapon_name(weapon.name))
    verdict = roll_to_hit(play, name, target, weapon, aim(play, action, target, weapon))
    play.announce(AfterAttack(name, target, hit=verdict in HITS))
    if verdict == "fumble":
        _fumble(play, action, weapon)
    elif verdict == "hit":
        wound(play, name, target, weapon)
    elif verdict == "critical":
        wound(play, name, target, weapon, critical_with(weapon))


def aim(play: Play, action: Action, target: str, weapon: Weapon) -> int:
    """The distance to a target that the weapon reaches. A ranged one or an area may have no limit."""
    name = actor_of(action)
    limit = max(weapon.reach, weapon.range or 0) if weapon.kind == MELEE else weapon.range
    if limit is None:
        limit = ranges.distance_to(play, name, target, action)
    return ranges.reach_for(play, name, target, limit, action)


def _ability_for(scene: Scene, name: str, weapon: Weapon) -> str:
    if own := figures_of(weapon).ability:
        return own
    if weapon.kind != MELEE:
        return "dex"
    return better_of_strength_and_dexterity(scene, name) if weapon.light else "str"


def attack_bonus(scene: Scene, name: str, weapon: Weapon) -> tuple[Modifier, ...]:
    if weapon.to_hit is not None:
        return (Modifier("to_hit", weapon.to_hit),)
    return (
        Modifier("attack", scene.sheet(name).attack),
        bonus(scene, name, _ability_for(scene, name, weapon)),
        Modifier("weapon", weapon.bonus),
    )


def roll_to_hit(play: Play, name: str, target: str, weapon: Weapon, distance: int) -> Verdict:
    tags = [D20, ACTIVE, ATTACK, _ability_for(play, name, weapon), weapon.kind]
    if weapon.kind != AREA:
        tags.append(TARGETED)
    base = attack_bonus(play, name, weapon)
    check = Check(name, "attack", tags, base, target=target, weapon=weapon, distance=distance)
    check = replace(check, against=defence_against(play, check, target))
    start = len(play.events)
    verdict = _verdict_on(roll_check(play, check.plus(*from_above(play, name, target))), weapon)
    play.resolve("attack", verdict in HITS, name, target, verdict)
    play.judged_since(start)
    return verdict


def _verdict_on(result: Result, weapon: Weapon) -> Verdict:
    if result.natural == 20:
        return "critical"
    if result.natural == 1:
        return "miss" if weapon.kind == AREA else "fumble"
    return "hit" if result.met else "miss"


def critical_with(weapon: Weapon) -> Modifier:
    is_lesser = weapon.name == gear.UNARMED or weapon.kind == AREA
    return Modifier("critical", LESSER_CRITICAL if is_lesser else CRITICAL)


def wound(play: Play, name: str, target: str, weapon: Weapon, *extra: Modifier) -> None:
    """The weapon's damage as written: no ability adds to it."""
    damage = roll_damage(play, weapon.damage, Check(name, "damage", target=target, weapon=weapon))
    health.hurt(play, target, damage.at_least(0), "attack", name, weapon.damage_type, extra)


def _fumble(play: Play, action: Action, weapon: Weapon) -> None:
    name = actor_of(action)
    if play.options(Options).fumbles == "nothing":
        return
    match play.choose(FUMBLE, None, name):
        case "quality" if weapon.name == gear.UNARMED:
            play.remind("no-quality", name)
        case "quality":
            wear = play.state.gear.wear.get((name, weapon.name), 0)
            play.emit(WeaponWorn(name, weapon.name, wear + 1))
        case "opening":
            with play.forcing(False):  # a ruling for the attacker waives nothing for its target
                react_with(play, attack, Action("attack", action.target, (name,), range=action.range))
        case "other":
            play.remind("fumble", name)


CONTENTS: Contents = (attack, FUMBLE)
