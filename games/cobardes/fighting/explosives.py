"""Usar granadas y explosivos."""

from math import ceil

from attrs import evolve

from ....engine.rules import (
    CELL,
    DEAD,
    FIELD,
    ITSELF,
    WALL,
    AfterHit,
    Cell,
    Check,
    Condition,
    Contents,
    EffectExpiry,
    Grid,
    Play,
    Scene,
    actor_of,
    effects,
    gear,
    health,
    movement,
    on,
    permit,
    roll_check,
    roll_damage,
    roll_on_table,
    spell_cell,
    verb,
)
from ....events import Action, Expiry, Modifier, Resolved, Weapon
from ..arms import INCREMENTS_THROWN, named_in
from ..attacking import LEAST_DAMAGE, attack_roll, damage_reduction
from ..economy import STANDARD
from ..rolls import passes
from ..sheet import figures_of
from ..tags import ASSAULT, HELPLESS
from .aim import Aiming

METRE = 100
DEFAULT_INCREMENT = 3 * METRE


def throw_explosive(play: Play, action: Action, weapon: Weapon) -> None:
    if play.grid:
        _throw_on_map(play, play.grid, action, weapon)
    else:
        _throw_without_map(play, action, weapon)


def _throw_on_map(play: Play, grid: Grid, action: Action, weapon: Weapon) -> None:
    actor = actor_of(action)
    if len(action.targets) > 1:
        play.refuse("one-target", weapon=play.weapon_name(weapon.name))
    aimed = action.cell or play.cell(action.target)
    distance = grid.distance(play.cell(actor), aimed)
    movement.require_line_of_effect(play, actor, aimed)
    off = _let_fly(play, actor, weapon, spell_cell(aimed) if action.cell else action.target, distance)
    radius = figures_of(weapon).radius
    if distance <= _increment(weapon):
        corner = roll_on_table(play, grid.corners, Check(actor, "corner"))
        play.emit(Resolved("throw", "corner", True, actor, cell=aimed))
        caught = _within(play, grid, grid.touching(aimed, corner), radius - CELL)  # those are a cell away
    elif off:
        caught = _within(play, grid, [_stray(play, grid, actor, aimed, off)], radius)
    else:
        play.emit(Resolved("throw", "on-target", True, actor, cell=aimed))
        caught = _within(play, grid, [aimed], radius)
    _blast(play, actor, weapon, caught)


def _throw_without_map(play: Play, action: Action, weapon: Weapon) -> None:
    actor = actor_of(action)
    if off := _let_fly(play, actor, weapon, action.target, action.range or 0):
        play.emit(Resolved("throw", "astray", False, actor, length=off))
        play.remind("stray-blast", actor)
    else:
        play.emit(Resolved("throw", "on-target", True, actor))
        _blast(
            play, actor, weapon, [name for name in play.state.combatants.side_of if name in action.targets]
        )


def _increment(weapon: Weapon) -> int:
    return weapon.range or DEFAULT_INCREMENT


def _let_fly(play: Play, actor: str, weapon: Weapon, mark: str, distance: int) -> int:
    """Returns how far off it will land: a metre for each point by which the roll falls short."""
    increment = _increment(weapon)
    rule = play.rules.text("limit.increments", count=INCREMENTS_THROWN, increment=play.length(increment))
    movement.require_within(play, actor, mark, distance, INCREMENTS_THROWN * increment, rule)
    throw = attack_roll(play, actor, weapon, "throw", thrown=True)
    permit(play, evolve(throw, tags=(ASSAULT,)))
    gear.give_up(play, actor, weapon, lands=False)
    effects.end_all(play, actor, Aiming)  # now, or a thrower caught in the blast would save to keep it
    if distance <= increment:
        return 0
    metres = ceil(distance / METRE)
    total = roll_check(play, evolve(throw, against=metres)).total
    return max(0, metres - total) * METRE


def _stray(play: Play, grid: Grid, actor: str, aimed: Cell, off: int) -> Cell:
    """The cell nearest to so far off in a random direction, or the last before a wall."""
    direction = roll_on_table(play, grid.directions, Check(actor, "direction"))
    landing, outcome = aimed, "astray"
    while True:
        onward = grid.neighbours(landing)[direction - 1]
        if abs(grid.distance(aimed, onward) - off) > abs(grid.distance(aimed, landing) - off):
            break
        if grid.ground(onward) == WALL:
            outcome = "stopped"
            break
        landing = onward
    play.emit(Resolved("throw", outcome, False, actor, length=off, cell=landing))
    return landing


@verb("plant", "WEAPON [at CELL] fuse COUNT", STANDARD)
def plant(play: Play, action: Action) -> None:
    actor, weapon = actor_of(action), named_in(play, action)
    if weapon.kind != "explosive":
        play.refuse("not-explosive", weapon=play.weapon_name(weapon.name))
    cell = action.cell or play.state.positions.at.get(actor)
    if play.grid and cell:
        distance = play.grid.distance(play.cell(actor), cell)
        movement.require_within(play, actor, spell_cell(cell), distance, CELL, play.rules.text("limit.plant"))
        movement.require_line_of_effect(play, actor, cell)
    gear.give_up(play, actor, weapon, lands=False)
    assert action.number is not None
    expiry = Expiry("turn_start", actor, action.number)
    effects.apply(play, FIELD, Fuse, source=actor, details=(weapon.name,), cell=cell, expiry=expiry)


class Fuse(Condition):
    """Lies on the field, and counts its planter's turns. Its details name the explosive."""

    id = "fuse"
    listed = False
    stacks = True

    @on(EffectExpiry, ITSELF)
    def burst(self, play: Play, moment: EffectExpiry) -> None:
        planter, weapon = self.effect.source, play.state.gear.weapons[self.effect.details[0]]
        play.emit(Resolved("fuse", "burst", True, planter, cell=self.effect.cell))
        if play.grid and self.effect.cell:
            _blast(
                play, planter, weapon, _within(play, play.grid, [self.effect.cell], figures_of(weapon).radius)
            )
        else:
            play.remind("blast", planter, amount=_roll_blast(play, planter, weapon))


def _within(scene: Scene, grid: Grid, centres: list[Cell], radius: int) -> list[str]:
    return scene.caught_within(radius, *(cell for cell in centres if grid.ground(cell) != WALL))


def _roll_blast(play: Play, source: str | None, weapon: Weapon) -> int:
    return max(LEAST_DAMAGE, roll_damage(play, weapon.damage, Check(source, "damage", weapon=weapon)))


def _blast(play: Play, source: str | None, weapon: Weapon, caught: list[str]) -> None:
    damage = _roll_blast(play, source, weapon)
    for name in caught:
        if play.has(name, DEAD):
            continue
        taken = damage // 2 if _dives_clear(play, name, weapon) else damage
        changes = (Modifier("half", taken - damage), damage_reduction(play, name, taken))
        health.hurt(play, name, damage, "blast", source, weapon.damage_type, changes)
        play.announce(AfterHit(name, source))


def _dives_clear(play: Play, name: str, weapon: Weapon) -> bool:
    if play.has(name, HELPLESS):
        return False
    return passes(play, name, "reflex", figures_of(weapon).reflex, "dodge-blast")


CONTENTS: Contents = (plant, Fuse)
