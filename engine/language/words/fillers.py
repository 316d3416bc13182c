"""Words that a sentence needs and a line does not, and the plurals that it puts on the others."""

from functools import cache

from ....events.text import Catalogue, Spelling, plain
from ...errors import TEXT


@cache
def spoken(text: Catalogue, section: str) -> tuple[Spelling, ...]:
    """A game's everyday words come first, and add to the common ones instead of replacing them."""
    return tuple(dict.fromkeys([*text.spellings(section), *TEXT.spellings(section)]))


@cache
def words_of(text: Catalogue, section: str, *ids: str) -> frozenset[str]:
    return frozenset(plain(each.text) for each in spoken(text, section) if each.id in ids)


@cache
def fillers_of(text: Catalogue, verb: str = "") -> frozenset[str]:
    """Those of any line, and those that only repeat what this verb says."""
    common = words_of(text, "filler", "article", "possessive", "preposition", "and")
    return common | words_of(text, "padding", verb) | {","}


def singulars(text: str) -> list[str]:
    """What it might be the plural of, in either language."""
    endings = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("ces", "z"), ("men", "man"))
    return [
        text[: -len(plural)] + singular
        for plural, singular in endings
        if text.lower().endswith(plural) and len(text) > len(plural) + 1
    ]
