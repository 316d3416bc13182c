"""Wounds, dying, poison, fatigue and regeneration, and the deaths that they lead to."""

from collections.abc import Iterable

from ...engine.rules import effects, health
from ...engine.rules.checks import ATTACK, Check, roll_dice
from ...engine.rules.conditions import ADVANTAGE, DEAD, DOWN, NO_TURN, Factor, Veto, modifier_of
from ...engine.rules.play import Play
from ...engine.rules.scene import Scene
from ...engine.verbs.settings import change_sheet
from ...events import Effect
from .conditions import Hindrance
from .hooks import AT_MERCY, D20, DASHES, FLEEING, NO_REACTION, Rule
from .sheet import FOOT, fields_of

POISON = "poison"
FATAL_FATIGUE = 6
ROLLS_LOSE_BY_POINT = 2
SPEED_LOST_BY_POINT = 5 * FOOT


class Bloodied(Rule):
    id = "bloodied"


class Dying(Rule):
    id = "dying"
    traits = (DOWN, NO_TURN, NO_REACTION, AT_MERCY)
    allows_only = ()
    exposes = {ATTACK: ADVANTAGE}
    priority = 2  # after poison

    def refuses_ruling(self, scene: Scene, bearer: str) -> Veto:
        if scene.state.health.hp[bearer] is None:  # its player keeps count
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
        amount = max(0, roll_dice(play, dice, Check(name, POISON)))
        if ability:
            _waste(play, name, ability[0], amount)
        else:
            health.hurt(play, name, amount, POISON, damage_type=POISON)


def _waste(play: Play, name: str, ability: str, amount: int) -> None:
    """Resistance and immunity count as they do for damage. A score of 0 is death."""
    lost, _ = health.resist(play, name, amount, POISON)
    if not lost:
        return
    score = max(0, play.sheet(name).abilities[ability] - lost)
    change_sheet(play, name, f"abilities.{ability}", score)
    if score == 0:
        effects.ensure(play, name, health.Dead)
    play.changed(name)


class Fatigue(Hindrance):
    id = "fatigue"
    takes = "COUNT"
    stacks = True
    bars = (DASHES,)

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if D20 in check.tags:
            yield modifier_of(effect, -ROLLS_LOSE_BY_POINT * effect.value)

    def applied(self, play: Play, effect: Effect) -> None:
        for other in play.state.conditions.on(effect.bearer):
            if FLEEING in play.condition_of(other).traits:
                effects.end(play, other)


class Regeneration(Rule):
    id = "regeneration"
    takes = "COUNT"


def fatigue_of(scene: Scene, name: str) -> int:
    return sum(effect.value for effect in scene.find_all(name, Fatigue))


def regenerate(play: Play, name: str) -> None:
    """As a turn begins, before poison and dying. Of the sheet's and those applied, the best counts."""
    applied = [effect.value for effect in play.find_all(name, Regeneration)]
    amount = max([fields_of(play, name).regeneration, *applied])
    if amount and health.missing(play, name):
        health.heal(play, name, amount, "regeneration")


def derive(play: Play, name: str) -> None:
    """Without `hp` on the sheet, it is for the game master to apply `dying` and `dead`."""
    hp, sheet = play.state.health.hp[name], play.sheet(name)
    has_bled_out = hp is not None and hp <= -sheet.abilities["con"]
    if has_bled_out or fatigue_of(play, name) >= FATAL_FATIGUE:
        effects.ensure(play, name, health.Dead)
    if play.has(name, DEAD) or (hp is not None and hp > 0):
        effects.end_all(play, name, Dying)
    elif hp is not None:
        effects.derive(play, name, Dying, True)
    effects.derive(play, name, Bloodied, hp is not None and 2 * hp <= (sheet.max_hp or 0))
