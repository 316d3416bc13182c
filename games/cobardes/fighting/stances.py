"""Combate agresivo, combate defensivo and defensa total. Each lasts a round, and rules out the others."""

from ....engine.rules import effects
from ....engine.rules.checks import ATTACK
from ....engine.rules.play import Play, actor_of
from ....engine.rules.verbs import verb
from ....events import Action
from ..economy import FREE, STANDARD
from ..hooks import ATTACKS, BEFORE_ATTACKING, NO_COUNTER, STANCE, Rule


class Aggressive(Rule):
    id = "aggressive"
    bonus = {ATTACK: 2}
    defence = -4
    bars = (STANCE,)


class Defensive(Rule):
    id = "defensive"
    bonus = {ATTACK: -4}
    defence = 2
    bars = (STANCE,)


class TotalDefence(Rule):
    id = "total-defence"
    traits = (NO_COUNTER,)
    dodge = 4
    bars = (STANCE, ATTACKS)


def _take_stance(play: Play, action: Action) -> None:
    actor, stance = actor_of(action), type(play.rules.conditions[action.verb])
    effects.apply(play, actor, stance, expiry=effects.until_next_turn_of(actor))


aggressive = verb(Aggressive.id, "", FREE, STANCE, BEFORE_ATTACKING)(_take_stance)
defensive = verb(Defensive.id, "", FREE, STANCE, BEFORE_ATTACKING)(_take_stance)
total_defence = verb(TotalDefence.id, "", STANDARD, STANCE)(_take_stance)
