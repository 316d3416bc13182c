"""What follows a hit on a line of its own, as a smite does."""

from ....engine.rules import AfterAction, Condition, Contents, Play, effects, on, powers
from ..attacking import Attacked
from ..power_fields import traits_of
from ..tags import WEAPON


class JustHit(Condition):
    """Its last action was a hit on its target, which a smite may follow. Its value is 1 for a critical."""

    id = "just-hit"
    listed = False

    @on(AfterAction)
    def pass_by(self, play: Play, moment: AfterAction) -> None:
        effects.end(play, self.effect)


def remember_hit(play: Play, moment: Attacked) -> None:
    made = moment.attack
    fitting = (traits_of(power) for power in powers.of(play, made.attacker))
    if WEAPON in made.check.tags and any(
        traits.when == "after-hit" and traits.against in (None, *made.check.tags) for traits in fitting
    ):
        until = effects.until_this_turn_ends(play)
        effects.apply(
            play, made.attacker, JustHit, target=made.target, value=int(made.critical), expiry=until
        )


CONTENTS: Contents = (JustHit,)
