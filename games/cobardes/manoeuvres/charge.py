"""Cargar."""

from ....engine.rules import Condition, Contents, Play, Scene, actor_of, effects, verb, ways
from ....events import Action, Modifier
from ..arms import melee_weapon_for
from ..attacking import attack, strike_at
from ..economy import FULL, STANDARD, is_surprise_round
from ..tags import SPRINTS
from .approach import RUN_UP, TAGS, go, plan
from .overrun import run_over
from .rush import drive_back

TO_HIT = Modifier("charge", 2)


class Charging(Condition):
    id = "charging"
    defence = -2


def _cost(scene: Scene, action: Action) -> str:
    return STANDARD if is_surprise_round(scene) else FULL


@verb("charge", "NAME [overrun [to CELL]|rush [push LENGTH]]", _cost, SPRINTS, *TAGS)
def charge(play: Play, action: Action) -> None:
    actor = actor_of(action)
    effects.apply(play, actor, Charging, expiry=effects.until_next_turn_of(actor))
    if "overrun" in action.words:
        run_over(play, action, TO_HIT)
    elif "rush" in action.words:
        drive_back(play, action, RUN_UP)
    else:
        _charge_home(play, action)


def _charge_home(play: Play, action: Action) -> None:
    actor, weapon = actor_of(action), melee_weapon_for(play, action)
    way = plan(play, action, RUN_UP, weapon.reach).way
    if way.path:
        ways.require_free(play, actor, way.path[-1])
    go(play, action, way.path, way.length)
    attack(play, strike_at(play, actor, action.target, weapon).plus(TO_HIT))


CONTENTS: Contents = (Charging, charge)
