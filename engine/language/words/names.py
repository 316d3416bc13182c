"""Finding whom or what a few words name."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from ....events.text import Term, id_of, plain
from ...errors import TEXT
from .tokens import without_quotes

DEFAULT_SIDE = "enemies"

_TOKEN = re.compile(r"[,:]|[^\s,:]+")
_SHORT = re.compile(r"([^\W\d]+)([0-9]+)")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    return plain(without_quotes(name))


def side_key(side: str) -> str:
    """The side of those who are given none is one side in both languages."""
    return id_of(TEXT, "word", side, [DEFAULT_SIDE]) or plain(side)


def side_name(side: str) -> Term | str:
    """As it is shown: sides are the table's own words, but for the default one."""
    return TEXT.term(side, "word") if side == DEFAULT_SIDE else side


class Names:
    def __init__(self, names: Sequence[str], aliases: Sequence[tuple[str, str]] = ()) -> None:
        """`aliases` pairs some of the names with another spelling that finds them."""
        self.all = names
        spellings = dict.fromkeys([*((name, name) for name in names), *aliases])
        self.spellings = [spelled for _, spelled in spellings]
        self._words = [(name, name_key(spelled).split()) for name, spelled in spellings]
        self._by_key: dict[str, list[str]] = {}
        for name, key in dict.fromkeys((name, name_key(spelled)) for name, spelled in spellings):
            self._by_key.setdefault(key, []).append(name)
        self.most_words = max((_most_tokens(spelled) for _, spelled in spellings), default=0)

    def exactly(self, text: str) -> list[str]:
        """Apart from case and accents, unless only those tell two names apart."""
        found = self._by_key.get(name_key(text), [])
        for alike in (str, str.casefold):
            if len(found) > 1 and (closer := [name for name in found if alike(name) == alike(text)]):
                return closer
        return found

    def beginning(self, text: str) -> list[str]:
        """Word by word, so `ban 2` and `b2` are both "Bandido 2". A number must be given whole."""
        typed = name_key(text).split()
        found = self._where(lambda words: _begins(words, typed)) if typed else []
        if not found and (short := _SHORT.fullmatch(name_key(text))):
            return self._where(lambda words: _is_short_for(words, short[1], short[2]))
        return found

    def containing(self, text: str) -> list[str]:
        """By whole words in their order, so `mcgraw` and `sheriff mcgraw` are "Sheriff Pat McGraw"."""
        typed = name_key(text).split()
        if not typed or typed[0].isdigit():
            return []
        return self._where(lambda words: _holds(words, typed))

    def _where(self, fits: Callable[[list[str]], bool]) -> list[str]:
        return list(dict.fromkeys(name for name, words in self._words if fits(words)))


def _holds(words: list[str], typed: list[str]) -> bool:
    left = iter(words)
    return all(part in left for part in typed)


def _most_tokens(name: str) -> int:
    """Its dashes may be typed as spaces. One more is for a quote that cuts a word in two."""
    return max(len(_TOKEN.findall(spelled)) for spelled in (name, name_key(name))) + 1


def _begins(words: list[str], typed: list[str]) -> bool:
    if len(typed) > len(words):
        return False
    return all(
        word == part if part.isdigit() else word.startswith(part)
        for word, part in zip(words, typed, strict=False)
    )


def _is_short_for(words: list[str], letters: str, number: str) -> bool:
    if len(words) < 2 or words[-1] != number:
        return False
    return "".join(words).startswith(letters) or letters == "".join(word[0] for word in words[:-1])


@lru_cache(maxsize=32)
def names_of(names: tuple[str, ...], aliases: tuple[tuple[str, str], ...] = ()) -> Names:
    return Names(names, aliases)
