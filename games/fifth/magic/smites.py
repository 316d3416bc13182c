"""What follows a hit on a line of its own, as a smite does."""

from ....engine.rules import AfterAction, Condition, Contents, Play, effects, on, powers
from ..attacking import Attacked
from ..power_fields import traits_of
from ..sheet import knows_every_spell
from ..tags import MELEE, RANGED, WEAPON


class JustHit(Condition):
    """Its last action was a hit on its target, which a smite may follow. Its value is 1 for a critical."""

    id = "just-hit"
    listed = False

    @on(AfterAction)
    def pass_by(self, play: Play, moment: AfterAction) -> None:
        effects.end(play, self.effect)


def remember_hit(play: Play, moment: Attacked) -> None:
    made = moment.attack
    may_follow = knows_every_spell(play, made.attacker) or any(
        traits_of(power).when == "after-hit" for power in powers.of(play, made.attacker)
    )
    if may_follow and WEAPON in made.check.tags:
        effects.apply(
            play,
            made.attacker,
            JustHit,
            target=made.target,
            value=int(made.critical),
            details=(MELEE if MELEE in made.check.tags else RANGED,),
            expiry=effects.until_this_turn_ends(play),
        )


CONTENTS: Contents = (JustHit,)
