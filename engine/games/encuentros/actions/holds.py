"""Agarres and sometimiento: taking hold of someone, hurting and carrying them, and getting free."""

from collections.abc import Iterable

from .....events import Action, Effect, Moved
from .....events.vocabulary.base import Cell
from ....rules import effects, gear, movement
from ....rules.checks import ATTACK, Check, make
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import ADVANTAGE, DEAD, DOWN, HOSTILE, OWN, Factor, Veto, edge_of, verb
from ..conditions import Hindrance
from ..economy import ACTION
from ..hooks import AT_MERCY, IRREGULAR, MOVES, NO_REACTION, TARGETED, Rule
from ..rolls import resistance
from .attack import give_away, weapon_for, wound
from .manoeuvres import manoeuvre, wrestling


class Grip(Rule):
    """A grab, from either end: each of the two bears one, aimed at the other."""

    stacks = True

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if _is_within(effect, check):
            yield edge_of(effect, ADVANTAGE)

    def forbids_check(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        if _is_within(effect, check) and check.weapon and not check.weapon.light:
            return scene.reason("weapon-in-grab", weapon=scene.weapon_name(check.weapon.name))
        return None

    def ended(self, play: Play, effect: Effect) -> None:
        """All that holds the two together goes with it."""
        holder = effect.source
        for bearer in (effect.bearer, effect.target) if holder and effect.target else ():
            for part in play.table.conditions.on(bearer):
                is_of_grab = isinstance(play.condition_of(part), Grip | Subdued | Carrying)
                if (
                    is_of_grab
                    and part.source == holder
                    and {bearer, part.target} == {effect.bearer, effect.target}
                ):
                    effects.end(play, part)


def _is_within(effect: Effect, check: Check) -> bool:
    return ATTACK in check.tags and TARGETED in check.tags and check.target == effect.target


class Grabbed(Grip, Hindrance):
    id = "grabbed"
    bars = (MOVES,)

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        if move.manner != "carried" or not play.find(effect.bearer, Subdued, effect.target):
            effects.end(play, effect)

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        if play.has(effect.bearer, DEAD):
            effects.end(play, effect)


class Holding(Grip):
    id = "holding"
    listed = False

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        held = effect.target or ""
        trail = movement.to_last_free(play, held, (start, *move.path[:-1])) if start and move.path else ()
        carries = play.find(effect.bearer, Carrying, held) and move.manner not in ("pushed", "carried")
        if not carries or (move.path and not trail):
            effects.end(play, effect)
        else:
            movement.move(play, held, "carried", trail, move.length)

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        if play.has(effect.bearer, DOWN):
            effects.end(play, effect)


class Subdued(Hindrance):
    id = "subdued"
    traits = (NO_REACTION, AT_MERCY)
    allows_only = ("escape",)
    exposes = {ATTACK: ADVANTAGE}

    def ended(self, play: Play, effect: Effect) -> None:
        if effect.source and (burden := play.find(effect.source, Carrying, effect.bearer)):
            effects.end(play, burden)


class Carrying(Rule):
    """Borne by one who has subdued another."""

    id = "carrying"
    listed = False
    stacks = True
    traits = (IRREGULAR,)


@verb("grab", "NAME", ACTION, HOSTILE)
def grab(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if play.find(name, Holding, target):
        play.refuse("already-holding", name=name, target=target)
    if manoeuvre(play, action):
        effects.apply(play, name, Holding, source=name, target=target)
        effects.apply(play, target, Grabbed, source=name, target=name)


@verb("subdue", "NAME", ACTION, HOSTILE)
def subdue(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if not play.find(name, Holding, target):
        play.refuse("needs-grab", name=name, target=target)
    if manoeuvre(play, action) and not play.find(name, Carrying, target):
        effects.apply(play, name, Carrying, source=name, target=target)
        effects.apply(play, target, Subdued, source=name, target=name)


@verb("hurt", "NAME", ACTION, HOSTILE)
def hurt(play: Play, action: Action) -> None:
    name, weapon = actor_of(action), weapon_for(play, actor_of(action), action.weapon)
    if not play.find(name, Carrying, action.target):
        play.refuse("needs-subdued", name=name, target=action.target)
    if not weapon.light and action.weapon:
        play.refuse("weapon-in-grab", weapon=play.weapon_name(weapon.name))
    wound(play, name, action.target, weapon if weapon.light else weapon_for(play, name, gear.UNARMED))
    give_away(play, name)


@verb("release", "[NAME]", None, OWN, needs_actor=True)
def release(play: Play, action: Action) -> None:
    name = actor_of(action)
    holds = [
        hold for hold in play.find_all(name, Holding) if not action.targets or hold.target == action.target
    ]
    for hold in holds or play.refuse("holds-nobody", name=name):
        effects.end(play, hold)


@verb("escape", "[NAME]", ACTION)
def escape(play: Play, action: Action) -> None:
    name, named = actor_of(action), action.target if action.targets else None
    hold = play.find(name, Subdued, named) or play.find(name, Grabbed, named)
    if hold is None or hold.source is None:
        play.refuse("not-held", name=name)
    check = wrestling(play, name, hold.source, "escape").plus(*resistance(play, name, "grab"))
    if play.resolve("escape", make(play, check).met, name, hold.source):
        effects.end(play, hold)
