"""The conditions that help or hinder, as the chapter's special rules list them."""

from attrs import define

from ...engine.rules import (
    ADVANTAGE,
    ATTACK,
    DISADVANTAGE,
    DOWN,
    ITSELF,
    LYING,
    NO_TURN,
    TARGET,
    Attempt,
    BeforeEffect,
    BeforeRoll,
    Check,
    Condition,
    Contents,
    Defence,
    EffectStart,
    Moment,
    Play,
    Scene,
    TurnStart,
    effects,
    on,
)
from .sheet import FOOT, has_blindsense
from .tags import (
    ACTIVE,
    AFFLICTING,
    AT_MERCY,
    FLEEING,
    IRREGULAR,
    MANOEUVRE,
    MELEE,
    MOVES,
    NO_REACTION,
    UNSTOPPABLE,
    UPRIGHT,
    is_able,
)

AFAR = 30 * FOOT


@define
class Sensing(Moment):
    """Can the subject try this check, which may rely on a sense? Listeners get a `Scene`."""

    subject: str
    check: Check
    is_impossible: bool = False


class Hindrance(Condition):
    """The unstoppable cannot have it."""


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

    @on(TurnStart)
    def flee(self, play: Play, moment: TurnStart) -> None:
        if is_able(play, self.bearer):
            play.remind("flees", None, self.bearer)


class Prone(Hindrance):
    id = "prone"
    traits = (LYING, IRREGULAR)
    bars = (UPRIGHT,)

    @on(Defence)
    def lose_dexterity(self, scene: Scene, moment: Defence) -> None:
        if (dexterity := scene.ability(self.bearer, "dex")) > 0:
            moment.parts.append(self.modifier(-dexterity, "dex"))

    @on(BeforeRoll, TARGET)
    def expose(self, scene: Scene, moment: BeforeRoll) -> None:
        if MELEE in moment.check.tags:
            moment.add(self.as_edge(ADVANTAGE))
        if ATTACK in moment.check.tags and (moment.check.distance or 0) > AFAR:
            moment.add(self.as_edge(DISADVANTAGE))


class Blinded(Hindrance):
    id = "blinded"

    @on(BeforeRoll)
    def strike_blindly(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and not has_blindsense(scene, self.bearer):
            moment.add(self.as_edge(DISADVANTAGE))

    @on(Sensing)
    def see_nothing(self, scene: Scene, moment: Sensing) -> None:
        moment.is_impossible |= "sight" in moment.check.tags and not has_blindsense(scene, self.bearer)


class Deafened(Hindrance):
    id = "deafened"

    @on(Sensing)
    def hear_nothing(self, scene: Scene, moment: Sensing) -> None:
        moment.is_impossible |= "hearing" in moment.check.tags


class Empowered(Condition):
    id = "empowered"
    edge = {ATTACK: ADVANTAGE}
    exposes = {MANOEUVRE: DISADVANTAGE, AFFLICTING: DISADVANTAGE}


class Unstoppable(Condition):
    id = "unstoppable"
    traits = (UNSTOPPABLE,)

    @on(BeforeEffect)
    def repel(self, scene: Scene, moment: BeforeEffect) -> None:
        if issubclass(scene.rules.conditions[moment.condition], Hindrance):
            moment.repelled_by = self.id

    @on(EffectStart, ITSELF)
    def shake_off(self, play: Play, moment: EffectStart) -> None:
        for other in play.state.conditions.on(self.bearer):
            if issubclass(play.rules.kind_of(other), Hindrance):
                effects.end(play, other)

    @on(Attempt, TARGET)
    def ignore_manoeuvres(self, scene: Scene, moment: Attempt) -> None:
        if MANOEUVRE in moment.check.tags:
            scene.refuse("unstoppable", name=self.bearer)


CONTENTS: Contents = (
    Dazed,
    Stunned,
    Helpless,
    Held,
    Slowed,
    Nauseated,
    Weakened,
    Fearful,
    Terrified,
    Prone,
    Blinded,
    Deafened,
    Empowered,
    Unstoppable,
)
