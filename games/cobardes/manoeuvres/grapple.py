"""Realizar una presa, and escaping one."""

from ....engine.rules import effects
from ....engine.rules.checks import Check, roll_check
from ....engine.rules.conditions import DEAD, Veto
from ....engine.rules.play import Play, actor_of
from ....engine.rules.scene import Scene
from ....engine.rules.verbs import HOSTILE, verb
from ....events import Action, Effect, Moved
from ....events.vocabulary.base import Cell
from ..arms import FISTS, require_reach
from ..attacking import strike_at, touch, wound
from ..economy import STANDARD
from ..hooks import ASSAULT, ATTACKS, HELPLESS, MOVES, RESTRAINED, Rule
from ..rolls import best_of, compare, oppose, wrestling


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
        is_handgun = weapon.kind == "firearm" and weapon.hands == 1
        if weapon.light or is_handgun:
            return None
        return scene.reason("weapon-in-grapple", name=effect.bearer, weapon=scene.weapon_name(weapon.name))

    def bearer_changed(self, play: Play, effect: Effect) -> None:
        if play.has(effect.bearer, HELPLESS) or play.has(effect.bearer, DEAD):
            effects.end(play, effect)

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        """Only a push can move its bearer, and that tears the two apart."""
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
    return [other for other in scene.state.combatants.side_of if other in held_by]


@verb("grapple", "NAME [damage|pin|release NAME]", STANDARD, ATTACKS, HOSTILE)
def grapple(play: Play, action: Action) -> None:
    actor, target = actor_of(action), action.target
    require_reach(play, actor, target, FISTS.reach, action)
    hold_on_ally = _hold_to_break(play, action) if "release" in action.words else None
    if target not in opponents(play, actor) and not touch(play, strike_at(play, actor, target, FISTS)):
        return
    attempt = wrestling(play, actor, "grapple", target)
    resistance = wrestling(play, target, "resist-grapple", actor)
    if not play.resolve("grapple", oppose(play, attempt, resistance).won, actor, target):
        return
    if hold_on_ally:
        effects.end(play, hold_on_ally)
        return
    _take_hold(play, actor, target)
    if "pin" not in action.words:
        wound(play, actor, target, FISTS, ignores_dr=True)
    elif target in opponents(play, actor):  # a hold on the helpless has ended at once
        effects.apply(play, target, Pinned, source=actor, expiry=effects.until_next_turn_of(actor))


def _hold_to_break(scene: Scene, action: Action) -> Effect:
    target, ally = action.targets[0], action.targets[-1]
    if ally == action.actor:
        scene.refuse("free-oneself", name=ally)
    return scene.find(target, Grappled, ally) or scene.refuse("not-grappling", name=target, other=ally)


def _take_hold(play: Play, actor: str, target: str) -> None:
    if target not in opponents(play, actor):
        effects.apply(play, actor, Grappled, source=actor, target=target)
        effects.apply(play, target, Grappled, source=actor, target=actor)


@verb("escape", "[acrobatics]", STANDARD)
def escape(play: Play, action: Action) -> None:
    actor = actor_of(action)
    held_by = opponents(play, actor) or play.refuse("not-held", name=actor)
    if "acrobatics" in action.words:
        attempt = roll_check(play, best_of(play, actor, "escape", ("acrobatics",)))
    else:
        attempt = roll_check(play, wrestling(play, actor, "escape"))
    holds = [roll_check(play, wrestling(play, other, "resist-escape", actor)) for other in held_by]
    beats_all = all(compare(play, attempt, hold).won for hold in holds)
    if play.resolve("escape", beats_all, actor):
        effects.end_all(play, actor, Pinned if play.find(actor, Pinned) else Grappled)
