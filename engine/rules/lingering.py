"""Harm that a label does each turn, and the saves that end effects."""

from collections.abc import Iterator

from ...events import Effect
from . import effects, health
from .checks import Check
from .conditions import DEAD, Label
from .damage import roll_by_type
from .moments import EffectHolds, TurnEnd, TurnStart
from .play import Play
from .ruleset import Contents
from .saves import roll_save
from .triggers import Rule, on

EACH_TURN, SAVE_ENDS = "each-turn", "save-ends"
TURN = "turn"  # what a rider is on, if it harms


class Lingering(Rule):
    @on(TurnStart)
    def harm(self, play: Play, moment: TurnStart) -> None:
        name = moment.subject
        for label in play.conditions(name, (Label,)):
            for rider in label.effect.riders:
                if rider.on == TURN and rider.amount and not play.has(name, DEAD):
                    damage = roll_by_type(play, rider.amount, Check(name, EACH_TURN))
                    health.hurt(play, name, damage.at_least(0), EACH_TURN)

    @on(TurnEnd)
    def shake_off(self, play: Play, moment: TurnEnd) -> None:
        name = moment.subject
        for effect in play.state.conditions.on(name):
            is_due = play.current(effect) and not play.has(name, DEAD)
            if effect.save_ends and is_due:
                tags = play.rules.save_tags(effect)
                if roll_save(play, name, effect.save_ends, purpose=SAVE_ENDS, tags=tags):
                    effects.end(play, effect, "expired")
                else:
                    play.announce(EffectHolds(effect))


def signs_of(effect: Effect) -> Iterator[str]:
    """The ids of the rolls, verdicts and harm by which it would betray itself."""
    if any(rider.on == TURN for rider in effect.riders):
        yield EACH_TURN
    if effect.save_ends:
        yield SAVE_ENDS


CONTENTS: Contents = (Lingering,)
