"""How a fight opens: the distance between the sides, and surprise."""

from collections.abc import Iterable
from itertools import combinations

from ....engine.rules import effects
from ....engine.rules.checks import Check, roll_dice
from ....engine.rules.conditions import ADVANTAGE
from ....engine.rules.deployment import deploy
from ....engine.rules.movement import distance_to
from ....engine.rules.play import Play
from ....engine.rules.scene import Scene
from ....events import DistanceSet, Effect
from ..hooks import D20, Rule
from ..sheet import FOOT, Options

UNKNOWN_DISTANCE = "2d6x10"


class Surprising(Rule):
    """Advantage on its first check of the round."""

    id = "surprising"
    listed = False
    edge = {D20: ADVANTAGE}

    def rolled(self, play: Play, effect: Effect, check: Check) -> None:
        effects.end(play, effect, "used")


def give_surprise(play: Play, names: Iterable[str]) -> None:
    """To those of them whose side has surprise in this round."""
    for name in names:
        if play.side(name) == play.state.initiative.surprise:
            effects.apply(play, name, Surprising, expiry=effects.UNTIL_ROUND_ENDS)


def take_given_distance(play: Play) -> None:
    given = play.options(Options).distance
    if given is not None and given != play.state.setting.distance:
        _stand_apart(play, given)


def settle_distance(play: Play) -> None:
    """As given; or as the positions have it; or else rolled."""
    if play.options(Options).distance is not None:
        take_given_distance(play)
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
    known = [name for name in combatants.side_of if name not in combatants.secret]
    gaps = [distance_to(play, *pair) for pair in combinations(known, 2) if play.are_enemies(*pair)]
    if gaps:
        play.emit(DistanceSet(min(gaps)))


def _stand_apart(play: Play, distance: int) -> None:
    play.emit(DistanceSet(distance))
    if play.grid and not _has_positions(play):
        deploy(play, list(play.state.combatants.side_of), gap=max(distance, 1))
