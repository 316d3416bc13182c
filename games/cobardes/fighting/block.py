"""Bloquear."""

from ....engine.rules import effects
from ....engine.rules.checks import Result, roll_check
from ....engine.rules.conditions import NO_TURN, modifier_of
from ....engine.rules.play import Play, actor_of
from ....engine.rules.verbs import verb
from ....events import Action, Effect
from ..arms import main_melee_weapon
from ..attacking import attack_roll
from ..economy import STANDARD
from ..hooks import MELEE, RESTRAINED, Rule

EACH_EARLIER = -2


class Blocking(Rule):
    """Its value counts the blocks made so far."""

    id = "blocking"

    def stops(self, play: Play, effect: Effect, attack: Result) -> bool:
        name = effect.bearer
        if MELEE not in attack.check.tags or play.has(name, RESTRAINED) or play.has(name, NO_TURN):
            return False
        earlier_blocks = effect.value
        check = attack_roll(play, name, main_melee_weapon(play, name), "block")
        block = roll_check(play, check.plus(modifier_of(effect, EACH_EARLIER * earlier_blocks)))
        effects.set_value(play, effect, earlier_blocks + 1)
        return block.total > attack.total


@verb("block", "", STANDARD)
def block(play: Play, action: Action) -> None:
    actor = actor_of(action)
    effects.apply(play, actor, Blocking, expiry=effects.until_next_turn_of(actor))
