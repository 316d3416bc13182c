"""From any spelling, in either language, to ids."""

from collections.abc import Collection
from functools import cache

from .catalogue import Catalogue
from .comparing import plain

LONGEST_PHRASE = 4
"""In words."""


@cache
def _index(text: Catalogue, section: str) -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for spelling in text.spellings(section):
        ids = index.setdefault(plain(spelling.text), [])
        ids += [spelling.id] if spelling.id not in ids else []
    return index


def id_of(text: Catalogue, section: str, spelled: str, among: Collection[str] | None = None) -> str | None:
    """The id that a spelling stands for in a section, out of those that make sense at this point."""
    key = plain(spelled)
    for found in _index(text, section).get(key, ()):
        if among is None or found in among:
            return found
    return next((name for name in among or () if plain(name) == key), None)


def spellings_of(text: Catalogue, section: str, ids: Collection[str]) -> list[str]:
    """All the ways to write these ids, for guessing at a slip."""
    return [*ids, *(spelling.text for spelling in text.spellings(section) if spelling.id in ids)]
