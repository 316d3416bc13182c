"""Bloodied, dropping to 0 hit points, death saves, and being brought back."""

from attrs import define

from ...engine.rules import (
    DEAD,
    DOWN,
    ITSELF,
    SAVES,
    AfterChange,
    AfterDamage,
    Check,
    Condition,
    Contents,
    EffectStart,
    FailedSave,
    Moment,
    Play,
    Rule,
    Scene,
    TurnStart,
    effects,
    health,
    movement,
    on,
    roll_check,
)
from ...events import HealthSet
from .conditions import Dead, Prone, Unconscious, ease_exhaustion
from .sheet import fields_of, has_feature
from .tags import CRITICAL, D20, DEATH_SAVE, KNOCKOUT

DEATH_SAVE_DC = 10
ENOUGH = 3  # successes or failures


@define
class Dropping(Moment):
    """Damage has brought the subject to 0 hit points. A listener may leave it with 1."""

    subject: str
    blow: AfterDamage
    is_spared: bool = False


class Bloodied(Condition):
    id = "bloodied"


class Tally(Condition):
    """Of death saves. The third brings its end."""

    takes = "COUNT"
    stacks = True

    @on(EffectStart, ITSELF)
    def conclude(self, play: Play, moment: EffectStart) -> None:
        self.add(play, self.bearer, 0)

    @classmethod
    def add(cls, play: Play, name: str, more: int) -> None:
        if not (tallies := play.find_all(name, cls)):
            effects.apply(play, name, cls, value=more)
            return
        total = more + sum(each.value for each in tallies)
        if more:
            effects.set_value(play, tallies[-1], tallies[-1].value + more)
            play.remind(cls.id, name, amount=min(total, ENOUGH))
        if total >= ENOUGH:
            effects.ensure(play, name, Stable if cls is Successes else Dead)


class Successes(Tally):
    id = "death-successes"


class Failures(Tally):
    id = "death-failures"


class Stable(Condition):
    id = "stable"
    traits = (DOWN,)

    @classmethod
    def require_rulable(cls, scene: Scene, bearer: str) -> None:
        if not scene.find(bearer, Dying):
            scene.refuse("not-dying", name=bearer)


class Dying(Condition):
    id = "dying"
    traits = (DOWN,)
    shows_as = (DEATH_SAVE,)

    @classmethod
    def require_rulable(cls, scene: Scene, bearer: str) -> None:
        scene.refuse("dying-follows-hp", name=bearer)

    @on(TurnStart)
    def hang_on(self, play: Play, moment: TurnStart) -> None:
        name = self.bearer
        result = roll_check(play, Check(name, DEATH_SAVE, (D20, SAVES, DEATH_SAVE), against=DEATH_SAVE_DC))
        if result.natural == 20:
            play.resolve(DEATH_SAVE, True, name, outcome="critical")
            health.heal(play, name, 1, DEATH_SAVE)
            return
        is_made = (result.met and result.natural != 1) or play.announce(FailedSave(result.check)).is_turned
        if play.resolve(DEATH_SAVE, is_made, name):
            Successes.add(play, name, 1)
        else:
            Failures.add(play, name, 2 if result.natural == 1 else 1)


class KnockedOut(Condition):
    """By a blow, it lasts while the bearer has the 1 hit point that this left."""

    id = "knocked-out"
    traits = (DOWN,)

    @on(EffectStart, ITSELF)
    def sleep(self, play: Play, moment: EffectStart) -> None:
        effects.apply(play, self.bearer, Unconscious, parent=self.effect.id)

    @on(AfterChange)
    def come_round(self, play: Play, moment: AfterChange) -> None:
        if self.effect.source and play.state.health.hp[self.bearer] != 1:
            effects.end(play, self.effect)


def is_massive(scene: Scene, blow: AfterDamage) -> bool:
    return blow.lost - (blow.before or 0) >= (scene.sheet(blow.subject).max_hp or 1)


class Wounds(Rule):
    @on(AfterDamage, priority=-1)
    def take(self, play: Play, moment: AfterDamage) -> None:
        name = moment.subject
        if movement.FALL in moment.tags and moment.amount:
            effects.ensure(play, name, Prone)
        if moment.before is None or not moment.amount or moment.lost < moment.before or play.has(name, DEAD):
            return
        if moment.before > 0 and KNOCKOUT in moment.tags:
            revive(play, name)
            effects.apply(play, name, KnockedOut, source=moment.source)
        elif moment.before > 0 and play.announce(Dropping(name, moment)).is_spared:
            revive(play, name)
        elif is_massive(play, moment) and not has_feature(play, name, "undying"):
            effects.apply(play, name, Dead)
        elif moment.before <= 0 and fields_of(play, name).level:
            effects.end_all(play, name, Stable)
            Failures.add(play, name, 2 if CRITICAL in moment.tags else 1)

    @on(AfterChange, priority=-1)
    def derive(self, play: Play, moment: AfterChange) -> None:
        """Nothing follows for one whose player keeps count."""
        name = moment.subject
        hp, full = play.state.health.hp[name], play.sheet(name).max_hp
        if hp is None or full is None:
            return
        is_character = fields_of(play, name).level is not None
        if hp <= 0 and not (is_character or has_feature(play, name, "undying")):
            effects.ensure(play, name, Dead)
        is_alive = not play.has(name, DEAD)
        if hp > 0 or not is_alive:
            effects.end_all(play, name, Stable)
        is_dying = hp <= 0 and is_alive and is_character and not play.find(name, Stable)
        effects.derive(play, name, Bloodied, is_alive and 0 < 2 * hp <= full)
        effects.derive(play, name, Unconscious, is_alive and hp <= 0)
        effects.derive(play, name, Dying, is_dying)
        for tally in () if is_dying else (Successes, Failures):
            effects.end_all(play, name, tally)


def revive(play: Play, name: str) -> None:
    """With 1 hit point, whatever keeps it from healing."""
    if (full := play.sheet(name).max_hp) is not None:
        play.emit(HealthSet(name, 1, full - 1))
    if play.has(name, DEAD):
        ease_exhaustion(play, name)
    effects.end_all(play, name, Dead)
    play.changed(name)


CONTENTS: Contents = (Bloodied, Dying, Stable, Successes, Failures, KnockedOut, Wounds)
