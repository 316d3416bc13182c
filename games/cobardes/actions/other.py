"""What the rules leave to the game master: miscellaneous actions, objects, and checks called for."""

from ....engine.rules import Contents, Play, Scene, actor_of, check_verb, verb
from ....events import Action
from ..economy import FREE, FULL, MOVE, STANDARD
from ..rolls import passes, roll_stat


def _declaration_says_all(play: Play, action: Action) -> None:
    """It is paid for and on record; what comes of it is the game master's to say."""


def _cost_as_said(scene: Scene, action: Action) -> str:
    return action.words[0]


other = verb("other", f"({FULL}|{STANDARD}|{MOVE}|{FREE}) TEXT", _cost_as_said)(_declaration_says_all)
use = verb("use", "TEXT", MOVE)(_declaration_says_all)


@check_verb("STAT [dc N]")
def check(play: Play, action: Action) -> None:
    assert action.subject is not None
    if action.number is None:
        roll_stat(play, actor_of(action), action.subject, None)
    else:
        passes(play, actor_of(action), action.subject, action.number, "check")


CONTENTS: Contents = (other, use, check)
