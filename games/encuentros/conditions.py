"""The conditions that help or hinder, as the chapter's special rules list them."""

from collections.abc import Iterable

from ...engine.rules import effects
from ...engine.rules.checks import ATTACK, Check
from ...engine.rules.conditions import (
    ADVANTAGE,
    DISADVANTAGE,
    DOWN,
    NO_TURN,
    Condition,
    Factor,
    Veto,
    edge_of,
    modifier_of,
)
from ...engine.rules.play import Play
from ...engine.rules.scene import Scene
from ...events import Effect, Modifier
from .hooks import (
    ACTIVE,
    AT_MERCY,
    FLEEING,
    INVULNERABLE,
    IRREGULAR,
    LYING,
    MANOEUVRE,
    MELEE,
    MOVES,
    NO_REACTION,
    UNSTOPPABLE,
    UPRIGHT,
    Rule,
    is_able,
)
from .sheet import FOOT, has_blindsense

AFAR = 30 * FOOT


class Hindrance(Rule):
    harmful = True


class Dazed(Hindrance):
    id = "dazed"
    bars = (MOVES,)
    exposes = {ATTACK: ADVANTAGE}


class Stunned(Hindrance):
    """It may still react."""

    id = "stunned"
    traits = (NO_TURN,)
    exposes = {ATTACK: ADVANTAGE}


class Helpless(Hindrance):
    id = "helpless"
    traits = (DOWN, NO_TURN, NO_REACTION, AT_MERCY)
    allows_only = ()
    exposes = {ATTACK: ADVANTAGE}


class Held(Hindrance):
    id = "held"
    bars = (MOVES,)


class Slowed(Hindrance):
    id = "slowed"
    traits = (IRREGULAR,)


class Nauseated(Hindrance):
    id = "nauseated"
    edge = dict.fromkeys(("int", "wis", "cha"), DISADVANTAGE)


class Weakened(Hindrance):
    id = "weakened"
    edge = dict.fromkeys(("str", "dex", "con"), DISADVANTAGE)


class Fearful(Hindrance):
    id = "fearful"
    edge = {ACTIVE: DISADVANTAGE}


class Terrified(Fearful):
    id = "terrified"
    traits = (FLEEING,)
    allows_only = ("stand", "dash", "move")

    def turn_begins(self, play: Play, effect: Effect) -> None:
        if is_able(play, effect.bearer):
            play.remind("flees", None, effect.bearer)


class Prone(Hindrance):
    id = "prone"
    traits = (LYING, IRREGULAR)
    bars = (UPRIGHT,)

    def defence_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Modifier]:
        if (dexterity := scene.ability(effect.bearer, "dex")) > 0:
            yield modifier_of(effect, -dexterity, "dex")

    def roll_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if MELEE in check.tags:
            yield edge_of(effect, ADVANTAGE)
        if ATTACK in check.tags and (check.distance or 0) > AFAR:
            yield edge_of(effect, DISADVANTAGE)


class Blinded(Hindrance):
    id = "blinded"

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if ATTACK in check.tags and not has_blindsense(scene, effect.bearer):
            yield edge_of(effect, DISADVANTAGE)

    def fails_unrolled(self, scene: Scene, effect: Effect, check: Check) -> bool:
        return "sight" in check.tags and not has_blindsense(scene, effect.bearer)


class Deafened(Hindrance):
    id = "deafened"

    def fails_unrolled(self, scene: Scene, effect: Effect, check: Check) -> bool:
        return "hearing" in check.tags


class Empowered(Rule):
    id = "empowered"
    edge = {ATTACK: ADVANTAGE}
    exposes = {MANOEUVRE: DISADVANTAGE}


class Unstoppable(Rule):
    id = "unstoppable"
    traits = (UNSTOPPABLE,)

    def repels(self, other: Condition) -> bool:
        return isinstance(other, Rule) and other.harmful

    def applied(self, play: Play, effect: Effect) -> None:
        for other in play.state.conditions.on(effect.bearer):
            if self.repels(play.condition_of(other)):
                effects.end(play, other)

    def shields(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        return scene.reason("unstoppable", name=effect.bearer) if MANOEUVRE in check.tags else None


class Immune(Rule):
    id = "immune"
    traits = (INVULNERABLE,)

    def resists(self, effect: Effect, amount: int, damage_type: str | None) -> int:
        return 0
