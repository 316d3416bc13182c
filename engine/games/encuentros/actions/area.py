"""Ataques de área."""

from .....events import Action, Modifier, Weapon
from .....events.vocabulary.base import Cell
from ....rules import health, movement
from ....rules.checks import Check, roll_damage
from ....rules.play import Play, actor_of
from ....rules.scene import Scene, spell_cell
from ....rules.units import DEAD, HOSTILE, verb
from ....space.grid import Grid
from ..economy import ACTION
from ..hooks import AREA, OUT_OF_SIGHT
from ..sheet import Options, figures_of
from .attack import LESSER_CRITICAL, give_away, roll_to_hit


@verb("area", "CELL|CROWD", ACTION, HOSTILE)
def area(play: Play, action: Action) -> None:
    name, weapon = actor_of(action), _area_weapon(play, action)
    if action.cell and play.grid:
        caught = _around(play, play.grid, name, weapon, action.cell)
    else:
        caught = [other for other in play.table.cast.side_of if other in action.targets]
        for other in caught:
            if other != name:
                movement.reach_for(
                    play, name, other, weapon.range or movement.distance_to(play, name, other, action), action
                )
    outcomes = {
        other: roll_to_hit(play, name, other, weapon, movement.distance_to(play, name, other, action))
        for other in caught
        if not (play.has(other, OUT_OF_SIGHT) or play.has(other, DEAD))
    }
    give_away(play, name)
    if not figures_of(weapon).half:
        outcomes = {other: outcome for other, outcome in outcomes.items() if outcome != "miss"}
    damage = max(0, roll_damage(play, weapon.damage, Check(name, "damage", weapon=weapon))) if outcomes else 0
    changes = {
        "critical": [Modifier("critical", LESSER_CRITICAL)],
        "miss": [Modifier("half", damage // 2 - damage)],
    }
    for other, outcome in outcomes.items():
        health.hurt(play, other, damage, "area", name, weapon.damage_type, changes.get(outcome, ()))


def _area_weapon(scene: Scene, action: Action) -> Weapon:
    """The one named, or else the first that it has."""
    names = [action.weapon] if action.weapon else scene.table.gear.carried[actor_of(action)]
    weapons = (scene.table.gear.weapons.get(name) for name in names)
    return next((w for w in weapons if w and w.kind == AREA), None) or scene.refuse(
        "needs-area", name=action.actor
    )


def _around(play: Play, grid: Grid, name: str, weapon: Weapon, centre: Cell) -> list[str]:
    distance = grid.distance(play.cell(name), centre)
    movement.require_within(
        play, name, spell_cell(centre), distance, distance if weapon.range is None else weapon.range
    )
    movement.require_clear(play, name, centre)
    radius = figures_of(weapon).radius
    at_risk = play.table.cast.side_of if play.options(Options).friendly_fire else play.enemies_of(name)
    return [
        n
        for n in at_risk
        if grid.distance(centre, play.cell(n)) <= radius and grid.is_clear(centre, play.cell(n))
    ]
