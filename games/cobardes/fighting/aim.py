"""Apuntar."""

from ....engine.rules import (
    DOWN,
    AfterAction,
    AfterChange,
    AfterHit,
    AfterRoll,
    BeforeRoll,
    Contents,
    Play,
    Scene,
    actor_of,
    effects,
    on,
    verb,
)
from ....events import Action
from ..dodge import LosesDodge
from ..economy import FREE, FULL
from ..rolls import passes
from ..tags import STRIKE

BONUS, TO_KEEP = 3, 15


class Aiming(LosesDodge):
    """One that the game master applies has no target, and serves against anyone."""

    id = "aiming"
    shows_as = ("keep-aim",)

    @on(BeforeRoll)
    def steady(self, scene: Scene, moment: BeforeRoll) -> None:
        if STRIKE in moment.check.tags and self.effect.target in (None, moment.check.target):
            moment.add(self.modifier(BONUS))

    @on(AfterRoll)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if STRIKE in moment.check.tags:
            effects.end(play, self.effect, "used")

    @on(AfterAction)
    def lose_by_acting(self, play: Play, moment: AfterAction) -> None:
        if moment.cost != FREE:
            effects.end(play, self.effect)

    @on(AfterHit)
    def be_distracted(self, play: Play, moment: AfterHit) -> None:
        self.save_to_keep(play)

    def save_to_keep(self, play: Play) -> None:
        if not passes(play, self.bearer, "will", TO_KEEP, "keep-aim"):
            effects.end(play, self.effect)

    @on(AfterChange)
    def lose_by_falling(self, play: Play, moment: AfterChange) -> None:
        if play.has(self.bearer, DOWN):
            effects.end(play, self.effect)


@verb("aim", "NAME", FULL)
def aim(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if action.target == actor:
        play.refuse("own-target", name=actor)
    effects.end_all(play, actor, Aiming, "replaced")
    effects.apply(play, actor, Aiming, target=action.target)


@verb("distract", "NAME")
def distract(play: Play, action: Action) -> None:
    aims = play.conditions_of_kind(action.target, Aiming)
    if not aims:
        play.refuse("not-aiming", name=action.target)
    for aim in aims:
        aim.save_to_keep(play)


CONTENTS: Contents = (Aiming, aim, distract)
