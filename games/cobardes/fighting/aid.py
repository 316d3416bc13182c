"""Prestar ayuda."""

from msgspec.structs import replace

from ....engine.rules import (
    HOSTILE,
    AfterRoll,
    BeforeRoll,
    Condition,
    Contents,
    Defence,
    Play,
    Scene,
    actor_of,
    effects,
    on,
    permit,
    roll_check,
    verb,
)
from ....events import Action
from ..arms import main_melee_weapon, melee_weapon_for, require_reach
from ..attacking import attack_roll, strike_at
from ..economy import STANDARD
from ..rolls import succeeds
from ..tags import ATTACKS, STRIKE

BONUS, DIFFICULTY = 2, 10


class AidedAttack(Condition):
    id = "aided-attack"
    listed = False
    stacks = True

    @on(BeforeRoll)
    def help(self, scene: Scene, moment: BeforeRoll) -> None:
        if STRIKE in moment.check.tags and moment.check.target == self.effect.target:
            moment.add(self.modifier(BONUS))

    @on(AfterRoll)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if STRIKE in moment.check.tags and moment.check.target == self.effect.target:
            effects.end(play, self.effect, "used")


class AidedDefence(Condition):
    id = "aided-defence"
    listed = False
    stacks = True

    @on(Defence)
    def help(self, scene: Scene, moment: Defence) -> None:
        if moment.check.roller == self.effect.target:
            moment.parts.append(self.modifier(BONUS))


@verb("aid", "NAME against NAME (attack|defence)", STANDARD, ATTACKS, HOSTILE)
def aid(play: Play, action: Action) -> None:
    actor, (ally, enemy) = actor_of(action), action.targets
    if ally == actor or play.are_enemies(actor, ally):
        play.refuse("not-an-ally", name=actor, target=ally)
    weapon = melee_weapon_for(play, action)
    require_reach(play, actor, enemy, weapon.reach, action)
    require_reach(play, ally, enemy, main_melee_weapon(play, ally).reach)
    permit(play, strike_at(play, actor, enemy, weapon))
    result = roll_check(play, replace(attack_roll(play, actor, weapon, "aid"), against=DIFFICULTY))
    if play.resolve("aid", succeeds(result), actor, ally):
        kind = AidedAttack if "attack" in action.words else AidedDefence
        effects.apply(play, ally, kind, source=actor, target=enemy, expiry=effects.until_next_turn_of(actor))


CONTENTS: Contents = (AidedAttack, AidedDefence, aid)
