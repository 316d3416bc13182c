"""Prestar ayuda."""

from collections.abc import Iterable

from attrs import evolve

from ....engine.rules import effects
from ....engine.rules.checks import Check, permit, roll_check
from ....engine.rules.conditions import Factor, modifier_of
from ....engine.rules.play import Play, actor_of
from ....engine.rules.scene import Scene
from ....engine.rules.verbs import HOSTILE, verb
from ....events import Action, Effect, Modifier
from ..arms import main_melee_weapon, melee_weapon_for, require_reach
from ..attacking import attack_roll, strike_at
from ..economy import STANDARD
from ..hooks import ATTACKS, STRIKE, Rule
from ..rolls import succeeds

BONUS, DIFFICULTY = 2, 10


class AidedAttack(Rule):
    id = "aided-attack"
    listed = False
    stacks = True

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if STRIKE in check.tags and check.target == effect.target:
            yield modifier_of(effect, BONUS)

    def rolled(self, play: Play, effect: Effect, check: Check) -> None:
        if STRIKE in check.tags and check.target == effect.target:
            effects.end(play, effect, "used")


class AidedDefence(Rule):
    id = "aided-defence"
    listed = False
    stacks = True

    def defence_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Modifier]:
        if check.roller == effect.target:
            yield modifier_of(effect, BONUS)


@verb("aid", "NAME against NAME (attack|defence)", STANDARD, ATTACKS, HOSTILE)
def aid(play: Play, action: Action) -> None:
    actor, (ally, enemy) = actor_of(action), action.targets
    if ally == actor or play.are_enemies(actor, ally):
        play.refuse("not-an-ally", name=actor, target=ally)
    weapon = melee_weapon_for(play, action)
    require_reach(play, actor, enemy, weapon.reach, action)
    require_reach(play, ally, enemy, main_melee_weapon(play, ally).reach)
    permit(play, strike_at(play, actor, enemy, weapon))
    result = roll_check(play, evolve(attack_roll(play, actor, weapon, "aid"), against=DIFFICULTY))
    if play.resolve("aid", succeeds(result), actor, ally):
        kind = AidedAttack if "attack" in action.words else AidedDefence
        effects.apply(play, ally, kind, source=actor, target=enemy, expiry=effects.until_next_turn_of(actor))
