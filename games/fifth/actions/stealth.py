"""Hiding and searching."""

from msgspec.structs import replace

from ....engine.rules import (
    ITSELF,
    UNSEEN,
    AfterAttack,
    Condition,
    Contents,
    EffectStart,
    Play,
    actor_of,
    effects,
    on,
    verb,
)
from ....events import Action
from ..conditions import Invisible
from ..magic.moments import Cast
from ..rolls import attempt, check_of
from ..tags import ACTION

HIDE_DC = 15


class Hidden(Condition):
    """Its number is the difficulty of finding it."""

    id = "hidden"
    takes = "[COUNT]"
    traits = (UNSEEN,)

    @on(EffectStart, ITSELF)
    def vanish(self, play: Play, moment: EffectStart) -> None:
        effects.apply(play, self.bearer, Invisible, parent=self.effect.id, secret=self.effect.secret)

    @on(AfterAttack)
    def give_itself_away(self, play: Play, moment: AfterAttack) -> None:
        effects.end_all(play, self.bearer, Hidden)

    @on(Cast, when=lambda _, __, cast: cast.is_spell)
    def speak_up(self, play: Play, moment: Cast) -> None:
        play.afterwards(lambda: effects.end_all(play, self.bearer, Hidden))


@verb("hide", f"[{ACTION}]", ACTION)
def hide(play: Play, action: Action) -> None:
    """Whether there is anywhere to hide is for the game master to say."""
    name = actor_of(action)
    result = attempt(play, replace(check_of(play, name, "stealth"), against=HIDE_DC), "hide")
    effects.end_all(play, name, Hidden, "replaced")
    if result.met:
        effects.apply(play, name, Hidden, value=result.total)


@verb("search", "[STAT] [dc N]", ACTION)
def search(play: Play, action: Action) -> None:
    name, skill = actor_of(action), action.subject or "perception"
    result = attempt(play, replace(check_of(play, name, skill), against=action.number))
    for enemy in list(play.enemies_of(name)) if skill == "perception" else ():
        if (hidden := play.find(enemy, Hidden)) and result.total >= (hidden.value or HIDE_DC):
            play.resolve("search", True, name, enemy)
            effects.end_all(play, enemy, Hidden)


CONTENTS: Contents = (Hidden, hide, search)
