"""Spell slots: the level that a spell is cast at, and paying for it."""

from ....engine.rules import Condition, Contents, Play, Scene, counters, effects, powers
from ....events import Effect, Power
from ..power_fields import traits_of
from ..resources import SLOT_LEVELS, slot
from ..tags import NO_SPELLS, REACTION


class SlotSpent(Condition):
    """It has spent a slot in this turn, whoever's that is."""

    id = "slot-spent"
    listed = False


def _levels_of(scene: Scene, name: str) -> list[int]:
    full = scene.state.counters.full.get(name, {})
    return [level for level in SLOT_LEVELS if full.get(slot(level))]


def level_for(scene: Scene, name: str, power: Power, said: int | None) -> int | None:
    """None for what is no spell. Unless the line says, the lowest that the caster has slots of."""
    traits, called = traits_of(power), scene.power_name(power.name)
    fixed = traits.innate if traits.innate is not None else 0 if traits.level == 0 else None
    if fixed is not None:
        if said not in (None, fixed):
            scene.refuse("level-is-fixed", power=called)
        return fixed
    if said is not None and not (traits.level or 1) <= said <= SLOT_LEVELS[-1]:
        scene.refuse("bad-level", power=called, least=traits.level or 1, most=SLOT_LEVELS[-1])
    if said or traits.level is None:
        return said
    levels = [level for level in _levels_of(scene, name) if level >= traits.level]
    if power.cost == REACTION:  # there is no line on which to choose
        levels = [level for level in levels if counters.left(scene, name, slot(level))] or levels
    return min(levels, default=traits.level)


def price_of(scene: Scene, name: str, power: Power, level: int | None) -> dict[str, int]:
    """A sheet without `slots` has none counted."""
    takes_slot = level and traits_of(power).innate is None and _levels_of(scene, name)
    return powers.price_of(scene, name, power) | ({slot(level): 1} if level and takes_slot else {})


def can_afford(scene: Scene, name: str, power: Power) -> bool:
    level = level_for(scene, name, power, None)
    price = price_of(scene, name, power, level)
    if level is not None and (
        scene.has(name, NO_SPELLS) or (slot(level) in price and scene.find(name, SlotSpent))
    ):
        return False
    return all(counters.left(scene, name, counter) >= amount for counter, amount in price.items())


def claim(play: Play, name: str, level: int) -> Effect | None:
    """Takes the turn's one slot before it is spent, so that a reaction in between cannot have it too."""
    if play.find(name, SlotSpent) and not play.forced:
        play.refuse("one-slot", name=name)
    if not counters.left(play, name, slot(level)):
        play.refuse("no-slot", name=name, level=level)
    return effects.apply(play, name, SlotSpent, expiry=effects.until_this_turn_ends(play))


CONTENTS: Contents = (SlotSpent,)
