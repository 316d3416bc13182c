"""The power that a clause names, or that its verb suggests."""

import re

from ....events.text import common_name, plain
from .reading import Reading


def power(reading: Reading) -> str | None:
    return reading.take("power") or _suggested(reading)


def _suggested(reading: Reading) -> str | None:
    """One that the game ships, as in `cast rage`; or the actor's one with a word of `cast breath|aliento`."""
    scope, words = reading.scope, reading.templates[0].words
    if not words or words[0] in scope.pool.shipped_powers:
        return words[0] if words else None
    own = map(common_name, scope.state.powers.of.get(reading.actor or "", ()))
    fitting = [name for name in own if _words_of(name) & _words_of(words[0])]
    if fitting[1:]:  # `breathes fire` tells which
        said = {reading.sentence.key(at) for at in reading.mention.places} - _words_of(words[0])
        fitting = [name for name in fitting if _words_of(name) & said]
    return fitting[0] if len(fitting) == 1 else None


def _words_of(name: str) -> set[str]:
    return set(re.findall(r"\w+", plain(name)))
