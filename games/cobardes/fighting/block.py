"""Bloquear."""

from ....engine.rules import (
    NO_TURN,
    BeforeHit,
    Condition,
    Contents,
    Play,
    Scene,
    actor_of,
    effects,
    on,
    roll_check,
    verb,
)
from ....events import Action, Weapon
from ..arms import FISTS, chosen_in, main_melee_weapon, melee_weapon_for
from ..attacking import attack_roll
from ..economy import STANDARD
from ..tags import MELEE, RESTRAINED

EACH_EARLIER = -2


class Blocking(Condition):
    """Its value counts the blocks made so far. Its details name the weapon, if the line did."""

    id = "blocking"
    shows_as = ("block", "blocked")

    @on(BeforeHit)
    def block(self, play: Play, moment: BeforeHit) -> None:
        name, attack, earlier_blocks = self.bearer, moment.result, self.effect.value
        if MELEE not in attack.check.tags or play.has(name, RESTRAINED) or play.has(name, NO_TURN):
            return
        check = attack_roll(play, name, self._weapon(play), "block")
        block = roll_check(play, check.plus(self.modifier(EACH_EARLIER * earlier_blocks)))
        effects.set_value(play, self.effect, earlier_blocks + 1)
        moment.stopped = block.total > attack.total

    def _weapon(self, scene: Scene) -> Weapon:
        """The one named, for as long as it is in hand."""
        at_hand = (*scene.weapons_in_hand(self.bearer), FISTS)
        named = (weapon for weapon in at_hand if weapon.name in self.effect.details)
        return next(named, main_melee_weapon(scene, self.bearer))


@verb("block", "", STANDARD)
def block(play: Play, action: Action) -> None:
    actor = actor_of(action)
    named = (melee_weapon_for(play, action).name,) if chosen_in(play, action) else ()
    effects.apply(play, actor, Blocking, details=named, expiry=effects.until_next_turn_of(actor))


CONTENTS: Contents = (Blocking, block)
