"""Weapon masteries, but for Nick, which is a way of paying."""

from itertools import pairwise

from msgspec.structs import replace

from ....engine.rules import (
    ADVANTAGE,
    ATTACK,
    CELL,
    DEAD,
    DISADVANTAGE,
    SIZES,
    AfterRoll,
    BeforeAction,
    BeforeRoll,
    Condition,
    Contents,
    Play,
    Rule,
    Scene,
    effects,
    health,
    movement,
    on,
    roll_save,
)
from ....events import Save, Weapon
from .. import arms
from ..attacking import Attack, Attacked
from ..conditions import Prone
from ..sheet import FOOT, figures_of
from ..speed import Pace
from ..tags import MELEE, WEAPON
from .attack import CLEAVE, PUSHING, strike

PUSH = 10 * FOOT


class Sapped(Condition):
    id = "sapped"
    edge = {ATTACK: DISADVANTAGE}

    @on(AfterRoll)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if ATTACK in moment.check.tags:
            effects.end_all(play, self.bearer, Sapped, "used")


class Slowed(Condition):
    """By so many feet. Only the latest counts."""

    id = "slowed"
    takes = "COUNT"

    @on(Pace)
    def slow(self, scene: Scene, moment: Pace) -> None:
        moment.change -= self.effect.value * FOOT


class Vexing(Condition):
    id = "vexing"
    listed = False
    stacks = True

    @on(BeforeRoll)
    def press(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and moment.target == self.effect.target:
            moment.add(self.as_edge(ADVANTAGE))

    @on(AfterRoll)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if ATTACK in moment.check.tags and moment.target == self.effect.target:
            effects.end(play, self.effect, "used")


class Cleft(Condition):
    """It has cleaved in this turn."""

    id = "cleft"
    listed = False


class Masteries(Rule):
    @on(BeforeAction, when=lambda _, __, moment: CLEAVE in moment.action.words)
    def line_up(self, play: Play, moment: BeforeAction) -> None:
        """Before the first roll, so that a refusal does not hang on it."""
        name, targets = moment.subject, moment.action.targets
        if play.find(name, Cleft) and not play.forced:
            play.refuse("one-cleave", name=name)
        for first, second in pairwise(targets):
            if first == second or play.distance(first, second) > CELL:
                play.refuse("cannot-cleave", first=first, second=second)

    @on(Attacked, priority=1)
    def follow_through(self, play: Play, moment: Attacked) -> None:
        made, weapon = moment.attack, moment.attack.check.weapon
        mastery = figures_of(weapon).mastery if weapon else None
        if not (weapon and mastery and arms.has_mastery(play, made.attacker, weapon, mastery)):
            return
        if not made.hit:
            if mastery == "graze":
                _graze(play, made, weapon)
        elif mastery == "cleave":
            _cleave(play, made, weapon)
        elif not play.has(made.target, DEAD):
            _afflict(play, made, weapon, mastery, moment.dealt)


def _afflict(play: Play, made: Attack, weapon: Weapon, mastery: str, dealt: int) -> None:
    name, target = made.attacker, made.target
    soon = effects.until_next_turn_of(name)
    match mastery:
        case "sap":
            effects.apply(play, target, Sapped, source=name, expiry=soon)
        case "slow" if dealt:
            effects.apply(play, target, Slowed, source=name, value=10, expiry=soon)
        case "vex" if dealt:
            effects.apply(play, name, Vexing, target=target, expiry=effects.until_end_of_next_turn_of(name))
        case "push" if PUSHING in made.action.words and play.size(target) <= SIZES.index("large"):
            movement.push(play, target, name, PUSH)
        case "topple" if not play.find(target, Prone):
            if not roll_save(play, target, Save("con", arms.strike_dc(play, name, weapon))):
                effects.apply(play, target, Prone, source=name)


def _graze(play: Play, made: Attack, weapon: Weapon) -> None:
    name = made.attacker
    if (amount := play.ability(name, arms.ability_for(play, name, weapon))) > 0:
        health.hurt(play, made.target, amount, "graze", name, weapon.damage_type, tags=(WEAPON,))


def _cleave(play: Play, made: Attack, weapon: Weapon) -> None:
    name, action = made.attacker, made.action
    if CLEAVE not in action.words or len(action.targets) < 2 or MELEE not in made.check.tags:
        return
    effects.apply(play, name, Cleft, expiry=effects.until_this_turn_ends(play))
    plain_blow = replace(action, words=tuple(word for word in action.words if word != CLEAVE))
    play.afterwards(lambda: strike(play, plain_blow, weapon, action.targets[-1], adds_ability=False))


CONTENTS: Contents = (Sapped, Slowed, Vexing, Cleft, Masteries)
