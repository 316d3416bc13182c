"""The conditions that spells and monsters leave, beyond those of the glossary and plain labels."""

from ....engine.rules import (
    ADVANTAGE,
    ATTACK,
    DEAD,
    DISADVANTAGE,
    ITSELF,
    NO_HEALING,
    TARGET,
    AfterRoll,
    BeforeEffect,
    BeforeHit,
    Check,
    Condition,
    Contents,
    Defence,
    EffectEnd,
    EffectStart,
    Play,
    Scene,
    TurnStart,
    actor_of,
    change_sheet,
    effects,
    health,
    on,
    roll_by_type,
    roll_dice,
    verb,
)
from ....events import Action, Effect, HealthSet, Joined
from .. import grants
from ..attacking import Wounding
from ..conditions import Dead, Incapacitated, Invisible, Prone
from ..grants import Grant
from ..sheet import FOOT
from ..speed import Pace, has_open_turn
from ..tags import (
    ACTION,
    DOUBLE_SPEED,
    HALF_SPEED,
    NO_REACTION,
    NO_SPELLS,
    ROOTED,
    SLUGGISH,
    UNSEEING,
    WEAPON,
)
from ..vitality import Dropping


class Rooted(Condition):
    id = "rooted"
    traits = (ROOTED,)


class Hampered(Condition):
    id = "hampered"
    traits = (HALF_SPEED,)


class Quickened(Condition):
    """By so many feet."""

    id = "quickened"
    takes = "COUNT"

    @on(Pace)
    def hurry(self, scene: Scene, moment: Pace) -> None:
        moment.change += self.effect.value * FOOT


class Hasted(Condition):
    id = "hasted"
    traits = (DOUBLE_SPEED,)
    defence = 2
    edge = {"dex-save": ADVANTAGE}

    @on(TurnStart)
    @on(EffectStart, ITSELF)
    def spur(self, play: Play, moment: TurnStart | EffectStart) -> None:
        if has_open_turn(play, self.bearer):
            grants.give(play, self.bearer, Grant(("attack|dash|disengage|hide|use",)))

    @on(EffectEnd, ITSELF)
    def tire(self, play: Play, moment: EffectEnd) -> None:
        is_alive = play.is_present(self.bearer) and not play.has(self.bearer, DEAD)
        for kind in (Incapacitated, Rooted) if is_alive else ():
            effects.apply(play, self.bearer, kind, expiry=effects.until_end_of_next_turn_of(self.bearer))


class Sluggish(Condition):
    id = "sluggish"
    traits = (SLUGGISH,)


class Dazed(Condition):
    id = "dazed"
    traits = (NO_REACTION,)


class Silenced(Condition):
    id = "silenced"
    traits = (NO_SPELLS,)


class Unhealing(Condition):
    id = "unhealing"
    traits = (NO_HEALING,)


class Burning(Condition):
    id = "burning"
    shows_as = ("burning",)

    @on(TurnStart)
    def burn(self, play: Play, moment: TurnStart) -> None:
        damage = roll_by_type(play, "1d4", Check(self.bearer, self.id))
        health.hurt(play, self.bearer, damage, self.id, damage_type="fire")


@verb("extinguish", "", ACTION)
def extinguish(play: Play, action: Action) -> None:
    """By rolling on the ground."""
    name = actor_of(action)
    if not play.find(name, Burning):
        play.refuse("lacks-condition", names=[name], condition=play.condition_name(Burning.id))
    effects.ensure(play, name, Prone)
    effects.end_all(play, name, Burning, "cleared")


class Outlined(Condition):
    id = "outlined"
    exposes = {ATTACK: ADVANTAGE}

    @on(BeforeEffect)
    def show(self, scene: Scene, moment: BeforeEffect) -> None:
        if moment.condition == Invisible.id:
            moment.repelled_by = self.id

    @on(EffectStart, ITSELF)
    def light_up(self, play: Play, moment: EffectStart) -> None:
        effects.end_all(play, self.bearer, Invisible)


class Exposed(Condition):
    """To the next attack."""

    id = "exposed"
    exposes = {ATTACK: ADVANTAGE}

    @on(AfterRoll, TARGET)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if ATTACK in moment.check.tags:
            effects.end_all(play, self.bearer, Exposed, "used")


class Blurred(Condition):
    id = "blurred"
    exposes = {ATTACK: DISADVANTAGE}


class Shielded(Condition):
    id = "shielded"
    defence = 5


class Armoured(Condition):
    """Its defence is at least so much plus its dexterity."""

    id = "armoured"
    takes = "COUNT"

    def least(self, scene: Scene) -> int:
        return self.effect.value + scene.ability(self.bearer, "dex")

    @on(Defence, priority=-1)
    def cover(self, scene: Scene, moment: Defence) -> None:
        if (lacking := self.least(scene) - sum(part.value for part in moment.parts)) > 0:
            moment.parts.append(self.modifier(lacking))


class Hardened(Armoured):
    """Its defence is at least so much."""

    id = "hardened"

    def least(self, scene: Scene) -> int:
        return self.effect.value


class Mirrored(Condition):
    """By so many images."""

    id = "mirrored"
    takes = "COUNT"
    shows_as = ("mirrored",)

    @on(BeforeHit, priority=1)
    def mislead(self, play: Play, moment: BeforeHit) -> None:
        images = self.effect.value
        if moment.stopped or play.has(moment.source or "", UNSEEING):
            return
        dice = f"{min(images, 20)}d6kh1" if images > 1 else "1d6"
        if roll_dice(play, dice, Check(self.bearer, self.id, against=3)) >= 3:
            moment.stopped = True
            if images > 1:
                effects.set_value(play, self.effect, images - 1)
            else:
                effects.end(play, self.effect, "used")


class Warded(Condition):
    id = "warded"

    @on(Dropping, priority=-1)
    def catch(self, play: Play, moment: Dropping) -> None:
        moment.is_spared = True
        effects.end(play, self.effect, "used")


class Marked(Condition):
    """Its source's hits on it deal these dice more."""

    id = "marked"
    takes = "DICE"
    stacks = True

    @on(EffectStart, ITSELF)
    def move_the_mark(self, play: Play, moment: EffectStart) -> None:
        own = self.effect
        for other in list(play.state.conditions.all()) if own.parent else ():
            if other.kind == self.id and other.parent == own.parent and other.id != own.id:
                effects.end(play, other, "replaced")

    @on(Wounding, TARGET)
    def bite(self, scene: Scene, moment: Wounding) -> None:
        if self.effect.source in (None, moment.subject):
            moment.dice.append((self.id, self.effect.details[0]))


class Empowered(Condition):
    """Its weapons deal these dice more."""

    id = "empowered"
    takes = "DICE"

    @on(Wounding)
    def bite(self, scene: Scene, moment: Wounding) -> None:
        if WEAPON in moment.attack.check.tags:
            moment.dice.append((self.id, self.effect.details[0]))


def _comes_with(play: Play, effect: Effect) -> bool:
    """Whether its bearer is just arriving with it, on a sheet whose maximum already takes it in."""
    return any(isinstance(each, Joined) and each.entrant.name == effect.bearer for each in play.events)


class Drained(Condition):
    """Its hit point maximum is so much lower."""

    id = "drained"
    takes = "COUNT"
    stacks = True
    outlasts_fight = True

    @on(EffectStart, ITSELF)
    def sap(self, play: Play, moment: EffectStart) -> None:
        full = play.sheet(self.bearer).max_hp
        if _comes_with(play, self.effect):
            return
        if full is not None and self.effect.value >= full:
            effects.set_value(play, self.effect, full - 1)
            effects.ensure(play, self.bearer, Dead)
        _shift_maximum(play, self.bearer, -min(self.effect.value, (full or 1) - 1))

    @on(EffectEnd, ITSELF)
    def restore(self, play: Play, moment: EffectEnd) -> None:
        _shift_maximum(play, self.bearer, self.effect.value)


class Bolstered(Condition):
    """Its hit points and their maximum are so much higher."""

    id = "bolstered"
    takes = "COUNT"
    outlasts_fight = True

    @on(EffectStart, ITSELF)
    def raise_up(self, play: Play, moment: EffectStart) -> None:
        if _comes_with(play, self.effect):
            return
        for earlier in play.find_all(self.bearer, Bolstered)[:-1]:
            effects.end(play, earlier, "replaced")
        _shift_maximum(play, self.bearer, self.effect.value)
        health.heal(play, self.bearer, self.effect.value, self.id)

    @on(EffectEnd, ITSELF)
    def wear_off(self, play: Play, moment: EffectEnd) -> None:
        _shift_maximum(play, self.bearer, -self.effect.value)


def _shift_maximum(play: Play, name: str, change: int) -> None:
    if not play.is_present(name):
        return
    hp, full = play.state.health.hp[name], play.sheet(name).max_hp
    if hp is not None and full is not None and change:
        full = max(1, full + change)
        change_sheet(play, name, "max_hp", full)
        if hp > full:
            play.emit(HealthSet(name, full, 0))


CONTENTS: Contents = (
    *(Rooted, Hampered, Quickened, Hasted, Sluggish, Dazed, Silenced, Unhealing, Burning, Outlined, Exposed),
    *(Blurred, Shielded, Armoured, Hardened, Mirrored, Warded, Marked, Empowered, Drained, Bolstered),
    extinguish,
)
