"""How a fight opens: the distance between the sides, and surprise."""

from collections.abc import Iterable

from ....engine.rules import (
    ADVANTAGE,
    AfterRoll,
    Check,
    Condition,
    Contents,
    Opening,
    Play,
    Rule,
    Scene,
    deploy,
    effects,
    on,
    roll_dice,
)
from ....events import DistanceSet
from ..sheet import FOOT, Options
from ..tags import D20

UNKNOWN_DISTANCE = "2d6x10"


class Surprising(Condition):
    """Advantage on its first check of the round."""

    id = "surprising"
    listed = False
    edge = {D20: ADVANTAGE}

    @on(AfterRoll)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        effects.end(play, self.effect, "used")


def give_surprise(play: Play, names: Iterable[str]) -> None:
    """To those of them whose side has surprise in this round."""
    for name in names:
        if play.side(name) == play.state.initiative.surprise:
            effects.apply(play, name, Surprising, expiry=effects.UNTIL_ROUND_ENDS)


class GivenDistance(Rule):
    @on(Opening)
    def stand_apart(self, play: Play, moment: Opening) -> None:
        _take_given_distance(play)


def _take_given_distance(play: Play) -> None:
    given = play.options(Options).distance
    if given is not None and given != play.state.setting.distance:
        _stand_apart(play, given)


def settle_distance(play: Play) -> None:
    """As given; or as the positions have it; or else rolled."""
    if play.grid and play.grid.is_shared and play.state.setting.distance is not None:
        _measure_distance(play)  # a line was laid to that distance
    elif play.options(Options).distance is not None:
        _take_given_distance(play)
    elif _has_positions(play):
        _measure_distance(play)
    else:
        feet = roll_dice(play, UNKNOWN_DISTANCE, Check(None, "distance"))
        _stand_apart(play, max(0, feet) * FOOT)


def _has_positions(scene: Scene) -> bool:
    """Whether anyone stands where the game master, and not the engine, put it."""
    positions = scene.state.positions
    return any(name not in positions.deployed for name in positions.at)


def _measure_distance(play: Play) -> None:
    """Between the nearest enemies. The players are told it, so the secret do not count."""
    combatants = play.state.combatants
    sides = [
        [cell for name in members if name not in combatants.secret for cell in play.cells(name)]
        for members in combatants.sides.values()
    ]
    if (gap := play.require_grid().least_gap(sides)) is not None:
        play.emit(DistanceSet(gap))


def _stand_apart(play: Play, distance: int) -> None:
    play.emit(DistanceSet(distance))
    if play.grid and not _has_positions(play):
        deploy(play, list(play.state.combatants.side_of), gap=max(distance, 1))


CONTENTS: Contents = (Surprising, GivenDistance)
