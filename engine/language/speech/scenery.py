"""The closing words that only paint the scene: `behind the trough`, `por el cuello`."""

from collections.abc import Iterator

from ....events.text import id_of, plain
from ..reader import Reader
from ..scope import Scope
from ..words.fillers import words_of

_MEANINGFUL = ("word", "condition", "weapon", "kind", "numeral", "spoken-word", "spoken-condition")


def without_scenery(said: str, scope: Scope) -> Iterator[tuple[str, str]]:
    """What is left and what is left out, the least first. No word of the game's is ever left out."""
    reader = Reader(said, scope, is_spoken=True)
    for at in reversed(range(1, reader.stop)):
        reader.at = at
        if _may_matter(reader):
            return
        if reader.phrase("filler", "scenery") and not reader.is_done:
            start = reader.tokens[at].start
            yield said[:start].rstrip(", "), said[start:]


def _may_matter(reader: Reader) -> bool:
    text, word = reader.text, plain(reader.bare())
    if word in words_of(text, "filler", "denial", "and") or not word.isalpha():
        return True
    if word in words_of(text, "filler", "scenery", "article", "possessive"):
        return False
    is_term = any(id_of(text, section, word) for section in _MEANINGFUL)
    return is_term or bool(reader.scope.names.containing(word))
