"""Fintar, ardid and desmoralizar: contests of wit and nerve that get harder each time."""

from itertools import product, starmap

from ....engine.rules import (
    HOSTILE,
    TARGET,
    AfterAttack,
    AfterRoll,
    Condition,
    Contents,
    Play,
    Scene,
    actor_of,
    effects,
    on,
    verb,
)
from ....events import Action, Modifier
from ..conditions import Shaken
from ..dodge import Dodging
from ..economy import MOVE, STANDARD
from ..rolls import best_of, oppose
from ..tags import STRIKE

QUICK = -5


class Tally(Condition):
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


class Feinted(Condition):
    """Borne by the one deceived, and aimed at the one who feinted."""

    id = "feinted"
    listed = False
    stacks = True

    @on(Dodging)
    def fall_for_it(self, scene: Scene, moment: Dodging) -> None:
        if moment.attacker == self.effect.target:
            moment.lost_to.append(self)

    @on(AfterRoll, TARGET)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if STRIKE in moment.check.tags and moment.check.roller == self.effect.target:
            effects.end(play, self.effect, "used")


class Tricked(Condition):
    id = "tricked"
    stacks = True

    @on(AfterAttack)
    def spring_the_trap(self, play: Play, moment: AfterAttack) -> None:
        trickster = self.effect.source
        if moment.target == trickster:
            victim = trickster if moment.hit else self.bearer
            play.remind("danger", trickster, victim, text=self.effect.text)


def _cost(scene: Scene, action: Action) -> str:
    return MOVE if "quick" in action.words else STANDARD


def _outwit(play: Play, action: Action, skill: str, resisted_by: tuple[str, ...], tally: type[Tally]) -> bool:
    actor, target = actor_of(action), action.target
    if actor == target:
        play.refuse("own-target", name=actor)
    # A wall that fills a cell has never stopped these, and fights have been played so.
    if (grid := play.grid) and all(starmap(grid.is_parted, product(play.cells(actor), play.cells(target)))):
        play.refuse("wall-between", name=actor, target=target)
    haste = Modifier("quick", QUICK if "quick" in action.words else 0)
    attempt = best_of(play, actor, action.verb, (skill,), target).plus(haste)
    resistance = best_of(play, target, f"resist-{action.verb}", resisted_by, actor)
    if earlier := play.find(actor, tally, target):
        resistance = resistance.plus(tally(earlier).modifier(earlier.value))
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


CONTENTS: Contents = (
    FeintsTried,
    TricksTried,
    TimesDemoralised,
    Unimpressed,
    Feinted,
    Tricked,
    feint,
    trick,
    demoralise,
)
