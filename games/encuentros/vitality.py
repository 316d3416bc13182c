"""Wounds, dying, poison, fatigue and regeneration, and the deaths that they lead to."""

from ...engine.rules import (
    ADVANTAGE,
    ATTACK,
    DEAD,
    DOWN,
    ITSELF,
    NO_TURN,
    AfterChange,
    BeforeDamage,
    BeforeRoll,
    Check,
    Condition,
    Contents,
    EffectStart,
    Feature,
    Play,
    Rule,
    Scene,
    TurnStart,
    change_sheet,
    effects,
    health,
    on,
    roll_dice,
)
from .conditions import Hindrance
from .sheet import FOOT, fields_of
from .tags import AT_MERCY, D20, DASHES, FLEEING, NO_REACTION

POISON = "poison"
FATAL_FATIGUE = 6
ROLLS_LOSE_BY_POINT = 2
SPEED_LOST_BY_POINT = 5 * FOOT


class Bloodied(Condition):
    id = "bloodied"


class Dying(Condition):
    id = "dying"
    traits = (DOWN, NO_TURN, NO_REACTION, AT_MERCY)
    allows_only = ()
    exposes = {ATTACK: ADVANTAGE}

    @classmethod
    def require_rulable(cls, scene: Scene, bearer: str) -> None:
        if scene.state.health.hp[bearer] is not None:  # or else its player keeps count
            scene.refuse("follows-from-health", name=bearer, condition=scene.condition_name(cls.id))

    @on(TurnStart, priority=2)  # after poison
    def bleed(self, play: Play, moment: TurnStart) -> None:
        health.drain(play, self.bearer, 1, "dying")


class Poisoned(Hindrance):
    """Its details are its dice, and then the ability that it eats, if not health. With none it is a mark."""

    id = "poisoned"
    takes = "[DICE [ABILITY]]"
    shows_as = (POISON,)

    @on(TurnStart, priority=1)
    def eat_away(self, play: Play, moment: TurnStart) -> None:
        if not self.effect.details:
            return
        name, (dice, *ability) = self.bearer, self.effect.details
        amount = max(0, roll_dice(play, dice, Check(name, POISON)))
        if ability:
            _waste(play, name, ability[0], amount)
        else:
            health.hurt(play, name, amount, POISON, damage_type=POISON)


def _waste(play: Play, name: str, ability: str, amount: int) -> None:
    """Resistance and immunity count as they do for damage. A score of 0 is death."""
    lost = play.announce(BeforeDamage(name, None, amount, POISON)).amount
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

    @on(BeforeRoll)
    def weigh_down(self, scene: Scene, moment: BeforeRoll) -> None:
        if D20 in moment.check.tags:
            moment.add(self.modifier(-ROLLS_LOSE_BY_POINT * self.effect.value))

    @on(EffectStart, ITSELF)
    def stop_fleeing(self, play: Play, moment: EffectStart) -> None:
        for other in play.state.conditions.on(self.bearer):
            if FLEEING in play.rules.kind_of(other).traits:
                effects.end(play, other)


class Regeneration(Condition):
    id = "regeneration"
    takes = "COUNT"


def fatigue_of(scene: Scene, name: str) -> int:
    return sum(effect.value for effect in scene.find_all(name, Fatigue))


class Regenerating(Feature):
    """Before poison and dying. Of the sheet's regeneration and those applied, the best counts."""

    @classmethod
    def is_borne_by(cls, scene: Scene, name: str) -> bool:
        return _regeneration_of(scene, name) > 0

    @on(TurnStart)
    def regenerate(self, play: Play, moment: TurnStart) -> None:
        if health.missing(play, self.bearer):
            health.heal(play, self.bearer, _regeneration_of(play, self.bearer), "regeneration")


def _regeneration_of(scene: Scene, name: str) -> int:
    return max(
        [fields_of(scene, name).regeneration, *(each.value for each in scene.find_all(name, Regeneration))]
    )


class Vitality(Rule):
    """Being bloodied, dying and dead follow from hit points and fatigue."""

    @on(AfterChange)
    def derive(self, play: Play, moment: AfterChange) -> None:
        """Without `hp` on the sheet, it is for the game master to apply `dying` and `dead`."""
        name = moment.subject
        hp, sheet = play.state.health.hp[name], play.sheet(name)
        has_bled_out = hp is not None and hp <= -sheet.abilities["con"]
        if has_bled_out or fatigue_of(play, name) >= FATAL_FATIGUE:
            effects.ensure(play, name, health.Dead)
        if play.has(name, DEAD) or (hp is not None and hp > 0):
            effects.end_all(play, name, Dying)
        elif hp is not None:
            effects.derive(play, name, Dying, True)
        effects.derive(play, name, Bloodied, hp is not None and 2 * hp <= (sheet.max_hp or 0))


CONTENTS: Contents = (Bloodied, Dying, Poisoned, Fatigue, Regeneration, Vitality, Regenerating)
