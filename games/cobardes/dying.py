"""Going down, bleeding, first aid and death."""

from ...engine.rules import (
    DEAD,
    DOWN,
    ITSELF,
    NO_TURN,
    AfterChange,
    AfterDamage,
    Condition,
    Contents,
    EffectStart,
    Play,
    Rule,
    Scene,
    TurnStart,
    actor_of,
    effects,
    health,
    on,
    verb,
)
from ...events import Action
from .arms import require_adjacent
from .conditions import Prone
from .dodge import Dodging
from .economy import STANDARD
from .rolls import passes
from .tags import HELPLESS, RESTRAINED

DEAD_AT = -10
TO_STABILISE_ALONE = 20
TO_GIVE_FIRST_AID = 15


class Helpless(Condition):
    id = "helpless"
    traits = (HELPLESS, RESTRAINED, DOWN, NO_TURN)
    allows_only = ()

    @on(Dodging)
    def lie_still(self, scene: Scene, moment: Dodging) -> None:
        moment.fixed_defence = self.modifier(5)


class Fallen(Condition):
    """At 0 hit points or less. Where the player keeps count, the game master says so."""

    @classmethod
    def require_rulable(cls, scene: Scene, bearer: str) -> None:
        if _is_up_or_dead(scene, bearer):
            scene.refuse("follows-from-health", name=bearer, condition=scene.condition_name(cls.id))


class Dying(Fallen):
    id = "dying"
    shows_as = ("stabilise",)

    @on(EffectStart, ITSELF)
    def replace_stable(self, play: Play, moment: EffectStart) -> None:
        effects.end_all(play, self.bearer, Stable, "replaced")

    @on(TurnStart)
    def bleed(self, play: Play, moment: TurnStart) -> None:
        if passes(play, self.bearer, "fortitude", TO_STABILISE_ALONE, "stabilise"):
            effects.apply(play, self.bearer, Stable)
        else:
            health.drain(play, self.bearer, 1, "dying")


class Stable(Fallen):
    id = "stable"

    @on(EffectStart, ITSELF)
    def replace_dying(self, play: Play, moment: EffectStart) -> None:
        effects.end_all(play, self.bearer, Dying, "replaced")

    @on(AfterDamage)
    def bleed_again(self, play: Play, moment: AfterDamage) -> None:
        has_hit_points = play.state.health.hp[self.bearer] is not None
        if moment.lost:
            effects.apply(play, self.bearer, Dying, derived=has_hit_points)


def _is_up_or_dead(scene: Scene, name: str) -> bool:
    hp = scene.state.health.hp[name]
    return (hp is not None and hp > 0) or scene.has(name, DEAD)


class Wounds(Rule):
    """Dying, helplessness and death follow from hit points."""

    @on(AfterChange)
    def derive(self, play: Play, moment: AfterChange) -> None:
        name = moment.subject
        hp = play.state.health.hp[name]
        if hp is not None and hp <= DEAD_AT:
            effects.ensure(play, name, health.Dead)
        if _is_up_or_dead(play, name):
            effects.end_all(play, name, Dying)
            effects.end_all(play, name, Stable)
        elif hp is not None and not play.conditions_of_kind(name, Fallen):
            effects.apply(play, name, Dying, derived=True)
        fallen = bool(play.conditions_of_kind(name, Fallen))
        if fallen:
            effects.ensure(play, name, Prone)
        effects.derive(play, name, Helpless, fallen)


@verb("stabilise", "NAME", STANDARD)
def stabilise(play: Play, action: Action) -> None:
    actor = actor_of(action)
    require_adjacent(play, action)
    if not play.find(action.target, Dying):
        play.refuse("not-dying", name=action.target)
    if passes(play, actor, "medicine", TO_GIVE_FIRST_AID, "first-aid"):
        effects.apply(play, action.target, Stable, source=actor)


CONTENTS: Contents = (Helpless, Dying, Stable, stabilise, Wounds)
