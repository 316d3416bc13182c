"""Salto largo and salto alto. Neither ever costs double."""

from itertools import pairwise

from ....engine.rules import (
    Cell,
    Contents,
    Grid,
    Play,
    Scene,
    actor_of,
    measure,
    movement,
    roll_check,
    spell_cell,
    verb,
    ways,
)
from ....events import Action
from ..economy import MOVEMENT, spend_movement
from ..rolls import check_of
from ..sheet import FOOT
from ..tags import ACTIVE, MOVES, UPRIGHT
from .moving import costs_for
from .push import fall

RUN_UP = 10 * FOOT
HIGH_IS_SHORTER_BY = 5 * FOOT
STRETCH = 5 * FOOT
TO_STRETCH = 15


@verb("jump", "long (CELL|LENGTH)|high LENGTH", MOVEMENT, MOVES, UPRIGHT)
def jump(play: Play, action: Action) -> None:
    name, tried = actor_of(action), action.length or 0
    strength = play.sheet(name).abilities["str"] * FOOT
    if "high" in action.words:
        reached = _leap(play, name, tried, sure=max(0, strength - HIGH_IS_SHORTER_BY), cost=RUN_UP)
        movement.move(play, name, "jump-high", length=reached)
    elif play.grid and action.cell:
        arc = _arc(play, play.grid, name, action.cell)
        tried = play.grid.distance(play.cell(name), action.cell)
        cost = RUN_UP + measure(play.grid, play.cell(name), arc, costs_for(play, name)).length
        _land(play, play.grid, name, arc, _leap(play, name, tried, sure=strength, cost=cost))
    else:
        movement.move(play, name, "jump", length=_leap(play, name, tried, sure=strength, cost=RUN_UP + tried))


def _leap(play: Play, name: str, tried: int, sure: int, cost: int) -> int:
    """How far it gets. Past what is sure it takes a STR check, and a failure gets only that far."""
    if tried > sure + STRETCH and not play.forced:
        play.refuse("jump-too-far", name=name, sure=play.length(sure), most=play.length(sure + STRETCH))
    spend_movement(play, name, cost)
    if tried <= sure:
        return tried
    check = check_of(play, name, "str", ACTIVE, purpose="jump", against=TO_STRETCH)
    return tried if play.resolve("jump", roll_check(play, check).met, name) else sure


def _arc(scene: Scene, grid: Grid, name: str, end: Cell) -> list[Cell]:
    """Straight over drops and difficult ground, but not over walls or enemies."""
    ways.require_elsewhere(scene, name, end)
    costs, arc = costs_for(scene, name), grid.line(scene.cell(name), end)
    for before, cell in pairwise([scene.cell(name), *arc]):
        if not grid.can_pass(before, cell, costs.span) or costs.is_blocked(before, cell):
            scene.refuse("way-blocked", name=name, cell=spell_cell(cell))
    return arc


def _land(play: Play, grid: Grid, name: str, arc: list[Cell], reached: int) -> None:
    """In the last free cell that it reaches. Landing in a drop is a fall."""
    start = play.cell(name)
    flown = [cell for cell in arc if grid.distance(start, cell) <= reached]
    while flown and play.others_at(name, flown[-1]):
        flown.pop()
    movement.move(play, name, "jump", flown)
    if flown and grid.is_over_drop(flown[-1], play.span(name)):
        fall(play, name, None)


CONTENTS: Contents = (jump,)
