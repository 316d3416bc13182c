"""How the engine says no."""

from collections.abc import Sequence
from difflib import get_close_matches

from ..events import AsaltoError
from ..events.text import Catalogue, Message, plain

TEXT = Catalogue(__file__, "messages")
_SLIP = 0.75  # two letters of four swapped; anything less alike is another word


class Refused(AsaltoError):
    """A line that was not taken. Nothing has changed."""


class InputError(AsaltoError):
    """A scenario, roster or other file that cannot be used."""


def refusal(code: str, **facts: object) -> Refused:
    return Refused(TEXT(f"refused.{code}", **facts))


def reworded(code: str, wording: str, **facts: object) -> Refused:
    """Programs get the code, and people another message."""
    section, key = wording.split(".")
    return Refused(Message(TEXT.sections[section][key], code, facts))


def input_error(code: str, **facts: object) -> InputError:
    return InputError(TEXT(f"input.{code}", **facts))


def nearest(word: str, known: Sequence[str], cutoff: float = 0.6) -> str | None:
    """The known word that this one is most likely a slip for."""
    by_key = {plain(candidate): candidate for candidate in reversed(known)}
    close = get_close_matches(plain(word[:100]), by_key, n=1, cutoff=cutoff)
    return by_key[close[0]] if close else None


def did_you_mean(word: str, known: Sequence[str]) -> Message | str:
    """A sentence to follow a refusal, with its leading space, or nothing."""
    shuffled = (
        each for each in known if len(each) == len(word) and sorted(plain(each)) == sorted(plain(word))
    )
    guess = nearest(word, known, _SLIP) or next(shuffled, None)
    return TEXT("phrase.did-you-mean", guess=guess) if guess else ""


def cause_of(error: BaseException) -> str:
    """A fault in a game's code, in one line for its author."""
    return " ".join(f"{type(error).__name__}: {error}".split())[:400]
