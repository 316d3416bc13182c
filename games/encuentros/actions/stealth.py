"""Escondido and invisible: hiding, and being found."""

from ....engine.rules import (
    ADVANTAGE,
    AIMED,
    ATTACK,
    DISADVANTAGE,
    ITSELF,
    TARGET,
    UNSEEN,
    AfterAttack,
    AfterMove,
    Attempt,
    BeforeRoll,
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
from ....events import Action
from ..economy import ACTION
from ..rolls import check_of, passive
from ..sheet import has_blindsense
from ..tags import ACTIVE, CONCEALING, IRREGULAR, TARGETED, is_able
from .skills import fails_unrolled


class Hidden(Condition):
    id = "hidden"
    traits = (IRREGULAR, UNSEEN)
    edge = {ATTACK: ADVANTAGE}

    @on(Attempt, TARGET)
    def evade(self, scene: Scene, moment: Attempt) -> None:
        if (
            TARGETED in moment.check.tags
            and moment.check.roller
            and scene.are_enemies(moment.check.roller, self.bearer)
        ):
            scene.refuse("hidden", name=self.bearer)

    @on(AfterAttack)
    def give_itself_away(self, play: Play, moment: AfterAttack) -> None:
        effects.end_all(play, self.bearer, Hidden, "used")


class Invisible(Condition):
    id = "invisible"
    traits = (CONCEALING,)

    @on(BeforeRoll)
    def strike_unseen(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and not has_blindsense(scene, moment.check.target):
            moment.add(self.as_edge(ADVANTAGE))

    @on(BeforeRoll, TARGET)
    def be_hard_to_hit(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and not has_blindsense(scene, moment.check.roller):
            moment.add(self.as_edge(DISADVANTAGE))

    @on(Attempt, TARGET)
    def evade(self, scene: Scene, moment: Attempt) -> None:
        is_perceived = has_blindsense(scene, moment.check.roller) or scene.find(self.bearer, Located)
        if TARGETED in moment.check.tags and not is_perceived:
            scene.refuse("invisible", name=self.bearer)

    @on(EffectEnd, ITSELF)
    def stop_being_located(self, play: Play, moment: EffectEnd) -> None:
        if not play.find(self.bearer, Invisible):
            effects.end_all(play, self.bearer, Located)


class Located(Condition):
    id = "located"

    @on(AfterMove)
    def slip_away(self, play: Play, moment: AfterMove) -> None:
        effects.end_all(play, self.bearer, Located)


@verb("hide", "", ACTION)
def hide(play: Play, action: Action) -> None:
    """Stealth against the best passive Wisdom among able enemies. With none to see it, it cannot fail."""
    name = actor_of(action)
    if not play.has(name, CONCEALING):
        play.refuse("nowhere-to-hide", name=name)
    watchers = [enemy for enemy in play.enemies_of(name) if is_able(play, enemy)]
    keenest = max(watchers, key=lambda enemy: play.sheet(enemy).abilities["wis"], default=None)
    against = passive(play, keenest, "wis") if keenest else None
    result = roll_check(play, check_of(play, name, "stealth", ACTIVE, against=against))
    if play.resolve("hide", result.met or not watchers, name):
        effects.ensure(play, name, Hidden)


@verb("search", "NAME [by (sight|hearing)]", ACTION, AIMED)
def search(play: Play, action: Action) -> None:
    """Perception against its passive Dexterity."""
    name, target, senses = actor_of(action), action.target, action.words
    if name == target:
        play.refuse("own-target", name=name)
    if not (play.find(target, Hidden) or play.find(target, Invisible)):
        play.refuse("in-plain-sight", name=target)
    against = passive(play, target, "dex")
    check = check_of(play, name, "perception", ACTIVE, *senses, target=target, against=against)
    if fails_unrolled(play, name, check):
        return
    if play.resolve("search", roll_check(play, check).met, name, target):
        effects.end_all(play, target, Hidden)
        if play.find(target, Invisible):
            effects.ensure(play, target, Located, source=name)


CONTENTS: Contents = (Hidden, Invisible, Located, hide, search)
