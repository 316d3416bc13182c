"""Short and long rests."""

from ....engine.rules import (
    DEAD,
    Check,
    Contents,
    Play,
    counters,
    effects,
    health,
    powers,
    resting,
    roll_dice,
    verb,
)
from ....events import Action, Effect, Modifier
from ..concentration import Concentrating
from ..conditions import Prone, Unconscious, ease_exhaustion
from ..magic.marks import Bolstered, Drained
from ..power_fields import traits_of
from ..resources import HIT_DICE, regained_in_an_hour
from ..sheet import fields_of
from ..vitality import Dying, KnockedOut, Stable

ROUNDS_IN_AN_HOUR = 600


@verb("rest", "NAMES [short [COUNT]]")
def rest(play: Play, action: Action) -> None:
    for name in action.targets:
        if play.has(name, DEAD):
            play.remind("stays-dead", name)
            continue
        if action.words:
            _rest_an_hour(play, name, action.number or 0)
        else:
            _rest_a_night(play, name)
        if not play.find(name, Unconscious):
            effects.end_all(play, name, Prone, "cleared")


def _let_time_pass(play: Play, name: str, rounds: float) -> None:
    def is_over(effect: Effect) -> bool:
        return bool(effect.save_ends or (effect.expiry and effect.expiry.left <= rounds))

    # The end of one may bring on another.
    while effect := next(filter(is_over, play.state.conditions.on(name)), None):
        effects.end(play, effect, "expired")
    effects.end_all(play, name, KnockedOut, "expired")


def _rest_an_hour(play: Play, name: str, hit_dice: int) -> None:
    if play.find(name, Dying) or play.find(name, Stable):
        play.refuse("rest-needs-health", name=name)
    _let_time_pass(play, name, ROUNDS_IN_AN_HOUR)
    full = play.state.counters.full.get(name, {})
    marked = (power for power in powers.of(play, name) if traits_of(power).short_rest)
    regained = {powers.counter_of(power): None for power in marked} | regained_in_an_hour(play, name)
    for counter, most in regained.items():
        if (left := counters.left(play, name, counter)) < full.get(counter, 0):
            counters.set_to(play, name, counter, left + most if most else full[counter])
    if hit_dice:
        _spend_hit_dice(play, name, hit_dice)


def _spend_hit_dice(play: Play, name: str, count: int) -> None:
    if not (sides := fields_of(play, name).hit_die):
        play.refuse("no-hit-die", name=name)
    counters.spend(play, name, HIT_DICE, count)
    check = Check(name, "heal", base=(Modifier("con", play.ability(name, "con")),))
    health.heal(play, name, sum(max(1, roll_dice(play, f"1d{sides}", check)) for _ in range(count)), "rest")


def _rest_a_night(play: Play, name: str) -> None:
    _let_time_pass(play, name, float("inf"))
    for kind in (Concentrating, Bolstered, Drained, health.TemporaryHealth):
        effects.end_all(play, name, kind, "expired")
    ease_exhaustion(play, name)
    resting.rest(play, name)


CONTENTS: Contents = (rest,)
