"""Wounds, dying, poison, fatigue and regeneration, and the deaths that they lead to."""

from collections.abc import Iterable

from ....events import Effect
from ...common.settings import change_sheet
from ...rules import effects, health
from ...rules.checks import ATTACK, Check, roll_dice
from ...rules.play import Play
from ...rules.scene import Scene
from ...rules.units import ADVANTAGE, DEAD, DOWN, NO_TURN, Factor, Veto, modifier_of
from .conditions import Hindrance
from .hooks import AT_MERCY, D20, DASHES, FLEEING, NO_REACTION, Rule
from .sheet import fields_of

FATAL_FATIGUE = 6
EACH_POINT_OF_FATIGUE = -2


class Bloodied(Rule):
    id = "bloodied"


class Dying(Rule):
    id = "dying"
    traits = (DOWN, NO_TURN, NO_REACTION, AT_MERCY)
    allows_only = ()
    exposes = {ATTACK: ADVANTAGE}
    priority = 2

    def refuses_ruling(self, scene: Scene, bearer: str) -> Veto:
        if scene.table.health.hp[bearer] is None:  # its player keeps count
            return None
        return scene.reason("follows-from-health", name=bearer, condition=scene.condition_name(self.id))

    def turn_begins(self, play: Play, effect: Effect) -> None:
        health.drain(play, effect.bearer, 1, "dying")


class Poisoned(Hindrance):
    """Its details are its dice, and then the ability that it eats, if not health."""

    id = "poisoned"
    takes = "DICE [ABILITY]"
    priority = 1

    def turn_begins(self, play: Play, effect: Effect) -> None:
        name, (dice, *ability) = effect.bearer, effect.details
        amount = max(0, roll_dice(play, dice, Check(name, "poison")))
        if not ability:
            health.hurt(play, name, amount, "poison", damage_type="poison")
        elif lost := health.resist(play, name, amount, "poison")[0]:
            score = max(0, play.sheet(name).abilities[ability[0]] - lost)
            change_sheet(play, name, f"abilities.{ability[0]}", score)
            if not score:
                effects.ensure(play, name, health.Dead)
            play.changed(name)


class Fatigue(Hindrance):
    id = "fatigue"
    takes = "COUNT"
    stacks = True
    bars = (DASHES,)

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if D20 in check.tags:
            yield modifier_of(effect, EACH_POINT_OF_FATIGUE * effect.value)

    def applied(self, play: Play, effect: Effect) -> None:
        for other in play.table.conditions.on(effect.bearer):
            if FLEEING in play.condition_of(other).traits:
                effects.end(play, other)


class Regeneration(Rule):
    id = "regeneration"
    takes = "COUNT"


def fatigue_of(scene: Scene, name: str) -> int:
    return sum(effect.value for effect in scene.find_all(name, Fatigue))


def regenerate(play: Play, name: str) -> None:
    """As a turn begins, before poison and dying. Of the sheet's and those applied, the best counts."""
    amount = max([fields_of(play, name).regeneration, *(e.value for e in play.find_all(name, Regeneration))])
    hp = play.table.health.hp[name]
    if amount and (play.table.health.damage_taken[name] if hp is None else hp != play.sheet(name).max_hp):
        health.heal(play, name, amount, "regeneration")


def derive(play: Play, name: str) -> None:
    hp, sheet = play.table.health.hp[name], play.sheet(name)
    if fatigue_of(play, name) >= FATAL_FATIGUE or (hp is not None and hp <= -sheet.abilities["con"]):
        effects.ensure(play, name, health.Dead)
    if play.has(name, DEAD):
        effects.end_all(play, name, Dying)
    elif hp is not None:
        effects.derive(play, name, Dying, hp <= 0)
    effects.derive(play, name, Bloodied, hp is not None and 2 * hp <= (sheet.max_hp or 0))
