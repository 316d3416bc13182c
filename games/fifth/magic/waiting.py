"""Finding and playing the powers that have a `when`: by themselves, or offered as reactions."""

from collections.abc import Iterator, Sequence

from ....engine.rules import (
    Play,
    Scene,
    powers,
    reveal,
)
from ....events import Action, Power, Resolved
from ..attacking import Attack
from ..power_fields import is_by_hand, traits_of
from ..reactions import ANSWER_WITH, DEFEND, USE_POWER, might_react, reacts
from ..tags import REACTION, UNBIDDEN
from .casting import Spellcasting
from .slots import can_afford


def waiting_for(scene: Scene, name: str, when: str, tags: Sequence[str] = ()) -> Iterator[Power]:
    """Its powers for that moment, which it could play now."""
    for power in powers.of(scene, name):
        traits = traits_of(power)
        if traits.when == when and traits.against in (None, *tags) and can_afford(scene, name, power):
            yield from [power] if power.cost != REACTION or might_react(scene, name) else ()


def is_near(scene: Scene, name: str, power: Power, other: str) -> bool:
    reach = power.size if power.area else power.range
    if not (grid := scene.grid):
        return True
    is_within = reach is None or scene.distance(name, other) <= reach
    return is_within and grid.has_line(scene.cells(name), scene.cells(other))


def set_off(play: Play, name: str, power: Power, targets: Sequence[str], made: Attack | None = None) -> bool:
    """Says whether it took hold. A reaction that is only text is not asked about, but shown."""
    if is_by_hand(power):
        if power.text:
            play.remind("by-hand", name, text=power.text)
        return False
    about = next((target for target in targets if target != name), made.attacker if made else None)
    choice = DEFEND if traits_of(power).parry else ANSWER_WITH if about else USE_POWER
    if power.cost == REACTION and not reacts(play, choice, name, about, power.name):
        return False
    with play.forcing(False):
        casting = Spellcasting(play, Action(powers.CAST, name, power=power.name))
        if made and made.attacker == name:
            casting.is_critical, casting.since = made.critical, _start_of_blow(play)
        if power.cost != REACTION:
            casting.tags += (UNBIDDEN,)
        casting.pay()
        if power.cost == REACTION:
            reveal(play, name)
        if not casting.is_countered:
            casting.take_effect(targets)
    return casting.has_taken_hold


def _start_of_blow(play: Play) -> int:
    """Where the latest attack got its verdict."""
    verdicts = (
        at for at, event in enumerate(play.events) if isinstance(event, Resolved) and event.rule == "attack"
    )
    return max(verdicts, default=0)
