"""From any spelling, in either language, to ids."""

from collections.abc import Collection, Mapping
from functools import cache, lru_cache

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
    return ids_by_spelling(text, section, among).get(plain(spelled))


def ids_by_spelling(text: Catalogue, section: str, among: Collection[str] | None) -> Mapping[str, str]:
    """All that `id_of` finds, by plain spelling. An id that has none spells itself."""
    return _ids_by_spelling(text, section, None if among is None else tuple(among))


@lru_cache(maxsize=1024)
def _ids_by_spelling(text: Catalogue, section: str, among: tuple[str, ...] | None) -> dict[str, str]:
    allowed = set(among or ())
    spelled = {
        key: name
        for key, ids in _index(text, section).items()
        for name in reversed(ids)
        if among is None or name in allowed
    }
    return {plain(name): name for name in reversed(among or ())} | spelled


def spellings_of(text: Catalogue, section: str, ids: Collection[str]) -> list[str]:
    """All the ways to write these ids, for guessing at a slip."""
    return [*ids, *(spelling.text for spelling in text.spellings(section) if spelling.id in ids)]
