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
from ..arms import chosen_in, require_not_explosive
from ..dodge import LosesDodge
from ..economy import FREE, FULL
from ..rolls import passes
from ..tags import STRIKE

BONUS, TO_KEEP = 3, 15


class Aiming(LosesDodge):
    """One that the game master applies has no target, and serves against anyone.

    Its details name the weapon, if the line did.
    """

    id = "aiming"
    shows_as = ("keep-aim",)

    @on(BeforeRoll)
    def steady(self, scene: Scene, moment: BeforeRoll) -> None:
        check, aimed_with = moment.check, self.effect.details
        is_that_weapon = not aimed_with or (check.weapon and check.weapon.name in aimed_with)
        if STRIKE in check.tags and self.effect.target in (None, check.target) and is_that_weapon:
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
    if weapon := chosen_in(play, action):
        require_not_explosive(play, weapon)
    effects.end_all(play, actor, Aiming, "replaced")
    effects.apply(play, actor, Aiming, target=action.target, details=(weapon.name,) if weapon else ())


@verb("distract", "NAME")
def distract(play: Play, action: Action) -> None:
    aims = play.conditions_of_kind(action.target, Aiming)
    if not aims:
        play.refuse("not-aiming", name=action.target)
    for aim in aims:
        aim.save_to_keep(play)


CONTENTS: Contents = (Aiming, aim, distract)
