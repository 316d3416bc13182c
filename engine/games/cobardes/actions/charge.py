"""Cargar, arrollar and embestir: running straight at someone."""

from typing import NamedTuple

from .....events import Action, Modifier, Weapon
from .....events.vocabulary.base import Cell
from ....rules import effects, movement
from ....rules.play import Play, actor_of
from ....rules.scene import Scene, spell_cell
from ....rules.units import HOSTILE, NO_TURN, verb
from ....space.grid import CELL
from ..arms import melee_weapon
from ..attacking import attack, strike_at
from ..conditions import Prone
from ..economy import FULL, MOVE_AND_STANDARD, STANDARD, is_surprise_round
from ..hooks import ATTACKS, MOVES, SPRINTS, UPRIGHT, Rule
from ..rolls import best_of, oppose
from .moving import require_easy_going, require_speed, speed_of
from .trip import try_to_trip

RUN_UP = 300
CHARGE_BONUS = 2
PUSH_A_POINT = 30


class Charging(Rule):
    id = "charging"
    defence = -2


class Approach(NamedTuple):
    """The way up to the target, before it is walked."""

    path: tuple[Cell, ...]  # empty without a map
    length: int
    left: int  # of the mover's speed
    charging: bool


def _approach(play: Play, action: Action, reach: int, least: int) -> Approach:
    actor, target, grid, charging = actor_of(action), action.target, play.grid, action.verb == "charge"
    if actor == target:
        play.refuse("own-target", name=actor)
    path: list[Cell] = []
    length = cost = least if action.range is None else action.range
    if grid:
        goal = play.cell(target)
        line = [play.cell(actor), *grid.line(play.cell(actor), goal)]
        path = line[
            1 : next(at for at, cell in enumerate(line) if grid.distance(cell, goal) <= max(reach, CELL)) + 1
        ]
        _, length, cost = movement.straight_way(play, actor, path, movement.going_for(play, actor))
        movement.require_clear(play, actor, goal)
    if length < least and not play.forced:
        facts = {
            "verb": play.verb_name(action.verb),
            "least": play.length(least),
            "distance": play.length(length),
        }
        play.refuse("no-run-up", name=actor, target=target, **facts)
    speed = speed_of(play, actor) * (2 if charging and not is_surprise_round(play) else 1)
    require_speed(play, actor, cost, speed)
    if charging:
        require_easy_going(play, actor, path)
        effects.apply(play, actor, Charging, expiry=effects.until_next_turn_of(actor))
    return Approach(tuple(path), length, max(0, speed - cost), charging)


def _walk(play: Play, action: Action, path: tuple[Cell, ...], length: int) -> None:
    if path or (length and not play.grid):
        movement.move(play, actor_of(action), action.verb, path, None if play.grid else length)


def _stop_in_front(play: Play, action: Action, approach: Approach) -> None:
    """If that cell is taken, prone in the last free one."""
    path = movement.to_last_free(play, actor_of(action), approach.path)
    _walk(play, action, path, approach.length)
    if path != approach.path:
        effects.ensure(play, actor_of(action), Prone)


def _cost(scene: Scene, action: Action) -> str:
    return STANDARD if is_surprise_round(scene) else FULL


_TAGS = (ATTACKS, HOSTILE, MOVES, UPRIGHT)


@verb("charge", "NAME [overrun [to CELL]|rush [push LENGTH]]", _cost, SPRINTS, *_TAGS)
def charge(play: Play, action: Action) -> None:
    if "overrun" in action.words or "rush" in action.words:
        (overrun if "overrun" in action.words else rush).run(play, action)
        return
    actor, weapon = actor_of(action), melee_weapon(play, actor_of(action), action.weapon)
    approach = _approach(play, action, weapon.reach, RUN_UP)
    if approach.path:
        movement.require_free(play, actor, approach.path[-1])
    _walk(play, action, approach.path, approach.length)
    attack(play, strike_at(play, actor, action.target, weapon).plus(Modifier("charge", CHARGE_BONUS)))


@verb("overrun", "NAME [to CELL]", MOVE_AND_STANDARD, *_TAGS)
def overrun(play: Play, action: Action) -> None:
    actor, target = actor_of(action), action.target
    if play.size(target) > play.size(actor) + 1:
        play.refuse("too-large", name=actor, target=target, verb=play.verb_name("overrun"))
    weapon = melee_weapon(play, actor, action.weapon)
    approach = _approach(play, action, CELL, RUN_UP)
    whole_way = _way_through(play, action, approach)
    if _gets_past(play, actor, target, weapon, approach.charging):
        _walk(play, action, whole_way, approach.length)
    else:
        _stop_in_front(play, action, approach)


def _way_through(play: Play, action: Action, approach: Approach) -> tuple[Cell, ...]:
    actor, grid = actor_of(action), play.grid
    if not grid:
        return ()
    start, over = play.cell(actor), play.cell(action.target)
    beyond = movement.away_from(grid, start, over)
    end = action.cell or (beyond[0] if beyond else play.refuse("no-room-past", target=action.target))
    path = (
        [*approach.path, over, *beyond[: beyond.index(end) + 1]] if end in beyond else grid.line(start, end)
    )
    if over not in path[:-1]:
        play.refuse("not-past-target", cell=spell_cell(end), target=action.target)
    movement.require_free(play, actor, end)
    going = movement.going_for(play, actor, passes=lambda other: other == action.target)
    so_far = movement.straight_way(play, actor, approach.path, going).cost
    require_speed(play, actor, movement.straight_way(play, actor, path, going).cost, so_far + approach.left)
    if approach.charging:
        require_easy_going(play, actor, path)
    return tuple(path)


def _gets_past(play: Play, actor: str, target: str, weapon: Weapon, charging: bool) -> bool:
    if play.has(target, NO_TURN) or play.choose("overrun", target, ("avoid", "block"), actor) == "avoid":
        return play.resolve("overrun", True, actor, target)
    roll = strike_at(play, actor, target, weapon).plus(Modifier("charge", CHARGE_BONUS * charging))
    return play.resolve("overrun", try_to_trip(play, actor, target, roll), actor, target)


@verb("rush", "NAME [push LENGTH]", MOVE_AND_STANDARD, *_TAGS)
def rush(play: Play, action: Action) -> None:
    actor, target = actor_of(action), action.target
    approach = _approach(play, action, CELL, RUN_UP if action.verb == "charge" else 0)
    won, margin = oppose(
        play,
        best_of(play, actor, "rush", ("str",), target),
        best_of(play, target, "resist-rush", ("str",), actor),
    )
    if not play.resolve("rush", won, actor, target):
        _stop_in_front(play, action, approach)
        return
    push = min(
        margin * PUSH_A_POINT, approach.left, approach.left if action.length is None else action.length
    )
    if play.grid:
        _push_on_map(play, action, approach, push)
        return
    if push:
        movement.move(play, target, "pushed", length=push)
    _walk(play, action, (), approach.length + push)


def _push_on_map(play: Play, action: Action, approach: Approach, push: int) -> None:
    actor, target, grid = actor_of(action), action.target, play.grid
    assert grid is not None
    stood = play.cell(target)
    path, drop = movement.shove(play, grid, stood, movement.away_from(grid, play.cell(actor), stood), push)
    pushed = (*path, drop) if drop else path
    movement.move(play, target, "pushed", pushed)
    followed = (*approach.path, *(stood, *pushed)[:-1])
    _walk(play, action, movement.to_last_free(play, actor, followed), 0)
    if drop:
        movement.take_fall(play, target, actor)
        effects.ensure(play, target, Prone, source=actor)
