"""Words that a sentence needs and a line does not, and the plurals that it puts on the others."""

from functools import cache

from ....events.text import Catalogue, Spelling, plain
from ...errors import TEXT

_PLURALS = (("s", ""), ("es", ""), ("ves", "f"), ("ves", "fe"), ("ies", "y"), ("ces", "z"), ("men", "man"))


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
    return [
        text[: -len(plural)] + singular
        for plural, singular in _PLURALS
        if text.lower().endswith(plural) and len(text) > len(plural) + 1
    ]


def plurals(word: str) -> list[str]:
    """What its plural might be. A short word has none, or `DES` would be one."""
    return [word.removesuffix(one) + many for many, one in _PLURALS if word.endswith(one) and len(word) > 3]
