"""How a fight opens: the distance between the sides, and surprise."""

from ....events import DistanceSet, Effect
from ...rules import effects
from ...rules.checks import Check, roll_dice
from ...rules.deployment import deploy
from ...rules.movement import distance_to
from ...rules.play import Play
from ...rules.units import ADVANTAGE
from .hooks import D20, Rule
from .sheet import FOOT, Options

UNKNOWN_DISTANCE = "2d6x10"


class Surprising(Rule):
    id = "surprising"
    listed = False
    edge = {D20: ADVANTAGE}

    def rolled(self, play: Play, effect: Effect, check: Check) -> None:
        effects.end(play, effect, "used")


def give_surprise(play: Play, side: str) -> None:
    for name in play.table.cast.sides[side]:
        effects.apply(play, name, Surprising, expiry=effects.UNTIL_ROUND_ENDS)


def take_given_distance(play: Play) -> bool:
    given = play.options(Options).distance
    if given is not None and given != play.table.setting.distance:
        _stand_apart(play, given)
    return given is not None


def settle_distance(play: Play) -> None:
    """As given; or as the positions have it; or else rolled."""
    if take_given_distance(play):
        return
    if not _has_positions(play):
        _stand_apart(play, max(0, roll_dice(play, UNKNOWN_DISTANCE, Check(None, "distance"))) * FOOT)
        return
    known = [name for name in play.table.cast.side_of if name not in play.table.cast.secret]
    gaps = [
        distance_to(play, one, other) for one in known for other in known if play.side(one) < play.side(other)
    ]
    if gaps:
        play.emit(DistanceSet(min(gaps)))


def _has_positions(play: Play) -> bool:
    positions = play.table.positions
    return any(name not in positions.deployed for name in positions.at)


def _stand_apart(play: Play, distance: int) -> None:
    play.emit(DistanceSet(distance))
    if play.grid and not _has_positions(play):
        deploy(play, list(play.table.cast.side_of), gap=max(distance, 1))
