"""Using an object or a skill, and the checks that the game master calls for."""

from .....events import Action
from ....rules.checks import SAVES, make
from ....rules.play import Play, actor_of
from ....rules.units import verb
from ..economy import ACTION
from ..hooks import ACTIVE, Rule
from ..rolls import check_of, resistance

_CHECK = "STAT {dc N|by (sight|hearing)|against KIND}"


@verb("use", "TEXT", ACTION)
def use(play: Play, action: Action) -> None:
    """It is paid for and on record; what comes of it is the game master's to say."""


@verb("skill", _CHECK, ACTION)
def skill(play: Play, action: Action) -> None:
    _test(play, action, ACTIVE)


@verb("check", _CHECK, needs_actor=True)
def called_check(play: Play, action: Action) -> None:
    _test(play, action, *([SAVES] if action.kind else []))


def _test(play: Play, action: Action, *tags: str) -> None:
    name = actor_of(action)
    check = check_of(play, name, action.subject or "", *tags, *action.words, against=action.number)
    if any(rule.fails_unrolled(play, effect, check) for rule, effect in play.effects_of_kind(name, Rule)):
        play.resolve("check", False, name, outcome="impossible")
        return
    result = make(play, check.plus(*resistance(play, name, action.kind)))
    if action.number is not None:
        play.resolve("check", result.met, name)
