"""Realizar una presa, and escaping one."""

from ....engine.rules import (
    DEAD,
    HOSTILE,
    ITSELF,
    AfterChange,
    AfterMove,
    Attempt,
    Condition,
    Contents,
    EffectEnd,
    Play,
    Scene,
    actor_of,
    effects,
    on,
    roll_check,
    verb,
)
from ....events import Action, Effect
from ..arms import FISTS, require_bare_hands, require_reach
from ..attacking import strike_at, touch, wound
from ..dodge import Dodging, LosesDodge
from ..economy import STANDARD
from ..rolls import best_of, compare, oppose, wrestling
from ..tags import ASSAULT, ATTACKS, HELPLESS, MOVES, RESTRAINED


class Grappled(Condition):
    """Each of the two bears one, aimed at the other."""

    id = "grappled"
    stacks = True
    bars = (MOVES,)

    @on(Dodging)
    def ignore_outsiders(self, scene: Scene, moment: Dodging) -> None:
        if moment.attacker not in opponents(scene, self.bearer):
            moment.lost_to.append(self)

    @on(Attempt)
    def restrict_attacks(self, scene: Scene, moment: Attempt) -> None:
        weapon, held_by = moment.check.weapon, opponents(scene, self.bearer)
        if ASSAULT not in moment.check.tags or weapon is None:
            return
        if held_by and moment.check.target not in held_by:
            scene.refuse("outside-grapple", name=self.bearer, opponents=held_by)
        is_handgun = weapon.kind == "firearm" and weapon.hands == 1
        if weapon.light or is_handgun:
            return
        scene.refuse("weapon-in-grapple", name=self.bearer, weapon=scene.weapon_name(weapon.name))

    @on(AfterChange)
    def let_the_fallen_go(self, play: Play, moment: AfterChange) -> None:
        if play.has(self.bearer, HELPLESS) or play.has(self.bearer, DEAD):
            effects.end(play, self.effect)

    @on(AfterMove)
    def tear_apart(self, play: Play, moment: AfterMove) -> None:
        """Only a push can move its bearer, and that tears the two apart."""
        effects.end(play, self.effect)

    @on(EffectEnd, ITSELF)
    def end_the_other_half(self, play: Play, moment: EffectEnd) -> None:
        for pin in play.find_all(self.bearer, Pinned):
            if pin.source == self.effect.target:
                effects.end(play, pin)
        if self.effect.target and (other_half := play.find(self.effect.target, Grappled, self.bearer)):
            effects.end(play, other_half)


class Pinned(LosesDodge):
    id = "pinned"
    traits = (RESTRAINED,)
    defence = -4
    allows_only = ("escape",)


def opponents(scene: Scene, name: str) -> list[str]:
    """In the order they joined."""
    held_by = {effect.target for effect in scene.find_all(name, Grappled)}
    return [other for other in scene.state.combatants.side_of if other in held_by]


@verb("grapple", "NAME [damage|pin|release NAME]", STANDARD, ATTACKS, HOSTILE)
def grapple(play: Play, action: Action) -> None:
    actor, target = actor_of(action), action.target
    require_bare_hands(play, action, "grapple")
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
    if not (held_by := opponents(play, actor)):
        is_held = play.find(actor, Grappled) or play.find(actor, Pinned)
        play.refuse("held-by-ruling" if is_held else "not-held", name=actor)
    if "acrobatics" in action.words:
        attempt = roll_check(play, best_of(play, actor, "escape", ("acrobatics",)))
    else:
        attempt = roll_check(play, wrestling(play, actor, "escape"))
    holds = [roll_check(play, wrestling(play, other, "resist-escape", actor)) for other in held_by]
    beats_all = all(compare(play, attempt, hold).won for hold in holds)
    if play.resolve("escape", beats_all, actor):
        effects.end_all(play, actor, Pinned if play.find(actor, Pinned) else Grappled)


CONTENTS: Contents = (Grappled, Pinned, grapple, escape)
