"""Usar granadas y explosivos."""

from attrs import evolve

from .....events import Action, Effect, Expiry, Modifier, Resolved, Weapon
from .....events.vocabulary.base import Cell
from ....rules import effects, gear, health, movement
from ....rules.checks import Check, make, permit, roll_damage, roll_on_table
from ....rules.play import Play, actor_of
from ....rules.scene import spell_cell
from ....rules.units import DEAD, verb
from ....space.grid import CELL, WALL, Grid
from ..arms import INCREMENTS_THROWN, in_hand
from ..attacking import attack_roll, reduction, shake
from ..economy import STANDARD
from ..hooks import ASSAULT, HELPLESS, Rule
from ..rolls import test
from ..sheet import figures_of

METRE = 100
DEFAULT_INCREMENT = 300


class Fuse(Rule):
    """Lies on the field, and counts its planter's turns."""

    id = "fuse"
    listed = False
    stacks = True

    def expired(self, play: Play, effect: Effect) -> None:
        weapon = play.table.gear.weapons[effect.details[0]]
        play.emit(Resolved("fuse", "burst", True, effect.source, cell=effect.cell))
        if play.grid and effect.cell:
            _blast(play, effect.source, weapon, _caught(play, play.grid, weapon, [effect.cell], 0))
        else:
            play.remind("blast", effect.source, amount=_damage(play, effect.source, weapon))


def throw_explosive(play: Play, action: Action, weapon: Weapon) -> None:
    actor, grid, increment = actor_of(action), play.grid, weapon.range or DEFAULT_INCREMENT
    if grid and len(action.targets) > 1:
        play.refuse("one-target", weapon=play.weapon_name(weapon.name))
    aimed = (action.cell or play.cell(action.target)) if grid else None
    distance = grid.distance(play.cell(actor), aimed) if grid and aimed else action.range or 0
    spot = action.target if action.targets else spell_cell(aimed or (0, 0))
    movement.require_within(play, actor, spot, distance, INCREMENTS_THROWN * increment)
    if aimed:
        movement.require_clear(play, actor, aimed)
    throw = attack_roll(play, actor, weapon, "throw", thrown=True)
    permit(play, evolve(throw, tags=(ASSAULT,)))
    gear.give_up(play, actor, weapon, lands=False)

    is_near = distance <= increment
    metres = -(-distance // METRE)
    off = 0 if is_near else max(0, metres - make(play, evolve(throw, against=metres)).total) * METRE
    if grid and aimed:
        _land(play, grid, actor, weapon, aimed, None if is_near else off)
        return
    play.emit(Resolved("throw", "astray" if off else "on-target", not off, actor, length=off or None))
    if off:
        play.remind("stray-blast", actor)
    else:
        _blast(play, actor, weapon, [name for name in play.table.cast.side_of if name in action.targets])


def _land(play: Play, grid: Grid, actor: str, weapon: Weapon, aimed: Cell, off: int | None) -> None:
    """A short throw (`off` is None) bursts at a corner of its cell; a failed one, so far off."""
    cells = [aimed]
    if off is None:
        corner = roll_on_table(play, grid.corners, Check(actor, "corner"))
        cells = [cell for cell in grid.touching(aimed, corner) if grid.ground(cell) != WALL]
    elif off:
        direction = grid.neighbours(aimed)[
            roll_on_table(play, grid.directions, Check(actor, "direction")) - 1
        ]
        for cell in grid.ray(aimed, direction):
            is_further = abs(grid.distance(aimed, cell) - off) > abs(grid.distance(aimed, cells[0]) - off)
            if grid.ground(cell) == WALL or is_further:
                break
            cells = [cell]
    play.emit(
        Resolved("throw", "astray" if off else "on-target", not off, actor, length=off or None, cell=cells[0])
    )
    _blast(play, actor, weapon, _caught(play, grid, weapon, cells, CELL if off is None else 0))


def _caught(play: Play, grid: Grid, weapon: Weapon, cells: list[Cell], away: int) -> list[str]:
    """Everyone in the radius and not behind a wall, if the nearest `cells` count as so far away."""
    reach = figures_of(weapon).radius - away
    return [
        name
        for name in play.table.cast.side_of
        if any(
            grid.distance(cell, play.cell(name)) <= reach and grid.is_clear(cell, play.cell(name))
            for cell in cells
        )
    ]


def _damage(play: Play, source: str | None, weapon: Weapon) -> int:
    return max(0, roll_damage(play, weapon.damage, Check(source, "damage", weapon=weapon)))


def _blast(play: Play, source: str | None, weapon: Weapon, caught: list[str]) -> None:
    damage = _damage(play, source, weapon)
    for name in caught:
        if play.has(name, DEAD):
            continue
        saved = not play.has(name, HELPLESS) and test(
            play, name, "reflex", figures_of(weapon).reflex, "dodge-blast"
        )
        taken = damage // 2 if saved else damage
        changes = (Modifier("half", taken - damage), reduction(play, name, taken))
        health.hurt(play, name, damage, "blast", source, weapon.damage_type, changes)
        shake(play, name)


@verb("plant", "WEAPON [at CELL] fuse COUNT", STANDARD)
def plant(play: Play, action: Action) -> None:
    actor = actor_of(action)
    weapon, cell = (
        in_hand(play, actor, action.weapon or ""),
        action.cell or play.table.positions.at.get(actor),
    )
    if weapon.kind != "explosive":
        play.refuse("not-explosive", weapon=play.weapon_name(weapon.name))
    if play.grid and cell:
        movement.require_within(
            play, actor, spell_cell(cell), play.grid.distance(play.cell(actor), cell), CELL
        )
        movement.require_clear(play, actor, cell)
    gear.give_up(play, actor, weapon, lands=False)
    expiry = Expiry("turn_start", actor, action.number or 1)
    effects.apply(play, effects.FIELD, Fuse, source=actor, details=(weapon.name,), cell=cell, expiry=expiry)
