"""Usar granadas y explosivos."""

from collections.abc import Callable
from functools import partial
from math import ceil
from typing import NamedTuple

from msgspec.structs import replace

from ....engine.rules import (
    CELL,
    DEAD,
    FIELD,
    HOSTILE,
    ITSELF,
    AfterHit,
    AfterMove,
    Cell,
    Check,
    Condition,
    Contents,
    Damage,
    EffectExpiry,
    Grid,
    Play,
    Scene,
    actor_of,
    areas,
    effects,
    gear,
    health,
    on,
    permit,
    ranges,
    roll_check,
    roll_damage,
    roll_on_table,
    spell_cell,
    verb,
)
from ....events import Action, Effect, Expiry, LooseWeapon, Modifier, Resolved, Weapon
from ..arms import INCREMENTS_THROWN, named_in, require_free_hands
from ..attacking import LEAST_DAMAGE, attack_roll, damage_reduction
from ..economy import MOVE, MOVE_AND_STANDARD, STANDARD
from ..rolls import passes
from ..sheet import figures_of
from ..tags import ASSAULT, ATTACKS, HELPLESS
from .aim import Aiming

METRE = 100
DEFAULT_INCREMENT = 3 * METRE


class Landing(NamedTuple):
    """Where an explosive has come to lie."""

    cell: Cell | None = None
    corner: int = 0  # of that cell; 0 for its middle
    near: tuple[str, ...] = ()  # without a map, those within its radius


def throw_explosive(play: Play, action: Action, weapon: Weapon) -> None:
    """It bursts as it lands, unless the line gives it a fuse."""
    actor = actor_of(action)
    landing = _throw(play, action, weapon, lambda: gear.give_up(play, actor, weapon, lands=False))
    if action.number:
        _burn(play, actor, weapon, landing, Expiry("turn_start", actor, action.number))
    elif landing.cell or landing.near:
        _blast(play, actor, weapon, landing)
    else:
        play.remind("stray-blast", actor)


def _throw(play: Play, action: Action, weapon: Weapon, let_go: Callable[[], object]) -> Landing:
    actor, grid = actor_of(action), play.grid
    if grid is None:
        off = _let_fly(play, actor, weapon, action.target, action.range or 0, let_go)
        play.emit(Resolved("throw", "astray" if off else "on-target", not off, actor, length=off or None))
        return Landing(near=action.targets if off <= figures_of(weapon).radius else ())
    if len(action.targets) > 1:
        play.refuse("one-target", weapon=play.weapon_name(weapon.name))
    aimed = action.cell or grid.nearest(play.cells(actor), play.cells(action.target))[1]
    distance = play.distance_to_cell(actor, aimed)
    ranges.require_line_of_effect(play, actor, action.cell or action.target)
    off = _let_fly(play, actor, weapon, spell_cell(aimed) if action.cell else action.target, distance, let_go)
    if distance <= _increment(weapon):
        corner = roll_on_table(play, grid.corners, Check(actor, "corner"))
        play.emit(Resolved("throw", "corner", True, actor, cell=aimed))
        return Landing(aimed, corner)
    if off:
        return Landing(_stray(play, grid, actor, aimed, off))
    play.emit(Resolved("throw", "on-target", True, actor, cell=aimed))
    return Landing(aimed)


def _increment(weapon: Weapon) -> int:
    return weapon.range or DEFAULT_INCREMENT


def _let_fly(
    play: Play, actor: str, weapon: Weapon, mark: str, distance: int, let_go: Callable[[], object]
) -> int:
    """Returns how far off it will land: a metre for each point by which the roll falls short."""
    increment = _increment(weapon)
    rule = play.rules.text("limit.increments", count=INCREMENTS_THROWN, increment=play.length(increment))
    ranges.require_within(play, actor, mark, distance, INCREMENTS_THROWN * increment, rule)
    throw = attack_roll(play, actor, weapon, "throw", thrown=True)
    permit(play, replace(throw, tags=(ASSAULT,)))
    let_go()
    effects.end_all(play, actor, Aiming)  # now, or a thrower caught in the blast would save to keep it
    if distance <= increment:
        return 0
    metres = ceil(distance / METRE)
    total = roll_check(play, replace(throw, against=metres)).total
    return max(0, metres - total) * METRE


def _stray(play: Play, grid: Grid, actor: str, aimed: Cell, off: int) -> Cell:
    """The cell nearest to so far off in a random direction, or the last before a wall."""
    direction = roll_on_table(play, len(grid.compass), Check(actor, "direction"))
    landing, outcome = aimed, "astray"
    while True:
        onward = grid.neighbours(landing)[direction - 1]
        if abs(grid.distance(aimed, onward) - off) > abs(grid.distance(aimed, landing) - off):
            break
        if onward not in grid or not grid.line_of_effect(landing, onward):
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
    if cell:
        ranges.reach_for_cell(play, actor, cell, CELL, play.rules.text("limit.plant"))
    gear.give_up(play, actor, weapon, lands=False)
    assert action.number is not None
    _burn(play, actor, weapon, Landing(cell), Expiry("turn_start", actor, action.number))


def _burn(play: Play, source: str, weapon: Weapon, landing: Landing, expiry: Expiry) -> None:
    fields = {"source": source, "details": (weapon.name,)}
    fuse = effects.apply(play, FIELD, Fuse, cell=landing.cell, value=landing.corner, expiry=expiry, **fields)
    assert fuse is not None
    for name in landing.near:
        effects.apply(play, name, NearFuse, value=fuse.id, **fields)


class Fuse(Condition):
    """Lies on the field, and counts the turns of whoever lit it.

    Its details name the explosive, and its value is the corner to which it has bounced, if any.
    """

    id = "fuse"
    listed = False
    stacks = True

    @on(EffectExpiry, ITSELF)
    def burst(self, play: Play, moment: EffectExpiry) -> None:
        fuse = self.effect
        weapon, landing = _explosive_of(play, fuse), Landing(fuse.cell, fuse.value, _clear_around(play, fuse))
        play.emit(Resolved("fuse", "burst", True, fuse.source, cell=fuse.cell))
        if landing.cell or landing.near:
            _blast(play, fuse.source, weapon, landing)
        else:
            play.remind("blast", fuse.source, amount=_roll_blast(play, fuse.source, weapon).total)


class NearFuse(Condition):
    """Without a map: a lit explosive was thrown at it. Its value is the fuse's id."""

    id = "near-fuse"
    listed = False
    stacks = True

    @on(AfterMove)
    def get_clear(self, play: Play, moment: AfterMove) -> None:
        if moment.move.length > figures_of(_explosive_of(play, self.effect)).radius:
            effects.end(play, self.effect)


def _explosive_of(scene: Scene, effect: Effect) -> Weapon:
    return scene.state.gear.weapons[effect.details[0]]


def _clear_around(play: Play, fuse: Effect) -> tuple[str, ...]:
    """Returns those who were near it, now that it is gone."""
    everyone = play.state.combatants.side_of
    marks = [mark for name in everyone for mark in play.find_all(name, NearFuse) if mark.value == fuse.id]
    for mark in marks:
        effects.end(play, mark)
    return tuple([mark.bearer for mark in marks])


def _lit(scene: Scene, weapon: str | None) -> list[Effect]:
    return [fuse for fuse in scene.find_all(FIELD, Fuse) if weapon in (None, *fuse.details)]


def is_lit(scene: Scene, weapon: str | None) -> bool:
    return bool(_lit(scene, weapon))


def _fuse_at_hand(play: Play, action: Action) -> Effect:
    """Within one cell. Of several, one that was thrown at the actor, and then the shortest."""
    actor = actor_of(action)
    thrown_at_it = {mark.value for mark in play.find_all(actor, NearFuse)}

    def rank(fuse: Effect) -> tuple[int, bool, int]:
        distance = play.distance_to_cell(actor, fuse.cell)
        return max(CELL, distance), fuse.id not in thrown_at_it, fuse.expiry.left if fuse.expiry else 0

    fuse = min(_lit(play, action.weapon) or play.refuse("nothing-lit"), key=rank)
    if fuse.cell:
        ranges.reach_for_cell(play, actor, fuse.cell, CELL, play.rules.text("limit.fuse"))
    return fuse


def _take_up(play: Play, fuse: Effect) -> None:
    effects.end(play, fuse, "used")
    _clear_around(play, fuse)


@verb("douse", "[WEAPON]", MOVE)
def douse(play: Play, action: Action) -> None:
    """The actor keeps the explosive, which can be used again."""
    actor, fuse = actor_of(action), _fuse_at_hand(play, action)
    _take_up(play, fuse)
    play.emit(Resolved("fuse", "doused", True, actor, cell=fuse.cell))
    gear.gain(play, actor, LooseWeapon(fuse.details[0]))


@verb("throw-back", "[WEAPON] at (CELL|CROWD)", MOVE_AND_STANDARD, ATTACKS, HOSTILE)
def throw_back(play: Play, action: Action) -> None:
    """Picking it up and throwing it. Its fuse burns on."""
    actor, fuse = actor_of(action), _fuse_at_hand(play, action)
    weapon = _explosive_of(play, fuse)
    require_free_hands(play, actor, weapon)
    assert fuse.expiry is not None
    _burn(play, actor, weapon, _throw(play, action, weapon, lambda: _take_up(play, fuse)), fuse.expiry)


def _caught(play: Play, source: str | None, weapon: Weapon, landing: Landing) -> list[str]:
    """In the order they joined."""
    grid, radius, at = play.grid, int(figures_of(weapon).radius), landing.cell
    if not (grid and at):
        return [name for name in play.state.combatants.side_of if name in landing.near]
    if not landing.corner:
        return areas.blast(play, source, radius, at)
    # The cells that meet at the corner are a cell away.
    centres = (cell for cell in grid.touching(at, landing.corner) if cell in grid)
    return areas.blast(play, source, radius - CELL, *filter(partial(grid.line_of_effect, at), centres))


def _roll_blast(play: Play, source: str | None, weapon: Weapon) -> Damage:
    return roll_damage(play, weapon.damage, Check(source, "damage", weapon=weapon)).at_least(LEAST_DAMAGE)


def _blast(play: Play, source: str | None, weapon: Weapon, landing: Landing) -> None:
    caught = _caught(play, source, weapon, landing)
    damage = _roll_blast(play, source, weapon)
    for name in caught:
        if play.has(name, DEAD):
            continue
        taken = damage.total // 2 if _dives_clear(play, name, weapon) else damage.total
        changes = (Modifier("half", taken - damage.total), damage_reduction(play, name, taken))
        health.hurt(play, name, damage, "blast", source, weapon.damage_type, changes)
        play.announce(AfterHit(name, source))


def _dives_clear(play: Play, name: str, weapon: Weapon) -> bool:
    if play.has(name, HELPLESS):
        return False
    return passes(play, name, "reflex", figures_of(weapon).reflex, "dodge-blast")


CONTENTS: Contents = (plant, douse, throw_back, Fuse, NearFuse)
