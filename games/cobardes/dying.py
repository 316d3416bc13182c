"""Going down, bleeding, first aid and death."""

from ...engine.rules import effects, health
from ...engine.rules.conditions import DEAD, DOWN, NO_TURN, Veto
from ...engine.rules.play import Play, actor_of
from ...engine.rules.scene import Scene
from ...engine.rules.verbs import verb
from ...events import Action, Effect
from .arms import require_adjacent
from .conditions import Prone
from .economy import STANDARD
from .hooks import HELPLESS, RESTRAINED, Rule
from .rolls import passes

DEAD_AT = -10
TO_STABILISE_ALONE = 20
TO_GIVE_FIRST_AID = 15


class Helpless(Rule):
    id = "helpless"
    traits = (HELPLESS, RESTRAINED, DOWN, NO_TURN)
    fixed_defence = 5
    allows_only = ()


class Fallen(Rule):
    """At 0 hit points or less. Where the player keeps count, the game master says so."""

    def refuses_ruling(self, scene: Scene, bearer: str) -> Veto:
        if _is_up_or_dead(scene, bearer):
            return scene.reason("follows-from-health", name=bearer, condition=scene.condition_name(self.id))
        return None


class Dying(Fallen):
    id = "dying"

    def applied(self, play: Play, effect: Effect) -> None:
        effects.end_all(play, effect.bearer, Stable, "replaced")

    def turn_begins(self, play: Play, effect: Effect) -> None:
        if passes(play, effect.bearer, "fortitude", TO_STABILISE_ALONE, "stabilise"):
            effects.apply(play, effect.bearer, Stable)
        else:
            health.drain(play, effect.bearer, 1, "dying")


class Stable(Fallen):
    id = "stable"

    def applied(self, play: Play, effect: Effect) -> None:
        effects.end_all(play, effect.bearer, Dying, "replaced")

    def wounded(self, play: Play, effect: Effect) -> None:
        has_hit_points = play.state.health.hp[effect.bearer] is not None
        effects.apply(play, effect.bearer, Dying, derived=has_hit_points)


def _is_up_or_dead(scene: Scene, name: str) -> bool:
    hp = scene.state.health.hp[name]
    return (hp is not None and hp > 0) or scene.has(name, DEAD)


def derive(play: Play, name: str) -> None:
    hp = play.state.health.hp[name]
    if hp is not None and hp <= DEAD_AT:
        effects.ensure(play, name, health.Dead)
    if _is_up_or_dead(play, name):
        effects.end_all(play, name, Dying)
        effects.end_all(play, name, Stable)
    elif hp is not None and not play.effects_of_kind(name, Fallen):
        effects.apply(play, name, Dying, derived=True)
    fallen = bool(play.effects_of_kind(name, Fallen))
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
