"""Maniobras: abatir, forzar movimiento, desarmar, improvisar and golpe de gracia."""

from .....events import Action, Edge, Effect, Moved
from .....events.vocabulary.base import Cell
from ....rules import effects, gear, health, movement
from ....rules.checks import SAVES, Check, make, permit
from ....rules.play import Play, actor_of
from ....rules.scene import Scene, spell_cell
from ....rules.units import ADVANTAGE, DEAD, DISADVANTAGE, HOSTILE, verb
from ....space.grid import CELL, Grid
from ..conditions import Prone
from ..economy import ACTION
from ..hooks import ACTIVE, AT_MERCY, INVULNERABLE, MANOEUVRE, TARGETED, Rule
from ..rolls import better_of_strength_and_dexterity, check_of, passive
from ..sheet import Options, fields_of, figures_of

TO_CATCH_THE_EDGE = 15


class Hanging(Rule):
    id = "hanging"
    allows_only = ("stand",)

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        effects.end(play, effect)


def wrestling(scene: Scene, name: str, target: str, purpose: str, *tags: str) -> Check:
    """One's STR or DEX against the other's passive Strength or Dexterity, each by its own style."""
    mine, theirs = (
        fields_of(scene, n).style or better_of_strength_and_dexterity(scene, n) for n in (name, target)
    )
    return check_of(
        scene,
        name,
        mine,
        ACTIVE,
        *tags,
        purpose=purpose,
        target=target,
        against=passive(scene, target, theirs),
    )


def for_size(scene: Scene, name: str, size: int, target: str, purpose: str) -> list[Edge]:
    larger_by = scene.size(target) - size
    if larger_by > 1:
        scene.refuse("too-large", name=name, target=target, verb=scene.verb_name(purpose))
    return [Edge("size", DISADVANTAGE if larger_by > 0 else ADVANTAGE)] if larger_by else []


def manoeuvre(play: Play, action: Action, *edges: Edge, size_counts: bool = True) -> bool:
    name, target = actor_of(action), action.target
    movement.reach_for(play, name, target, CELL, action)
    sizes = for_size(play, name, play.size(name), target, action.verb) if size_counts else []
    check = wrestling(play, name, target, action.verb, MANOEUVRE, TARGETED).plus(*sizes, *edges)
    return play.resolve(action.verb, make(play, check).met, name, target)


@verb("trip", "NAME", ACTION, HOSTILE)
def trip(play: Play, action: Action) -> None:
    if manoeuvre(play, action):
        effects.ensure(play, action.target, Prone, source=action.actor)


@verb("disarm", "NAME", ACTION, HOSTILE)
def disarm(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    theirs = play.main_weapon(target)
    if theirs is None or theirs.kind == "area":
        play.refuse("empty-handed", name=target)
    own = action.weapon or next(iter(play.table.gear.holding[name]), gear.UNARMED)
    finer = _quality(play, target, theirs.name) > _quality(play, name, own)
    if manoeuvre(play, action, *([Edge("quality", DISADVANTAGE)] if finer else []), size_counts=False):
        gear.give_up(play, target, theirs, lands=True)


def _quality(scene: Scene, name: str, weapon: str) -> int:
    found = scene.table.gear.weapons.get(weapon)
    return figures_of(found).quality - scene.table.gear.wear.get((name, weapon), 0) if found else 0


@verb("improvise", "NAME TEXT", ACTION, HOSTILE)
def improvise(play: Play, action: Action) -> None:
    if manoeuvre(play, action, size_counts=False):
        play.remind("improvised", action.actor, action.target, text=action.text)


@verb("finish", "NAME", ACTION, HOSTILE)
def finish(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    movement.reach_for(play, name, target, CELL, action)
    permit(play, Check(name, "finish", (TARGETED,), target=target))
    if not play.has(target, AT_MERCY) or play.has(target, DEAD):
        play.refuse("not-at-mercy", name=target)
    if play.has(target, INVULNERABLE):
        play.refuse("cannot-be-finished", name=target)
    play.resolve("finish", True, name, target)
    if (hp := play.table.health.hp[target]) is not None:
        health.drain(play, target, hp + play.sheet(target).abilities["con"], "finish", name)
    effects.ensure(play, target, health.Dead, source=name)


@verb("push", "NAME {to CELL|follow}", ACTION, HOSTILE)
def push(play: Play, action: Action) -> None:
    name, target, grid = actor_of(action), action.target, play.grid
    most = play.options(Options).push_cells * CELL
    if grid and action.cell:
        movement.require_within(
            play, target, spell_cell(action.cell), grid.distance(play.cell(target), action.cell), most
        )
    if not manoeuvre(play, action):
        return
    if grid:
        _push_on_map(play, grid, action, most)
        return
    movement.move(play, target, "pushed", length=most)
    if "follow" in action.words:
        movement.move(play, name, "follow", length=most)


def _push_on_map(play: Play, grid: Grid, action: Action, most: int) -> None:
    name, target = actor_of(action), action.target
    stood = play.cell(target)
    line = grid.line(stood, action.cell) if action.cell else movement.away_from(grid, play.cell(name), stood)
    path, drop = movement.shove(
        play, grid, stood, line, grid.distance(stood, action.cell) if action.cell else most
    )
    falls = drop is not None and not _catches_the_edge(play, target)
    pushed = (*path, drop) if drop and falls else path
    movement.move(play, target, "pushed", pushed)
    if "follow" in action.words:
        movement.move(play, name, "follow", movement.to_last_free(play, name, (stood, *pushed)[:-1]))
    if falls:
        fall(play, target, name)
    elif drop:
        effects.ensure(play, target, Hanging, source=name)


def _catches_the_edge(play: Play, name: str) -> bool:
    check = check_of(play, name, "dex", SAVES, purpose="catch-edge", against=TO_CATCH_THE_EDGE)
    return play.resolve("catch-edge", make(play, check).met, name)


def fall(play: Play, name: str, source: str | None) -> None:
    effects.ensure(play, name, Prone, source=source)
    movement.take_fall(play, name, source)
