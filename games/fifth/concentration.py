"""Concentration. Whatever a spell sustains is a child of this effect, and ends with it."""

from ...engine.rules import (
    ITSELF,
    AfterChange,
    AfterDamage,
    Condition,
    Contents,
    EffectEnd,
    EffectStart,
    Play,
    Rule,
    Scene,
    effects,
    on,
    roll_save,
)
from ...events import Effect, Save
from .tags import CONCENTRATION, INCAPACITATED, NO_CONCENTRATION

LEAST_DC, GREATEST_DC = 10, 30


class Concentrating(Condition):
    """Its details name the spell."""

    id = "concentrating"
    outlasts_fight = False
    shows_as = (CONCENTRATION,)

    @on(EffectStart, ITSELF)
    def drop_the_last(self, play: Play, moment: EffectStart) -> None:
        for earlier in play.find_all(self.bearer, Concentrating)[:-1]:
            effects.end(play, earlier, "replaced")

    @on(AfterDamage)
    def waver(self, play: Play, moment: AfterDamage) -> None:
        save = Save("con", min(max(LEAST_DC, moment.amount // 2), GREATEST_DC))

        def keep_it_up() -> None:
            play.changed(self.bearer)  # one who has dropped has lost it already
            if play.current(self.effect) and not roll_save(play, self.bearer, save, purpose=CONCENTRATION):
                effects.end(play, self.effect)

        if moment.amount:
            play.afterwards(keep_it_up)

    @on(AfterChange)
    def break_off(self, play: Play, moment: AfterChange) -> None:
        if play.has(self.bearer, INCAPACITATED) or play.has(self.bearer, NO_CONCENTRATION):
            effects.end(play, self.effect)


def sustains_anything(scene: Scene, effect: Effect) -> bool:
    return any(other.parent == effect.id for other in scene.state.conditions.all())


class Spent(Rule):
    """A spell that has lost its last hold on anyone is over."""

    @on(EffectEnd, priority=1)
    def let_go(self, play: Play, moment: EffectEnd) -> None:
        parent, source = moment.effect.parent, moment.effect.source
        held = play.find(source, Concentrating) if parent and source else None
        if held and held.id == parent and not sustains_anything(play, held):
            effects.end(play, held)


CONTENTS: Contents = (Concentrating, Spent)
