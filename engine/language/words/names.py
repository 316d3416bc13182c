"""Finding whom or what a few words name."""

import re
from collections.abc import Sequence
from functools import lru_cache

from ....events.text import id_of, plain
from ...errors import TEXT
from .tokens import QUOTES

DEFAULT_SIDE = "enemies"

_NO_QUOTES = dict.fromkeys(map(ord, QUOTES))
_TOKEN = re.compile(r"[,:]|[^\s,:]+")
_SHORT = re.compile(r"([^\W\d]+)([0-9]+)")


@lru_cache(maxsize=8192)
def name_key(name: str) -> str:
    return plain(name.translate(_NO_QUOTES))


def side_key(side: str) -> str:
    """The side of those who are given none is one side in both languages."""
    return id_of(TEXT, "word", side, [DEFAULT_SIDE]) or plain(side)


class Names:
    def __init__(self, names: Sequence[str]) -> None:
        self.all = names
        self._by_key: dict[str, list[str]] = {}
        for name in names:
            self._by_key.setdefault(name_key(name), []).append(name)
        self.most_words = max(map(_most_tokens, names), default=0)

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
        found = [name for name in self.all if typed and _begins(name_key(name).split(), typed)]
        if not found and (short := _SHORT.fullmatch(name_key(text))):
            return [name for name in self.all if _is_short_for(name_key(name).split(), short[1], short[2])]
        return found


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
def names_of(names: tuple[str, ...]) -> Names:
    return Names(names)
