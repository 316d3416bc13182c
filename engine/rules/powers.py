"""Who has which powers: talents, spells and monsters' actions. `casting.py` plays them."""

from collections.abc import Iterable

from ...events import Action, CounterSet, Power, PowerDefined, PowerGained, PowerLost
from ...events.text import common_name
from .. import limits
from ..space.grid import CELL
from . import counters
from .checks import Check
from .moments import SheetChange, TurnStart
from .play import Play
from .rolling import roll_dice
from .scene import Scene
from .triggers import Rule, on

CAST, RECHARGE = "cast", "recharge"
USE = "use"
"""Among the words of a `cast` that was said so, and is told so: nobody casts a rage."""
PASSIVE = "passive"
"""The cost of a power that a game's rules play by themselves, and nobody declares."""


def is_touch(power: Power) -> bool:
    return power.range is not None and power.range <= CELL


def count_parts(power: Power) -> int:
    return 1 + sum(map(count_parts, power.then))


def require_few_plays(scene: Scene, power: Power, times: int) -> None:
    """For a game that plays all of a power's parts several times in one use."""
    if count_parts(power) * times > limits.POWER_PLAYS:
        scene.refuse("many-plays", limit=limits.POWER_PLAYS)


def define(play: Play, powers: Iterable[Power]) -> None:
    """The fight's own definition wins a clash."""
    for power in powers:
        if power.name not in play.state.powers.defined:
            play.emit(PowerDefined(power))


def named(scene: Scene, power: str | None) -> Power:
    return scene.state.powers.defined.get(power or "") or scene.refuse("unknown-power", word=power, guess="")


def of(scene: Scene, name: str) -> list[Power]:
    defined = scene.state.powers.defined
    return [defined[power] for power in scene.state.powers.of.get(name, ())]


def gain(play: Play, name: str, power: Power) -> None:
    if power.name not in play.state.powers.of.get(name, ()):
        play.emit(PowerGained(name, power.name))
        play.announce(SheetChange(name, "powers"))
    fill(play, name, power)


def lose(play: Play, name: str, power: str) -> None:
    if power in play.state.powers.of.get(name, ()):
        play.emit(PowerLost(name, power))


def counter_of(power: Power) -> str:
    """The one that keeps its `uses`."""
    return common_name(power.name)


def fill(play: Play, name: str, power: Power) -> None:
    if power.uses:
        play.emit(CounterSet(name, counter_of(power), power.uses, power.uses))


def price_of(scene: Scene, name: str, power: Power) -> dict[str, int]:
    """What one use takes from each counter."""
    due = power.spends | ({counter_of(power): 1} if power.uses else {})
    return {counters.label_of(scene, name, counter): amount for counter, amount in due.items()}


def used_by(scene: Scene, action: Action) -> Power:
    """A line may bring its definition along."""
    is_brought = action.powers and action.power not in scene.state.powers.defined
    return action.powers[0] if is_brought else named(scene, action.power)


def cost_of(scene: Scene, action: Action) -> str:
    return used_by(scene, action).cost or scene.rules.costs[0]


class Recharging(Rule):
    @on(TurnStart)
    def recharge(self, play: Play, moment: TurnStart) -> None:
        name = moment.subject
        for power in of(play, name):
            if power.recharge and counters.left(play, name, counter_of(power)) < (power.uses or 0):
                check = Check(name, RECHARGE, against=power.recharge)
                if power.recharge == 1 or roll_dice(play, "1d6", check) >= power.recharge:
                    fill(play, name, power)
