"""A sentence's words, and what stretches of them mention."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from ....events.text import plain
from ...rules.fields import ABILITIES
from ..scope import Scope
from ..words import tokens

_WORD = re.compile(
    r"""[-+−=]?(?:[0-9]|[dD][0-9])(?:[\w+*/<>=%]|[-.,](?=[0-9])|'(?!s))*  # a figure, perhaps with its unit
      | ['’]s\b | (?<=s)['’]
      | (?i:dc|cd)(?=[0-9])
      | [^\W\d_]\w*(?:['’](?!s\b)\w+)?
      | [^\s¡¿-]""",
    re.VERBOSE,
)
_PARTICLES = ("article", "possessive", "preposition", "and", "small", "pronoun", "with")
PAUSES = frozenset(",;:.!?…—–()")


class Word(NamedTuple):
    key: str  # as it is compared; empty for a quotation
    start: int
    end: int


class Mention(NamedTuple):
    """One reading of some words. The same words may have several."""

    kind: str
    value: str
    places: tuple[int, ...]  # a phrase may leave a gap, as in `knocks the ogre down`
    names: tuple[str, ...] = ()  # for people

    @property
    def first(self) -> int:
        return self.places[0]

    @property
    def last(self) -> int:
        return self.places[-1]


class Sentence:
    def __init__(self, said: str, scope: Scope) -> None:
        self.scope, self.text = scope, scope.rules.text
        self.line, pieces = tokens.cut(said)
        self.words = [word for token in pieces for word in _words_of(token, self.line)]
        self.mentions: list[Mention] = []  # in their order, the longer first
        self.language = "en"

    def add(self, mentions: Iterable[Mention]) -> None:
        self.mentions = sorted([*self.mentions, *mentions], key=lambda each: (each.first, -len(each.places)))

    def key(self, at: int) -> str:
        return self.words[at].key if 0 <= at < len(self.words) else ""

    def said(self, first: int, last: int) -> str:
        return self.line[self.words[first].start : self.words[last].end]

    def of_kind(self, *kinds: str) -> Iterator[Mention]:
        return (mention for mention in self.mentions if mention.kind in kinds)

    def cues(self, *ids: str) -> Iterator[Mention]:
        return (mention for mention in self.of_kind("cue") if mention.value in ids)

    def is_cue(self, at: int, *ids: str) -> bool:
        return any(at in cue.places for cue in self.cues(*ids))

    def is_particle(self, mention: Mention) -> bool:
        """A keyword that is likelier the little word that it looks like: `con`, but not `CON`."""
        is_little = self.is_cue(mention.first, *_PARTICLES) and len(mention.places) == 1
        return is_little and not self.said(mention.first, mention.last).isupper()

    @cached_property
    def stats(self) -> frozenset[str]:
        """All that can be checked, with the skills that only some sheet has."""
        rules, sheets = self.scope.rules, self.scope.state.combatants.sheets
        own = (skill for name in self.scope.names.all if name in sheets for skill in sheets[name].skills)
        return frozenset((*ABILITIES, *rules.skills, *rules.stats, *own))

    def is_stat(self, mention: Mention) -> bool:
        return mention.kind == "word" and mention.value in self.stats and not self.is_particle(mention)

    def cue_after(self, at: int, *ids: str) -> Mention | None:
        return next((cue for cue in self.cues(*ids) if cue.first == at + 1), None)

    def cues_before(self, at: int) -> list[Mention]:
        """The longest that lead up to a place, past any `the`, `his` or `all`."""
        is_whole = any(cue.last == at - 1 and cue.places[1:] for cue in self.cues("rolled"))  # `with a`
        while not is_whole and self.is_cue(at - 1, "article", "possessive", "all", "one"):
            at -= 1
        found = [cue for cue in self.of_kind("cue") if cue.last == at - 1]
        return [cue for cue in found if cue.first == found[0].first]

    def cue_before(self, at: int, *ids: str) -> Mention | None:
        return next((cue for cue in self.cues_before(at) if cue.value in ids), None)


def _words_of(token: tokens.Token, line: str) -> Iterator[Word]:
    if token.quoted:
        yield Word("", token.start, token.end)
        return
    for found in _WORD.finditer(line, token.start, token.end):
        key = "'s" if found[0][0] in "'’" else found[0] if found[0] in PAUSES else plain(found[0])
        yield Word(key, found.start(), found.end())
