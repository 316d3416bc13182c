"""Dodging, helping, and first aid."""

from msgspec.structs import replace

from ....engine.rules import (
    ADVANTAGE,
    ATTACK,
    CELL,
    CHECKS,
    DISADVANTAGE,
    TARGET,
    AfterChange,
    AfterRoll,
    BeforeRoll,
    Check,
    Condition,
    Contents,
    Play,
    Scene,
    actor_of,
    effects,
    on,
    ranges,
    verb,
)
from ....events import Action
from ..conditions import sees
from ..rolls import attempt, check_of
from ..tags import ACTION, INCAPACITATED, ROOTED
from ..vitality import Dying, KnockedOut, Stable
from .riding import steered_by

FIRST_AID_DC = 10


class Dodging(Condition):
    id = "dodging"
    edge = {"dex-save": ADVANTAGE}

    @on(BeforeRoll, TARGET)
    def dodge(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and sees(scene, self.bearer, moment.subject or ""):
            moment.add(self.as_edge(DISADVANTAGE))

    @on(AfterChange)
    def falter(self, play: Play, moment: AfterChange) -> None:
        if play.has(self.bearer, INCAPACITATED) or play.has(self.bearer, ROOTED):
            effects.end(play, self.effect)


class Aided(Condition):
    """For its next check with the skill in its details; without one, for its next check or attack."""

    id = "aided"
    stacks = True

    def _covers(self, check: Check) -> bool:
        if self.effect.details:
            return CHECKS in check.tags and self.effect.details[0] in check.tags
        return check.first_tag((CHECKS, ATTACK)) is not None

    @on(BeforeRoll)
    def help(self, scene: Scene, moment: BeforeRoll) -> None:
        if self._covers(moment.check):
            moment.add(self.as_edge(ADVANTAGE))

    @on(AfterRoll)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if self._covers(moment.check):
            effects.end(play, self.effect, "used")


class Distracted(Condition):
    """For the next attack on it by an ally of its source."""

    id = "distracted"
    stacks = True

    def _covers(self, scene: Scene, check: Check) -> bool:
        helper, attacker = self.effect.source, check.roller
        if ATTACK not in check.tags or attacker in (None, helper):
            return False
        return not (helper and scene.is_present(helper) and scene.are_enemies(helper, attacker or ""))

    @on(BeforeRoll, TARGET)
    def open_up(self, scene: Scene, moment: BeforeRoll) -> None:
        if self._covers(scene, moment.check):
            moment.add(self.as_edge(ADVANTAGE))

    @on(AfterRoll, TARGET)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if self._covers(play, moment.check):
            effects.end(play, self.effect, "used")


@verb("dodge", f"[{ACTION}]", ACTION)
def dodge(play: Play, action: Action) -> None:
    """A controlled mount's lasts as its rider's would."""
    name, active = actor_of(action), play.state.initiative.active
    timed_by = active if active and steered_by(play, active) == name else name
    effects.apply(play, name, Dodging, expiry=effects.until_next_turn_of(timed_by))


@verb("aid", "NAME [STAT]", ACTION)
def aid(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    until = effects.until_next_turn_of(name)
    if target == name:
        play.refuse("own-target", name=name)
    if not play.are_enemies(name, target):
        skill = (action.subject,) if action.subject else ()
        effects.apply(play, target, Aided, source=name, details=skill, expiry=until)
    elif action.subject:
        play.refuse("not-an-ally", name=name, target=target)
    else:
        ranges.reach_for(play, name, target, CELL, action)
        effects.apply(play, target, Distracted, source=name, expiry=until)


@verb("stabilise", "NAME", ACTION)
def stabilise(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if not (play.find(target, Dying) or play.find(target, KnockedOut)):
        play.refuse("not-dying", name=target)
    ranges.reach_for(play, name, target, CELL, action)
    if attempt(play, replace(check_of(play, name, "medicine"), against=FIRST_AID_DC)).met:
        effects.end_all(play, target, KnockedOut)
        if play.find(target, Dying):
            effects.apply(play, target, Stable, source=name)


CONTENTS: Contents = (Dodging, Aided, Distracted, dodge, aid, stabilise)
