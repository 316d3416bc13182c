"""Realizar una presa, and escaping one."""

from .....events import Action, Effect, Modifier, Moved
from .....events.vocabulary.base import Cell
from ....rules import effects, movement
from ....rules.checks import ATTACK, Check, make
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import DEAD, HOSTILE, Veto, verb
from ..arms import FISTS
from ..attacking import shake, strike_at, touch, wound
from ..economy import STANDARD
from ..hooks import ASSAULT, ATTACKS, HELPLESS, MOVES, RESTRAINED, Rule
from ..rolls import best_of, bonus, contest, oppose


class Grappled(Rule):
    """Each of the two bears one, aimed at the other."""

    id = "grappled"
    stacks = True
    bars = (MOVES,)

    def denies_dodge(self, scene: Scene, effect: Effect, attacker: str | None) -> bool:
        return attacker not in opponents(scene, effect.bearer)

    def forbids_check(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        weapon, held_by = check.weapon, opponents(scene, effect.bearer)
        if ASSAULT not in check.tags or weapon is None:
            return None
        if held_by and check.target not in held_by:
            return scene.reason("outside-grapple", name=effect.bearer, opponents=held_by)
        if not (weapon.light or (weapon.kind == "firearm" and weapon.hands == 1)):
            return scene.reason(
                "weapon-in-grapple", name=effect.bearer, weapon=scene.weapon_name(weapon.name)
            )
        return None

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        if play.has(effect.bearer, HELPLESS) or play.has(effect.bearer, DEAD):
            effects.end(play, effect)

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        effects.end(play, effect)

    def ended(self, play: Play, effect: Effect) -> None:
        for pin in play.find_all(effect.bearer, Pinned):
            if pin.source == effect.target:
                effects.end(play, pin)
        if effect.target and (other_half := play.find(effect.target, Grappled, effect.bearer)):
            effects.end(play, other_half)


class Pinned(Rule):
    id = "pinned"
    traits = (RESTRAINED,)
    loses_dodge = True
    defence = -4
    allows_only = ("escape",)


def opponents(scene: Scene, name: str) -> list[str]:
    """In the order they joined."""
    held_by = {effect.target for effect in scene.find_all(name, Grappled)}
    return [other for other in scene.table.cast.side_of if other in held_by]


def _grapple_check(scene: Scene, name: str, purpose: str, target: str | None) -> Check:
    base = (Modifier("attack", scene.sheet(name).attack), bonus(scene, name, "str"))
    return Check(name, purpose, (ATTACK,), base, target=target)


@verb("grapple", "NAME [damage|pin|free NAME]", STANDARD, ATTACKS, HOSTILE)
def grapple(play: Play, action: Action) -> None:
    actor, target = actor_of(action), action.target
    movement.reach_for(play, actor, target, FISTS.reach, action)
    on_ally = play.find(target, Grappled, action.targets[-1]) if "free" in action.words else None
    if "free" in action.words and (on_ally is None or action.targets[-1] == actor):
        play.refuse("not-grappling", name=target, other=action.targets[-1])
    engaged = target in opponents(play, actor)
    if not engaged and not touch(play, strike_at(play, actor, target, FISTS)):
        return
    checks = (
        _grapple_check(play, actor, "grapple", target),
        _grapple_check(play, target, "resist-grapple", actor),
    )
    if play.resolve("grapple", oppose(play, *checks).won, actor, target):
        if on_ally:
            effects.end(play, on_ally)
        else:
            _take_hold(play, actor, target, engaged, pins="pin" in action.words)
    if not engaged:
        shake(play, target)


def _take_hold(play: Play, actor: str, target: str, engaged: bool, pins: bool) -> None:
    if not engaged:
        effects.apply(play, actor, Grappled, source=actor, target=target)
        effects.apply(play, target, Grappled, source=actor, target=actor)
    if not pins:
        wound(play, actor, target, FISTS, armour=False)
    elif target in opponents(play, actor):  # there is no holding the helpless
        effects.apply(play, target, Pinned, source=actor, expiry=effects.until_next_turn_of(actor))


@verb("escape", "[acrobatics]", STANDARD)
def escape(play: Play, action: Action) -> None:
    actor = actor_of(action)
    held_by = opponents(play, actor) or play.refuse("not-held", name=actor)
    nimble = "acrobatics" in action.words
    own = make(
        play,
        best_of(play, actor, "escape", ("acrobatics",))
        if nimble
        else _grapple_check(play, actor, "escape", None),
    )
    theirs = [make(play, _grapple_check(play, other, "resist-escape", actor)) for other in held_by]
    if play.resolve("escape", all(contest(play, own, result).won for result in theirs), actor):
        effects.end_all(play, actor, Pinned if play.find(actor, Pinned) else Grappled)
