"""What the words at the head of a sentence may mean: a verb in any form, an everyday word or an idiom."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ...events.text import Catalogue, plain
from .reader import Reader
from .words.conjugation import forms_of
from .words.fillers import spoken, words_of

_MOST_WORDS = 6


class Meaning(NamedTuple):
    section: str
    id: str  # a verb; for an idiom, the line that it stands for; for a pointer, its advice


def meanings(reader: Reader, *sections: str) -> Iterator[tuple[Meaning, int]]:
    """Those of the words that come next, each with how many tokens it takes, the longest first."""
    if not reader.bare():
        return
    for count, text in reader.spans(_MOST_WORDS):
        if plain(reader.bare(count - 1)) in _determiners(reader.text) and count > 1:
            continue
        for section in sections:
            for name in _index(reader.text, section).get(_key(reader.text, text), ()):
                yield Meaning(section, name), count


def _determiners(text: Catalogue) -> frozenset[str]:
    return words_of(text, "filler", "article", "possessive")


def _key(text: Catalogue, phrase: str) -> str:
    """`ends his turn` is `ends turn`."""
    first, *others = plain(phrase).split() or [""]
    return " ".join([first, *(word for word in others if word not in _determiners(text))])


@cache
def _index(text: Catalogue, section: str) -> dict[str, dict[str, None]]:
    """A word as it is listed comes before another's conjugation."""
    listed = text.spellings(section) if section == "verb" else spoken(text, section)
    keys = [(each, _key(text, each.text)) for each in listed if len(each.text) > 1]
    index: dict[str, dict[str, None]] = {}
    for each, key in keys:
        index.setdefault(key, {})[each.id] = None
    for each, key in keys:
        for form in forms_of(key, each.language):
            index.setdefault(form, {})[each.id] = None
    return index
