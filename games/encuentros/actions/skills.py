"""Using an object or a skill, and the checks that the game master calls for."""

from ....engine.rules import SAVES, Check, Contents, Play, actor_of, check_verb, roll_check, verb
from ....events import Action
from ..conditions import Sensing
from ..economy import ACTION
from ..hands import require_no_component
from ..rolls import check_of, resistance
from ..tags import ACTIVE

_CHECK = "STAT {dc N|by (sight|hearing)|against KIND}"


@verb("use", "TEXT", ACTION)
def use(play: Play, action: Action) -> None:
    """It is paid for and on record; what comes of it is the game master's to say."""


@verb("skill", _CHECK, ACTION, rulings=("kind",))
def skill(play: Play, action: Action) -> None:
    _test(play, action, ACTIVE)


@check_verb(_CHECK, rulings=("kind",))
def called_check(play: Play, action: Action) -> None:
    """Against an effect it is a save, for the table's own modifiers."""
    require_no_component(play, action)
    tags = [SAVES] if action.kind else []
    _test(play, action, *tags)


def _test(play: Play, action: Action, *tags: str) -> None:
    name, senses = actor_of(action), action.words
    assert action.subject is not None
    check = check_of(play, name, action.subject, *tags, *senses, against=action.number)
    if fails_unrolled(play, name, check):
        return
    result = roll_check(play, check.plus(*resistance(play, name, action.kind)))
    if action.number is not None:
        play.resolve("check", result.met, name)


def fails_unrolled(play: Play, name: str, check: Check) -> bool:
    """Records the failure of a check that relies on a sense which its roller lacks."""
    fails = play.announce(Sensing(name, check)).is_impossible
    if fails:
        play.resolve("check", False, name, outcome="impossible")
    return fails


CONTENTS: Contents = (use, skill, called_check)
