"""Bloquear."""

from ....engine.rules import (
    NO_TURN,
    BeforeHit,
    Condition,
    Contents,
    Play,
    actor_of,
    effects,
    on,
    roll_check,
    verb,
)
from ....events import Action
from ..arms import main_melee_weapon
from ..attacking import attack_roll
from ..economy import STANDARD
from ..tags import MELEE, RESTRAINED

EACH_EARLIER = -2


class Blocking(Condition):
    """Its value counts the blocks made so far."""

    id = "blocking"
    shows_as = ("block", "blocked")

    @on(BeforeHit)
    def block(self, play: Play, moment: BeforeHit) -> None:
        name, attack, earlier_blocks = self.bearer, moment.result, self.effect.value
        if MELEE not in attack.check.tags or play.has(name, RESTRAINED) or play.has(name, NO_TURN):
            return
        check = attack_roll(play, name, main_melee_weapon(play, name), "block")
        block = roll_check(play, check.plus(self.modifier(EACH_EARLIER * earlier_blocks)))
        effects.set_value(play, self.effect, earlier_blocks + 1)
        moment.stopped = block.total > attack.total


@verb("block", "", STANDARD)
def block(play: Play, action: Action) -> None:
    actor = actor_of(action)
    effects.apply(play, actor, Blocking, expiry=effects.until_next_turn_of(actor))


CONTENTS: Contents = (Blocking, block)
