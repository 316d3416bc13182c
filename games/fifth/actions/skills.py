"""Checks and saves that a line calls for, and the actions that are only a check or a deed."""

from msgspec.structs import replace

from ....engine.rules import (
    Contents,
    Play,
    actor_of,
    check_verb,
    common_name,
    did_you_mean,
    plain,
    powers,
    roll_check,
    roll_save,
    verb,
)
from ....events import Action, Save
from ..rolls import attempt, check_of, save_of
from ..tags import ACTION


def _check(play: Play, action: Action) -> None:
    attempt(play, replace(check_of(play, actor_of(action), action.subject or ""), against=action.number))


def _save(play: Play, action: Action) -> None:
    name, ability = actor_of(action), action.subject or ""
    if action.number is None:
        roll_check(play, save_of(play, name, ability))
    else:
        roll_save(play, name, Save(ability, action.number))


@verb("use", "TEXT", ACTION)
def use(play: Play, action: Action) -> None:
    """An object. It only takes the action, so what looks meant for a power is refused."""
    name, text = actor_of(action), action.text or ""
    own = [common_name(power.name) for power in powers.of(play, name)]
    begun = [power for power in own if plain(text).split()[:1] == plain(power).split()[:1]]
    words = text.split()
    guesses = (did_you_mean(" ".join(words[:count]), own) for count in (1, 2, 3))
    if guess := next(filter(None, guesses), None) or (begun and did_you_mean(begun[0], begun)):
        play.refuse("unknown-power", word=text, guess=guess)


CONTENTS: Contents = (
    check_verb("STAT [dc N]")(_check),
    check_verb("ABILITY [dc N]", "save")(_save),
    verb("study", "STAT [dc N]", ACTION)(_check),
    verb("influence", "STAT [dc N]", ACTION)(_check),
    use,
)
