"""Agarres and sometimiento: taking hold of someone, hurting and carrying them, and getting free.

A hold is borne at both ends, each effect aimed at the other of the two and with the holder as its source:
`Holding` and `Grabbed`, and on top of those `Subduing` and `Subdued`.
"""

from ....engine.rules import (
    ADVANTAGE,
    AIMED,
    ATTACK,
    DEAD,
    DOWN,
    HOSTILE,
    ITSELF,
    OWN,
    AfterAttack,
    AfterChange,
    AfterMove,
    Attempt,
    BeforeRoll,
    Cell,
    Condition,
    Contents,
    EffectEnd,
    Play,
    Scene,
    actor_of,
    effects,
    movement,
    on,
    roll_check,
    verb,
    ways,
)
from ....events import Action, Effect, Moved
from ..conditions import Hindrance
from ..economy import ACTION
from ..hands import fists, require_no_component, weapon_for
from ..rolls import resistance
from ..tags import AT_MERCY, IRREGULAR, MOVES, NO_REACTION, TARGETED
from .attack import wound
from .manoeuvres import for_size, manoeuvre, wrestling


class Grip(Condition):
    """Either end of a grab: the two attack each other with advantage, unarmed or with light weapons."""

    stacks = True

    @on(BeforeRoll)
    def close_quarters(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and moment.check.target == self.effect.target:
            moment.add(self.as_edge(ADVANTAGE))

    @on(Attempt)
    def require_light_weapon(self, scene: Scene, moment: Attempt) -> None:
        is_at_the_other = TARGETED in moment.check.tags and moment.check.target == self.effect.target
        if is_at_the_other and moment.check.weapon and not moment.check.weapon.light:
            scene.refuse("weapon-in-grab", weapon=scene.weapon_name(moment.check.weapon.name))

    @on(EffectEnd, ITSELF)
    def end_the_whole_hold(self, play: Play, moment: EffectEnd) -> None:
        _undo_hold(play, self.effect, Subdued, Subduing, Grabbed, Holding)


class Grabbed(Grip, Hindrance):
    id = "grabbed"
    bars = (MOVES,)

    @on(AfterMove)
    def break_loose(self, play: Play, moment: AfterMove) -> None:
        is_carried_by_holder = moment.move.manner == "carried" and play.find(
            self.bearer, Subdued, self.effect.target
        )
        if not is_carried_by_holder:
            effects.end(play, self.effect)

    @on(AfterChange)
    def let_the_dead_go(self, play: Play, moment: AfterChange) -> None:
        if play.has(self.bearer, DEAD):
            effects.end(play, self.effect)


class Holding(Grip):
    id = "holding"
    listed = False

    @on(AfterMove)
    def carry_or_let_go(self, play: Play, moment: AfterMove) -> None:
        """Moving ends a grab, but one who goes of its own accord carries the subdued along."""
        held = self.effect.target
        goes_freely = moment.move.manner not in (movement.PUSHED, "carried")
        carries = held and goes_freely and play.find(self.bearer, Subduing, held)
        if not (held and carries and _carry(play, held, moment.move, moment.start)):
            effects.end(play, self.effect)

    @on(AfterChange)
    def let_go_on_falling(self, play: Play, moment: AfterChange) -> None:
        if play.has(self.bearer, DOWN):
            effects.end(play, self.effect)


class Subdued(Hindrance):
    id = "subdued"
    traits = (NO_REACTION, AT_MERCY)
    allows_only = ("escape",)
    exposes = {ATTACK: ADVANTAGE}

    @on(EffectEnd, ITSELF)
    def end_the_other_half(self, play: Play, moment: EffectEnd) -> None:
        _undo_hold(play, self.effect, Subduing)


class Subduing(Condition):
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
    trail = ways.to_last_free(play, held, (start, *move.path[:-1]))
    movement.move(play, held, "carried", trail)
    return bool(trail)


@verb("grab", "NAME", ACTION, HOSTILE, AIMED)
def grab(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if play.find(name, Holding, target):
        play.refuse("already-holding", name=name, target=target)
    if manoeuvre(play, action, *for_size(play, action)):
        effects.apply(play, name, Holding, source=name, target=target)
        effects.apply(play, target, Grabbed, source=name, target=name)


@verb("subdue", "NAME", ACTION, HOSTILE, AIMED)
def subdue(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if not play.find(name, Holding, target):
        play.refuse("needs-grab", name=name, target=target)
    if play.find(name, Subduing, target):
        play.refuse("already-subdued", name=name, target=target)
    if manoeuvre(play, action, *for_size(play, action)):
        effects.apply(play, name, Subduing, source=name, target=target)
        effects.apply(play, target, Subdued, source=name, target=name)


@verb("hurt", "NAME", ACTION, HOSTILE, AIMED)
def hurt(play: Play, action: Action) -> None:
    """No roll. With a heavier weapon in hand, and none named, it uses its fists."""
    name, target, weapon = actor_of(action), action.target, weapon_for(play, action)
    if not play.find(name, Subduing, target):
        play.refuse("needs-subdued", name=name, target=target)
    if action.weapon and not weapon.light:
        play.refuse("weapon-in-grab", weapon=play.weapon_name(weapon.name))
    wound(play, name, target, weapon if weapon.light else fists(play, name))
    play.announce(AfterAttack(name, target, hit=True))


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


CONTENTS: Contents = (Grabbed, Holding, Subdued, Subduing, grab, subdue, hurt, release, escape)
