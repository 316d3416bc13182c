"""Desplazar, or embestir."""

from ....engine.rules import Contents, Play, actor_of, effects, movement, verb, ways
from ....events import Action
from ..arms import require_bare_hands
from ..conditions import Prone
from ..economy import MOVE_AND_STANDARD
from ..rolls import best_of, oppose
from .approach import TAGS, Approach, go, plan, stop_in_front

PUSH_A_POINT = 30


@verb("rush", "NAME [push LENGTH]", MOVE_AND_STANDARD, *TAGS)
def rush(play: Play, action: Action) -> None:
    drive_back(play, action, run_up=0)


def drive_back(play: Play, action: Action, run_up: int) -> None:
    actor, target = actor_of(action), action.target
    require_bare_hands(play, action, "rush")
    approach = plan(play, action, run_up)
    shove = best_of(play, actor, "rush", ("str",), target)
    footing = best_of(play, target, "resist-rush", ("str",), actor)
    won, margin = oppose(play, shove, footing)
    if not play.resolve("rush", won, actor, target):
        stop_in_front(play, action, approach)
        return
    push = min(margin * PUSH_A_POINT, approach.speed_left)
    if action.length is not None:
        push = min(push, action.length)
    if play.grid:
        _push_on_map(play, action, approach, push)
    else:
        _push_without_map(play, action, approach, push)


def _push_on_map(play: Play, action: Action, approach: Approach, push: int) -> None:
    actor, target = actor_of(action), action.target
    path, drop = movement.shove(play, target, ways.line_away(play, target, actor), push)
    pushed = (*path, drop) if drop else path
    vacated = movement.trail(play, actor, (play.cell(actor), *approach.way.path)[-1], target, pushed)
    if pushed:
        movement.move(play, target, movement.PUSHED, pushed)
    else:
        play.remind("not-pushed", actor, target)
    go(play, action, ways.to_last_free(play, actor, (*approach.way.path, *vacated)), length=0)
    if drop:
        movement.take_fall(play, target, actor)
        effects.ensure(play, target, Prone, source=actor)


def _push_without_map(play: Play, action: Action, approach: Approach, push: int) -> None:
    if push:
        movement.move(play, action.target, movement.PUSHED, length=push)
    else:
        play.remind("not-pushed", action.actor, action.target)
    go(play, action, (), approach.way.length + push)


CONTENTS: Contents = (rush,)
