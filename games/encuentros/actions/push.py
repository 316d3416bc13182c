"""Forzar movimiento, and the ledge at which it may end."""

from ....engine.rules import (
    AIMED,
    CELL,
    HOSTILE,
    SAVES,
    AfterMove,
    Condition,
    Contents,
    Grid,
    Play,
    Scene,
    actor_of,
    effects,
    movement,
    on,
    ranges,
    roll_check,
    spell_cell,
    verb,
    ways,
)
from ....events import Action
from ..conditions import Prone
from ..economy import ACTION
from ..rolls import check_of
from ..sheet import Options
from ..tags import MOVES
from .manoeuvres import for_size, manoeuvre

TO_CATCH_THE_EDGE = 15


class Hanging(Condition):
    id = "hanging"
    allows_only = ("stand",)

    @on(AfterMove)
    def leave_the_ledge(self, play: Play, moment: AfterMove) -> None:
        effects.end(play, self.effect)


@verb("push", "NAME {to CELL|follow}", ACTION, HOSTILE, AIMED)
def push(play: Play, action: Action) -> None:
    name, target, follows = actor_of(action), action.target, "follow" in action.words
    if follows:
        _require_free_to_follow(play, name)
    length = _length(play, action)
    if not manoeuvre(play, action, *for_size(play, action)):
        return
    if play.grid:
        _push_on_map(play, play.grid, action, length)
        return
    movement.move(play, target, movement.PUSHED, length=length)
    if follows:
        movement.move(play, name, "follow", length=length)


def _require_free_to_follow(scene: Scene, name: str) -> None:
    for condition in scene.conditions(name):
        if MOVES in condition.bars:
            scene.refuse("cannot-follow", name=name, condition=scene.condition_name(condition.id))


def _length(play: Play, action: Action) -> int:
    """As far as the cell named, or else as far as a push goes."""
    most = play.options(Options).push_cells * CELL
    if not (play.grid and action.cell):
        return most
    length = play.grid.distance(play.cell(action.target), action.cell)
    if length == 0:
        play.refuse("already-there", name=action.target, cell=spell_cell(action.cell))
    ranges.require_within(play, action.target, spell_cell(action.cell), length, most)
    return length


def _push_on_map(play: Play, grid: Grid, action: Action, length: int) -> None:
    name, target = actor_of(action), action.target
    stood = play.cell(target)
    line = grid.line(stood, action.cell) if action.cell else ways.line_away(play, target, name)
    path, drop = movement.shove(play, target, line, length)
    falls = False
    if drop and not _catches_the_edge(play, target):
        path, falls = (*path, drop), True
    vacated = movement.trail(play, name, play.cell(name), target, path)
    movement.move(play, target, movement.PUSHED, path)
    if "follow" in action.words:
        movement.move(play, name, "follow", ways.to_last_free(play, name, vacated))
    if falls:
        fall(play, target, name)
    elif drop:
        effects.ensure(play, target, Hanging, source=name)
    elif not path:
        play.remind("nowhere-to-go", name, target)


def _catches_the_edge(play: Play, name: str) -> bool:
    check = check_of(play, name, "dex", SAVES, purpose="catch-edge", against=TO_CATCH_THE_EDGE)
    return play.resolve("catch-edge", roll_check(play, check).met, name)


def fall(play: Play, name: str, source: str | None) -> None:
    """It lies in the drop, with the map's damage."""
    effects.ensure(play, name, Prone, source=source)
    movement.take_fall(play, name, source)


CONTENTS: Contents = (Hanging, push)
