"""Agarres and sometimiento: taking hold of someone, hurting and carrying them, and getting free.

A hold is borne at both ends, each effect aimed at the other of the two and with the holder as its source:
`Holding` and `Grabbed`, and on top of those `Subduing` and `Subdued`.
"""

from collections.abc import Iterable

from ....engine.rules import effects, movement
from ....engine.rules.checks import ATTACK, Check, roll_check
from ....engine.rules.conditions import ADVANTAGE, DEAD, DOWN, Condition, Factor, Veto, edge_of
from ....engine.rules.play import Play, actor_of
from ....engine.rules.scene import Scene
from ....engine.rules.verbs import HOSTILE, OWN, verb
from ....events import Action, Effect, Moved
from ....events.vocabulary.base import Cell
from ..conditions import Hindrance
from ..economy import ACTION
from ..hands import fists, require_no_component, weapon_for
from ..hooks import AT_MERCY, IRREGULAR, MOVES, NO_REACTION, TARGETED, Rule
from ..rolls import resistance
from .attack import after_attacking, wound
from .manoeuvres import for_size, manoeuvre, wrestling


class Grip(Rule):
    """Either end of a grab: the two attack each other with advantage, unarmed or with light weapons."""

    stacks = True

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if ATTACK in check.tags and check.target == effect.target:
            yield edge_of(effect, ADVANTAGE)

    def forbids_check(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        is_at_the_other = TARGETED in check.tags and check.target == effect.target
        if is_at_the_other and check.weapon and not check.weapon.light:
            return scene.reason("weapon-in-grab", weapon=scene.weapon_name(check.weapon.name))
        return None

    def ended(self, play: Play, effect: Effect) -> None:
        _undo_hold(play, effect, Subdued, Subduing, Grabbed, Holding)


class Grabbed(Grip, Hindrance):
    id = "grabbed"
    bars = (MOVES,)

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        is_carried_by_holder = move.manner == "carried" and play.find(effect.bearer, Subdued, effect.target)
        if not is_carried_by_holder:
            effects.end(play, effect)

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        if play.has(effect.bearer, DEAD):
            effects.end(play, effect)


class Holding(Grip):
    id = "holding"
    listed = False

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        """Moving ends a grab, but one who goes of its own accord carries the subdued along."""
        held = effect.target
        goes_freely = move.manner not in ("pushed", "carried")
        carries = held and goes_freely and play.find(effect.bearer, Subduing, held)
        if not (held and carries and _carry(play, held, move, start)):
            effects.end(play, effect)

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        if play.has(effect.bearer, DOWN):
            effects.end(play, effect)


class Subdued(Hindrance):
    id = "subdued"
    traits = (NO_REACTION, AT_MERCY)
    allows_only = ("escape",)
    exposes = {ATTACK: ADVANTAGE}

    def ended(self, play: Play, effect: Effect) -> None:
        _undo_hold(play, effect, Subduing)


class Subduing(Rule):
    id = "subduing"
    listed = False
    stacks = True
    traits = (IRREGULAR,)


def _undo_hold(play: Play, ended: Effect, *kinds: type[Condition]) -> None:
    """Ends these parts of the hold that an effect belonged to. One that the game master applied has none."""
    if ended.target is None:
        return
    for kind in kinds:
        for one, other in ((ended.bearer, ended.target), (ended.target, ended.bearer)):
            for part in play.find_all(one, kind):
                if (part.source, part.target) == (ended.source, other):
                    effects.end(play, part)


def _carry(play: Play, held: str, move: Moved, start: Cell | None) -> bool:
    """To the last cell that its holder left. False if there is no room for it on the way."""
    if not (start and move.path):
        movement.move(play, held, "carried", length=move.length)
        return True
    trail = movement.to_last_free(play, held, (start, *move.path[:-1]))
    movement.move(play, held, "carried", trail)
    return bool(trail)


@verb("grab", "NAME", ACTION, HOSTILE)
def grab(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if play.find(name, Holding, target):
        play.refuse("already-holding", name=name, target=target)
    if manoeuvre(play, action, *for_size(play, action)):
        effects.apply(play, name, Holding, source=name, target=target)
        effects.apply(play, target, Grabbed, source=name, target=name)


@verb("subdue", "NAME", ACTION, HOSTILE)
def subdue(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if not play.find(name, Holding, target):
        play.refuse("needs-grab", name=name, target=target)
    if play.find(name, Subduing, target):
        play.refuse("already-subdued", name=name, target=target)
    if manoeuvre(play, action, *for_size(play, action)):
        effects.apply(play, name, Subduing, source=name, target=target)
        effects.apply(play, target, Subdued, source=name, target=name)


@verb("hurt", "NAME", ACTION, HOSTILE)
def hurt(play: Play, action: Action) -> None:
    """No roll. With a heavier weapon in hand, and none named, it uses its fists."""
    name, target, weapon = actor_of(action), action.target, weapon_for(play, action)
    if not play.find(name, Subduing, target):
        play.refuse("needs-subdued", name=name, target=target)
    if action.weapon and not weapon.light:
        play.refuse("weapon-in-grab", weapon=play.weapon_name(weapon.name))
    wound(play, name, target, weapon if weapon.light else fists(play, name))
    after_attacking(play, name)


@verb("release", "[NAME]", None, OWN, needs_actor=True)
def release(play: Play, action: Action) -> None:
    """The one named, or everyone."""
    name, holds = actor_of(action), play.find_all(actor_of(action), Holding)
    require_no_component(play, action)
    if not holds:
        play.refuse("holds-nobody", name=name)
    if action.targets:
        holds = [_hold_on(play, name, action.target)]
    for hold in holds:
        effects.end(play, hold)


def _hold_on(scene: Scene, name: str, target: str) -> Effect:
    return scene.find(name, Holding, target) or scene.refuse("not-holding", name=name, target=target)


@verb("escape", "[NAME]", ACTION)
def escape(play: Play, action: Action) -> None:
    """The subdued are then only grabbed; the grabbed are free. Size does not count."""
    name = actor_of(action)
    holder = action.target if action.targets else _holder_of(play, name)
    _hold_on(play, holder, name)
    check = wrestling(play, name, holder, "escape").plus(*resistance(play, name, "grab"))
    if play.resolve("escape", roll_check(play, check).met, name, holder):
        effects.end(play, play.find(name, Subdued, holder) or _hold_on(play, holder, name))


def _holder_of(scene: Scene, name: str) -> str:
    """The last to subdue it, or else the last to grab it."""
    holds = [*scene.find_all(name, Grabbed), *scene.find_all(name, Subdued)]
    holders = [hold.source for hold in holds if hold.source]
    if not holders:
        scene.refuse("held-by-ruling" if holds else "not-held", name=name)
    return holders[-1]
