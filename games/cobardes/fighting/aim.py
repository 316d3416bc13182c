"""Apuntar."""

from collections.abc import Iterable

from ....engine.rules import effects
from ....engine.rules.checks import Check
from ....engine.rules.conditions import DOWN, Factor, modifier_of
from ....engine.rules.play import Play, actor_of
from ....engine.rules.scene import Scene
from ....engine.rules.verbs import verb
from ....events import Action, Effect
from ..economy import FREE, FULL
from ..hooks import STRIKE, Rule
from ..rolls import passes

BONUS, TO_KEEP = 3, 15


class Aiming(Rule):
    """One that the game master applies has no target, and serves against anyone."""

    id = "aiming"
    loses_dodge = True

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if STRIKE in check.tags and effect.target in (None, check.target):
            yield modifier_of(effect, BONUS)

    def rolled(self, play: Play, effect: Effect, check: Check) -> None:
        if STRIKE in check.tags:
            effects.end(play, effect, "used")

    def acted(self, play: Play, effect: Effect, cost: str) -> None:
        if cost != FREE:
            effects.end(play, effect)

    def struck(self, play: Play, effect: Effect) -> None:
        if not passes(play, effect.bearer, "will", TO_KEEP, "keep-aim"):
            effects.end(play, effect)

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        if play.has(effect.bearer, DOWN):
            effects.end(play, effect)


@verb("aim", "NAME", FULL)
def aim(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if action.target == actor:
        play.refuse("own-target", name=actor)
    effects.end_all(play, actor, Aiming, "replaced")
    effects.apply(play, actor, Aiming, target=action.target)


@verb("distract", "NAME")
def distract(play: Play, action: Action) -> None:
    aims = play.effects_of_kind(action.target, Aiming)
    if not aims:
        play.refuse("not-aiming", name=action.target)
    for rule, effect in aims:
        rule.struck(play, effect)
