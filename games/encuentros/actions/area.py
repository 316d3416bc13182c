"""Ataques de área: a roll against each one caught, and then damage, rolled once."""

from ....engine.rules import (
    AIMED,
    DEAD,
    HOSTILE,
    AfterAttack,
    Cell,
    Check,
    Contents,
    Play,
    Scene,
    actor_of,
    areas,
    health,
    ranges,
    roll_damage,
    verb,
)
from ....events import Action, Weapon
from ..economy import ACTION
from ..sheet import figures_of
from ..tags import AREA, OUT_OF_SIGHT
from .attack import HITS, Verdict, aim, critical_with, roll_to_hit


@verb("area", "CELL|CROWD", ACTION, HOSTILE, AIMED)
def area(play: Play, action: Action) -> None:
    name, weapon = actor_of(action), _area_weapon(play, action)
    caught = _around(play, name, weapon, action.cell) if action.cell else _named(play, action, weapon)
    verdicts: dict[str, Verdict] = {}
    for target in caught:
        if not (play.has(target, OUT_OF_SIGHT) or play.has(target, DEAD)):
            distance = ranges.distance_to(play, name, target, action)
            verdicts[target] = roll_to_hit(play, name, target, weapon, distance)
    play.announce(AfterAttack(name, None, hit=any(verdict in HITS for verdict in verdicts.values())))
    if not verdicts:
        play.remind("empty-area", name)
    _deal_damage(play, name, weapon, verdicts)


def _area_weapon(scene: Scene, action: Action) -> Weapon:
    """The one named, or else the first that it has."""
    name, gear = actor_of(action), scene.state.gear
    carried = [item for item in gear.carried[name] if gear.weapons[item].kind == AREA]
    chosen = action.weapon or next(iter(carried), None)
    if chosen is None or chosen not in carried:
        scene.refuse("needs-area", name=name)
    return gear.weapons[chosen]


def _around(play: Play, name: str, weapon: Weapon, centre: Cell) -> list[str]:
    """The range runs to the centre, and a wall stops the blast."""
    ranges.reach_for_cell(play, name, centre, weapon.range)
    caught = areas.blast(play, name, figures_of(weapon).radius, centre)
    if play.rules.has_friendly_fire(play):
        return caught
    return [other for other in caught if play.are_enemies(name, other)]


def _named(play: Play, action: Action, weapon: Weapon) -> list[str]:
    """In the order they joined. Each must be in range."""
    named = [other for other in play.state.combatants.side_of if other in action.targets]
    for other in named:
        if other != action.actor:
            aim(play, action, other, weapon)
    return named


def _deal_damage(play: Play, name: str, weapon: Weapon, verdicts: dict[str, Verdict]) -> None:
    """A miss takes half, rounded down, unless the weapon says otherwise."""
    harmed = [target for target in verdicts if verdicts[target] != "miss" or figures_of(weapon).half]
    if not harmed:
        return
    damage = roll_damage(play, weapon.damage, Check(name, "damage", weapon=weapon)).at_least(0)
    changes = {
        "critical": [critical_with(weapon)],
        "hit": [],
        "miss": [health.halved(damage)],
    }
    for target in harmed:
        health.hurt(play, target, damage, "area", name, weapon.damage_type, changes[verdicts[target]])


CONTENTS: Contents = (area,)
