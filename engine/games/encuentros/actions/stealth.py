"""Escondido and invisible: hiding, and being found."""

from collections.abc import Iterable

from .....events import Action, Effect, Moved
from .....events.vocabulary.base import Cell
from ....rules import effects
from ....rules.checks import ATTACK, Check, make
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import ADVANTAGE, DISADVANTAGE, NO_TURN, UNSEEN, Factor, Veto, edge_of, verb
from ..economy import ACTION
from ..hooks import ACTIVE, CONCEALING, IRREGULAR, TARGETED, Rule
from ..rolls import check_of, passive
from ..sheet import has_blindsense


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
        if TARGETED in check.tags and not (
            has_blindsense(scene, check.roller) or scene.find(effect.bearer, Located)
        ):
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
    name = actor_of(action)
    if not play.has(name, CONCEALING):
        play.refuse("nowhere-to-hide", name=name)
    watchers = [
        passive(play, enemy, "wis") for enemy in play.enemies_of(name) if not play.has(enemy, NO_TURN)
    ]
    keenest = max(watchers, key=lambda parts: parts[0].value, default=None)
    result = make(play, check_of(play, name, "stealth", ACTIVE, against=keenest))
    if play.resolve("hide", result.met or keenest is None, name):
        effects.ensure(play, name, Hidden)


@verb("search", "NAME", ACTION)
def search(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if not (play.find(target, Hidden) or play.find(target, Invisible)):
        play.refuse("in-plain-sight", name=target)
    check = check_of(play, name, "perception", ACTIVE, target=target, against=passive(play, target, "dex"))
    if play.resolve("search", make(play, check).met, name, target):
        effects.end_all(play, target, Hidden)
        if play.find(target, Invisible):
            effects.ensure(play, target, Located, source=name)
