"""A stretch of a sentence that may be one line, and which of its words a reading has used."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from copy import copy
from functools import cached_property

from .sentence import PAUSES, Mention, Sentence
from .spotting import VERBS

_TELLING_CUES = ("aside", "denial", "condition", "except", "also", "full", "miss", "critical", "fumble")
_SHOWN_CUES = (*_TELLING_CUES, "part", "known", "held", "stranger", "status", "round", "turn", "purpose")


def joints_of(sentence: Sentence) -> list[int]:
    """The commas and `and`s that are no part of a name or a phrase."""
    inside = {at for each in sentence.mentions if len(each.places) > 1 for at in each.places}
    return [
        at
        for at, word in enumerate(sentence.words)
        if at not in inside and (word.key in PAUSES or sentence.is_cue(at, "and", "then"))
    ]


class Clause:
    def __init__(self, sentence: Sentence, places: range, joints: list[int]) -> None:
        self.sentence, self.places = sentence, places
        self._joints = [at for at in joints if at in places]
        self.mentions = [each for each in sentence.mentions if each.first in places and each.last in places]
        self.taken: frozenset[int] = frozenset()
        self.verb: tuple[int, ...] = ()  # its places, in which `over` or `down` is no preposition

    def read_with(self, verb: Mention) -> Clause:
        """A copy, of which nothing is used yet."""
        other = copy(self)
        other.taken, other.verb = frozenset(), verb.places
        return other

    def take(self, *mentions: Mention) -> None:
        self.take_places(at for mention in mentions for at in mention.places)

    def take_places(self, places: Iterable[int]) -> None:
        self.taken = self.taken.union(places)

    def left(self, *kinds: str) -> Iterator[Mention]:
        """Those that are not used yet."""
        return (each for each in self.mentions if each.kind in kinds and self.taken.isdisjoint(each.places))

    def free(self, *kinds: str) -> Iterator[Mention]:
        """The same, but for those that the sentence sets aside or denies."""
        return (each for each in self.left(*kinds) if not self.is_set_aside(each.first))

    def longest_left(self, *kinds: str) -> Iterator[Mention]:
        """A word inside a longer phrase does not count again. With no kinds, of any."""
        left = [each for each in self.mentions if self.taken.isdisjoint(each.places)]
        for each in left:
            if (each.kind in kinds or not kinds) and not any({*each.places} < {*m.places} for m in left):
                yield each

    def cue(self, *ids: str) -> Mention | None:
        return next((each for each in self.left("cue") if each.value in ids), None)

    def part(self, at: int) -> range:
        """The words between the joints around a place."""
        start = max((joint + 1 for joint in self._joints if joint < at), default=self.places.start)
        return range(start, min((joint for joint in self._joints if joint > at), default=self.places.stop))

    def leads_to(self, at: int, *ids: str) -> bool:
        """Whether such a cue comes earlier in the same part."""
        return any(
            each.value in ids and each.last in range(self.part(at).start, at) for each in self.left("cue")
        )

    def is_set_aside(self, at: int) -> bool:
        start = self.part(at).start
        is_relative = self.sentence.is_cue(start, "relative") and any(
            each.last == start - 2 for each in self.sentence.of_kind("person")
        )
        return is_relative or self.is_ruled_out(at)

    def is_ruled_out(self, at: int) -> bool:
        """`instead of at a gallop`, `no cover`."""
        return self.leads_to(at, "aside") or self._is_denied(at)

    def _is_denied(self, at: int) -> bool:
        inside = {place for each in self.left(*VERBS) if at in each.places for place in each.places}
        denials = (each for each in self.left("cue") if each.value == "denial" and each.first not in inside)
        return any(each.last in range(self.part(at).start, at) for each in denials)

    def is_purpose(self, at: int) -> bool:
        """`para llevarlo al barranco`, `to keep his aim`, `a ver si lo ve`."""
        sentence = self.sentence
        return self.leads_to(at, "purpose") or any(
            each.value == "in-order-to"
            and each.last in range(self.part(at).start, at)
            and not sentence.is_cue(each.last + 1, "article", "possessive")
            and not any(person.first == each.last + 1 for person in sentence.of_kind("person"))
            and not sentence.is_cue(each.first - 1, "intent")
            for each in self.left("cue")
        )

    def is_noun(self, mention: Mention) -> bool:
        """After an article, unless that is the `la` of `y la ataca`."""
        sentence, before = self.sentence, mention.first - 1
        if sentence.key(before) in ("al", "del"):
            return True
        is_pronoun = (
            sentence.is_cue(before, "pronoun") and before > 0 and not sentence.cues_before(before + 1)
        )
        is_clitic = is_pronoun or (sentence.is_cue(before, "pronoun") and before - 1 in self._joints)
        return sentence.is_cue(before, "article", "possessive") and not (
            is_clitic and sentence.language == "es"
        )

    def is_a_cause(self, mention: Mention) -> bool:
        """`from the fireball`, `by Mira's fireball`."""
        sentence, at = self.sentence, mention.first
        owners = (each for each in sentence.of_kind("person") if each.last == at - 2)
        at = next((each.first for each in owners if sentence.key(at - 1) == "'s"), at)
        return sentence.cue_before(at, "source", "agent") is not None

    def is_scenery(self, at: int) -> bool:
        """After a preposition, with only articles and unknown words between."""
        while at - 1 in self.places and (at - 1 in self._unknown or self.sentence.is_cue(at - 1, "all")):
            at -= 1
        return self.sentence.cue_before(at, "preposition", "place", "source", "with", "towards") is not None

    def is_harmless(self, at: int) -> bool:
        """Of an unknown word: it says where or what for, and so is neither verb nor object."""
        is_purpose = self.sentence.is_cue(at, "purpose") or self.is_purpose(at)
        return is_purpose or self.is_scenery(at) or self.is_set_aside(at)

    def is_small(self, at: int) -> bool:
        """It says nothing by itself, so it is not missed."""
        if self.sentence.key(at) in PAUSES:
            return True
        return any(at in cue.places and cue.value not in _SHOWN_CUES for cue in self.sentence.of_kind("cue"))

    def unknown(self) -> list[int]:
        return [at for at in self._unknown if at not in self.taken]

    @cached_property
    def _unknown(self) -> list[int]:
        known = {at for each in self.mentions if each.kind not in ("word", "title") for at in each.places}
        return [at for at in self.places if at not in known and not self.is_small(at)]

    def unused(self) -> list[int]:
        return [at for at in self.places if at not in self.taken and not self.is_small(at)]

    def left_out(self) -> Iterator[str]:
        """The runs of words that were not used, as they were typed."""
        run: list[int] = []
        for at in (*self.places, None):
            if at is not None and at not in self.taken and at not in self._joints:
                run.append(at)
                continue
            if telling := [each for each in run if not self.is_small(each)]:
                yield self.sentence.said(run[0], telling[-1])
            run = []
