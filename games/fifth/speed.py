"""Speeds, and what is left to move."""

from typing import NoReturn

from attrs import define

from ...engine.rules import (
    CELL,
    AfterChange,
    Allowance,
    Condition,
    Contents,
    Moment,
    Play,
    Rule,
    Scene,
    budget,
    effects,
    on,
    set_budgets,
)
from .sheet import FOOT, fields_of
from .tags import DOUBLE_SPEED, HALF_SPEED, MOVEMENT, ROOTED

WALK, FLY = "walk", "fly"
MOVED, DASHES = "moved", "dashes"  # budgets, from which `movement` follows, since speed may change in a turn


@define
class Pace(Moment):
    """What is added to all the subject's speeds? Listeners get a `Scene`."""

    subject: str
    change: int = 0


class Leeway(Condition):
    """Movement that it has been given beside its own, until this turn ends."""

    id = "leeway"
    listed = False


def printed_speeds(scene: Scene, name: str) -> dict[str, int]:
    own = fields_of(scene, name)
    return {WALK: own.speed, FLY: own.fly, "swim": own.swim, "climb": own.climb, "burrow": own.burrow}


def usual_manner(scene: Scene, name: str) -> str:
    """The faster of walking and flying, for those who can do either."""
    speeds = printed_speeds(scene, name)
    return max((WALK, FLY) if speeds[WALK] > CELL or speeds[FLY] else speeds, key=speeds.__getitem__)


def speed_of(scene: Scene, name: str, manner: str | None = None) -> int:
    if scene.has(name, ROOTED):
        return 0
    printed = printed_speeds(scene, name)[manner or usual_manner(scene, name)]
    speed = max(0, printed + scene.announce(Pace(name)).change) if printed else 0
    return speed * (1 + scene.has(name, DOUBLE_SPEED)) // (1 + scene.has(name, HALF_SPEED))


def has_open_turn(scene: Scene, name: str) -> bool:
    return name in scene.state.budgets.left


def _own_left(scene: Scene, name: str, manner: str | None = None) -> int:
    if not has_open_turn(scene, name):
        return 0
    whole = speed_of(scene, name, manner) * (1 + budget(scene, name, DASHES))
    return max(0, whole - budget(scene, name, MOVED))


def _leeway(scene: Scene, name: str) -> int:
    given = scene.find(name, Leeway)
    return given.value if given and not scene.has(name, ROOTED) else 0


def movement_left(scene: Scene, name: str, manner: str | None = None) -> int:
    return _own_left(scene, name, manner) + _leeway(scene, name)


def allowance_of(play: Play, name: str, manner: str | None = None) -> Allowance | None:
    left = movement_left(play, name, manner)

    def refuse(cost: int) -> NoReturn:
        play.refuse("too-far", name=name, needs=play.length(cost), has=play.length(left))

    return None if play.forced else Allowance(left, refuse)


def require_movement(play: Play, name: str, cost: int) -> None:
    if (allowance := allowance_of(play, name)) and cost > allowance.most:
        allowance.refuse(cost)


def spend_movement(play: Play, name: str, cost: int) -> None:
    """What it has been given goes first."""
    if play.forced:
        return
    if (given := play.find(name, Leeway)) and (taken := min(cost, given.value)):
        effects.set_value(play, given, given.value - taken)
        cost -= taken
    if has_open_turn(play, name):
        set_budgets(play, name, **{MOVED: budget(play, name, MOVED) + cost})
    _show_what_is_left(play, name)


def spend_half_speed(play: Play, name: str) -> None:
    """Rounded down to a foot."""
    if not ((whole := speed_of(play, name)) or play.forced):
        play.refuse("cannot-move", name=name)
    half = whole // (2 * FOOT) * FOOT
    require_movement(play, name, half)
    spend_movement(play, name, half)


def give_movement(play: Play, name: str, length: int) -> None:
    if given := play.find(name, Leeway):
        effects.set_value(play, given, given.value + length)
    else:
        effects.apply(play, name, Leeway, value=length, expiry=effects.until_this_turn_ends(play))
    _show_what_is_left(play, name)


def dash(play: Play, name: str) -> None:
    if has_open_turn(play, name) and not play.forced:
        set_budgets(play, name, **{DASHES: budget(play, name, DASHES) + 1})
        _show_what_is_left(play, name)
    else:
        give_movement(play, name, speed_of(play, name))


def _show_what_is_left(play: Play, name: str) -> None:
    if has_open_turn(play, name):
        with play.forcing(False):
            set_budgets(play, name, **{MOVEMENT: movement_left(play, name)})


class Pacing(Rule):
    @on(AfterChange)
    def keep_up(self, play: Play, moment: AfterChange) -> None:
        _show_what_is_left(play, moment.subject)


CONTENTS: Contents = (Leeway, Pacing)
