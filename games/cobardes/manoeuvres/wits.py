"""Fintar, ardid and desmoralizar: contests of wit and nerve that get harder each time."""

from ....engine.rules import effects
from ....engine.rules.checks import Check
from ....engine.rules.conditions import modifier_of
from ....engine.rules.play import Play, actor_of
from ....engine.rules.scene import Scene
from ....engine.rules.verbs import HOSTILE, verb
from ....events import Action, Effect, Modifier
from ..conditions import Shaken
from ..economy import MOVE, STANDARD
from ..hooks import STRIKE, Rule
from ..rolls import best_of, oppose

QUICK = -5


class Tally(Rule):
    """What an actor remembers about one target."""

    listed = False
    stacks = True


class FeintsTried(Tally):
    id = "feints-tried"


class TricksTried(Tally):
    id = "tricks-tried"


class TimesDemoralised(Tally):
    id = "times-demoralised"


class Unimpressed(Tally):
    id = "unimpressed"


class Feinted(Rule):
    """Borne by the one deceived, and aimed at the one who feinted."""

    id = "feinted"
    listed = False
    stacks = True

    def denies_dodge(self, scene: Scene, effect: Effect, attacker: str | None) -> bool:
        return attacker == effect.target

    def was_rolled_against(self, play: Play, effect: Effect, check: Check) -> None:
        if STRIKE in check.tags and check.roller == effect.target:
            effects.end(play, effect, "used")


class Tricked(Rule):
    id = "tricked"
    stacks = True

    def attacked(self, play: Play, effect: Effect, check: Check, hit: bool) -> None:
        trickster = effect.source
        if check.target == trickster:
            victim = trickster if hit else effect.bearer
            play.remind("danger", trickster, victim, text=effect.text)


def _cost(scene: Scene, action: Action) -> str:
    return MOVE if "quick" in action.words else STANDARD


def _outwit(play: Play, action: Action, skill: str, resisted_by: tuple[str, ...], tally: type[Tally]) -> bool:
    actor, target = actor_of(action), action.target
    if actor == target:
        play.refuse("own-target", name=actor)
    haste = Modifier("quick", QUICK if "quick" in action.words else 0)
    attempt = best_of(play, actor, action.verb, (skill,), target).plus(haste)
    resistance = best_of(play, target, f"resist-{action.verb}", resisted_by, actor)
    if earlier := play.find(actor, tally, target):
        resistance = resistance.plus(modifier_of(earlier, earlier.value))
    return play.resolve(action.verb, oppose(play, attempt, resistance).won, actor, target)


@verb("feint", "NAME [quick]", _cost, HOSTILE)
def feint(play: Play, action: Action) -> None:
    actor = actor_of(action)
    if _outwit(play, action, "bluff", ("sense_motive", "bluff"), FeintsTried):
        effects.apply(play, action.target, Feinted, source=actor, target=actor)
    effects.count_up(play, actor, FeintsTried, action.target)


@verb("trick", "NAME {QUOTE|quick}", _cost, HOSTILE)
def trick(play: Play, action: Action) -> None:
    actor, target = actor_of(action), action.target
    if _outwit(play, action, "bluff", ("sense_motive", "bluff"), TricksTried):
        expiry = effects.until_end_of_next_turn_of(target)
        effects.apply(play, target, Tricked, source=actor, text=action.text, expiry=expiry)
    effects.count_up(play, actor, TricksTried, target)


@verb("demoralise", "NAME [quick]", _cost, HOSTILE)
def demoralise(play: Play, action: Action) -> None:
    actor, target = actor_of(action), action.target
    if play.find(actor, Unimpressed, target):
        play.refuse("unimpressed", name=actor, target=target)
    if _outwit(play, action, "intimidate", ("sense_motive", "will"), TimesDemoralised):
        effects.apply(play, target, Shaken, source=actor, expiry=effects.until_next_turn_of(actor))
        effects.count_up(play, actor, TimesDemoralised, target)
    else:
        effects.apply(play, actor, Unimpressed, target=target)
