"""Combate agresivo, combate defensivo and defensa total. Each lasts a round, and rules out the others."""

from ....engine.rules import ATTACK, Condition, Contents, Play, Scene, actor_of, effects, on, verb
from ....events import Action
from ..dodge import Dodging
from ..economy import FREE, STANDARD
from ..tags import ATTACKS, BEFORE_ATTACKING, NO_COUNTER, STANCE


class Aggressive(Condition):
    id = "aggressive"
    bonus = {ATTACK: 2}
    defence = -4
    bars = (STANCE,)


class Defensive(Condition):
    id = "defensive"
    bonus = {ATTACK: -4}
    defence = 2
    bars = (STANCE,)


class TotalDefence(Condition):
    id = "total-defence"
    traits = (NO_COUNTER,)
    bars = (STANCE, ATTACKS)

    @on(Dodging)
    def dodge(self, scene: Scene, moment: Dodging) -> None:
        moment.extra.append(self.modifier(4, "dodge"))


def _take_stance(play: Play, action: Action) -> None:
    actor, stance = actor_of(action), play.rules.conditions[action.verb]
    effects.apply(play, actor, stance, expiry=effects.until_next_turn_of(actor))


aggressive = verb(Aggressive.id, "", FREE, STANCE, BEFORE_ATTACKING)(_take_stance)
defensive = verb(Defensive.id, "", FREE, STANCE, BEFORE_ATTACKING)(_take_stance)
total_defence = verb(TotalDefence.id, "", STANDARD, STANCE)(_take_stance)

CONTENTS: Contents = (Aggressive, Defensive, TotalDefence, aggressive, defensive, total_defence)
