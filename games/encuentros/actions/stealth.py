"""Escondido and invisible: hiding, and being found."""

from collections.abc import Iterable

from ....engine.rules import effects
from ....engine.rules.checks import ATTACK, Check, roll_check
from ....engine.rules.conditions import ADVANTAGE, DISADVANTAGE, UNSEEN, Factor, Veto, edge_of
from ....engine.rules.play import Play, actor_of
from ....engine.rules.scene import Scene
from ....engine.rules.verbs import verb
from ....events import Action, Effect, Moved
from ....events.vocabulary.base import Cell
from ..economy import ACTION
from ..hooks import ACTIVE, CONCEALING, IRREGULAR, TARGETED, Rule, is_able
from ..rolls import check_of, passive
from ..sheet import has_blindsense
from .skills import fails_unrolled


class Hidden(Rule):
    id = "hidden"
    traits = (IRREGULAR, UNSEEN)
    edge = {ATTACK: ADVANTAGE}

    def shields(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        if TARGETED in check.tags and check.roller and scene.are_enemies(check.roller, effect.bearer):
            return scene.reason("hidden", name=effect.bearer)
        return None

    def attacked(self, play: Play, effect: Effect) -> None:
        effects.end_all(play, effect.bearer, Hidden, "used")


class Invisible(Rule):
    id = "invisible"
    traits = (CONCEALING,)

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if ATTACK in check.tags and not has_blindsense(scene, check.target):
            yield edge_of(effect, ADVANTAGE)

    def roll_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if ATTACK in check.tags and not has_blindsense(scene, check.roller):
            yield edge_of(effect, DISADVANTAGE)

    def shields(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        is_perceived = has_blindsense(scene, check.roller) or scene.find(effect.bearer, Located)
        if TARGETED in check.tags and not is_perceived:
            return scene.reason("invisible", name=effect.bearer)
        return None

    def ended(self, play: Play, effect: Effect) -> None:
        if not play.find(effect.bearer, Invisible):
            effects.end_all(play, effect.bearer, Located)


class Located(Rule):
    id = "located"

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        effects.end_all(play, effect.bearer, Located)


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


@verb("search", "NAME [by (sight|hearing)]", ACTION)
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
