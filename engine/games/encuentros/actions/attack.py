"""An attack, stage by stage: the roll, the verdict, and then damage or a fumble."""

from attrs import evolve

from .....events import Action, Modifier, Weapon, WeaponWorn
from ....rules import gear, health, movement
from ....rules.checks import ATTACK, Check, defence_parts, make, roll_damage
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import HOSTILE, verb
from ..economy import ACTION, react_with
from ..hooks import ACTIVE, AREA, D20, TARGETED, Rule
from ..rolls import better_of_strength_and_dexterity, bonus
from ..sheet import Options, fields_of, figures_of
from ..terrain import from_above

CRITICAL, LESSER_CRITICAL = 10, 5
FUMBLES = ("nothing", "quality", "opening", "other")


def weapon_for(scene: Scene, name: str, named: str | None) -> Weapon:
    """The one named, else the main hand's, else fists."""
    weapon = scene.table.gear.weapons.get(named) if named else scene.main_weapon(name)
    return weapon or Weapon(gear.UNARMED, "melee", fields_of(scene, name).unarmed, light=True)


def attack_bonus(scene: Scene, name: str, weapon: Weapon) -> tuple[str, tuple[Modifier, ...]]:
    """The ability that the weapon is used with, and what the sheet adds to the roll."""
    if weapon.kind != "melee":
        ability = "dex"
    else:
        ability = better_of_strength_and_dexterity(scene, name) if weapon.light else "str"
    ability = figures_of(weapon).ability or ability
    if weapon.to_hit is not None:
        return ability, (Modifier("to_hit", weapon.to_hit),)
    base = Modifier("attack", scene.sheet(name).attack)
    return ability, (base, bonus(scene, name, ability), Modifier("weapon", weapon.bonus))


def roll_to_hit(play: Play, name: str, target: str, weapon: Weapon, distance: int) -> str:
    """Returns `critical`, `hit`, `miss` or `fumble`. An area has no fumbles."""
    ability, base = attack_bonus(play, name, weapon)
    tags = (D20, ACTIVE, ATTACK, ability, weapon.kind, *([] if weapon.kind == AREA else [TARGETED]))
    check = Check(name, "attack", tags, base, target=target, weapon=weapon, distance=distance)
    check = evolve(check, against=tuple(defence_parts(play, check, target))).plus(
        *from_above(play, name, target)
    )
    result = make(play, check)
    on_naturals: dict[int | None, str] = {20: "critical", 1: "miss" if weapon.kind == AREA else "fumble"}
    outcome = on_naturals.get(result.natural, "hit" if result.met else "miss")
    play.resolve("attack", outcome in ("hit", "critical"), name, target, outcome)
    return outcome


def give_away(play: Play, name: str) -> None:
    """What having attacked does to the attacker."""
    for rule, effect in play.effects_of_kind(name, Rule):
        rule.attacked(play, effect)


def wound(play: Play, name: str, target: str, weapon: Weapon, critical: bool = False) -> None:
    rolled = roll_damage(play, weapon.damage, Check(name, "damage", target=target, weapon=weapon))
    extra = Modifier("critical", (LESSER_CRITICAL if weapon.name == gear.UNARMED else CRITICAL) * critical)
    health.hurt(play, target, rolled, "attack", name, weapon.damage_type, [extra])


@verb("attack", "NAME", ACTION, HOSTILE)
def attack(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    weapon = weapon_for(play, name, action.weapon)
    if weapon.kind == AREA:
        play.refuse("is-area", weapon=play.weapon_name(weapon.name))
    limit = (
        weapon.reach
        if weapon.kind == "melee"
        else weapon.range or movement.distance_to(play, name, target, action)
    )
    outcome = roll_to_hit(play, name, target, weapon, movement.reach_for(play, name, target, limit, action))
    give_away(play, name)
    if outcome == "fumble":
        _fumble(play, action, weapon)
    elif outcome != "miss":
        wound(play, name, target, weapon, critical=outcome == "critical")


def _fumble(play: Play, action: Action, weapon: Weapon) -> None:
    name = actor_of(action)
    if play.options(Options).fumbles == "nothing":
        return
    choice = play.choose("fumble", None, FUMBLES, name)
    if choice == "quality":
        if weapon.name == gear.UNARMED:
            play.refuse("fists-have-no-quality", name=name)
        play.emit(WeaponWorn(name, weapon.name, play.table.gear.wear.get((name, weapon.name), 0) + 1))
    elif choice == "opening":
        play.forced = False  # a ruling was for the attacker, not for this answer to it
        react_with(play, attack, Action("attack", action.target, (name,), range=action.range))
    elif choice == "other":
        play.remind("fumble", name)
