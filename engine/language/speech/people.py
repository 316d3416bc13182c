"""Whom a sentence's words name: `the sheriff`, `gob 1`, `los tres bandidos`, `bandits 1 and 2`."""

from collections.abc import Iterator

from ..words.fillers import singulars
from ..words.names import names_of
from .sentence import PAUSES, Mention, Sentence

_SHORTEST_BEGINNING = 3


def people_in(sentence: Sentence) -> Iterator[Mention]:
    """A `person` is all its names; a `someone` is just one of them, and does not say which."""
    finder, at, has_found = _Finder(sentence), 0, False
    while at < len(sentence.words):
        found = finder.at(at) if sentence.key(at) not in PAUSES else None
        if found and not (has_found and sentence.is_cue(at, "all") and len(found.places) == 1):  # `…, todos`
            has_found = True
            yield found._replace(kind="person") if sentence.is_cue(at - 1, "all") else found  # `each goblin`
        at = found.last + 1 if found else at + 1


class _Finder:
    def __init__(self, sentence: Sentence) -> None:
        self._sentence, self._names = sentence, sentence.scope.names
        combatants = sentence.scope.state.combatants
        self._members: dict[str, list[str]] = {}
        for name in self._names.all:
            for band in dict.fromkeys((combatants.group_of[name], combatants.side_of[name])):
                self._members.setdefault(band, []).append(name)

    def at(self, at: int) -> Mention | None:
        sentence = self._sentence
        several = self._several(at)
        if (
            found := several
            if several and several.names[1:] and not several.value
            else self._whole_name(at) or several
        ):
            return found
        if number := self._value(at, "ordinal"):  # `the second goblin`
            return self._numbered(at, at + 1, sentence.key(at + 1), [number])
        if (
            (count := self._number(at))
            and (group := self._several(at + 1))
            and int(count) == len(group.names)
        ):
            return group._replace(places=(at, *group.places))
        return self._part_of_a_name(at) or self._by_title(at) or self._crowd(at)

    def _spans(self, at: int) -> Iterator[tuple[int, str]]:
        ends = range(at, min(at + self._names.most_words, len(self._sentence.words)))
        return ((last, self._sentence.said(at, last)) for last in reversed(ends))

    def _whole_name(self, at: int) -> Mention | None:
        for last, text in self._spans(at):
            if self._sentence.key(last) not in PAUSES and (found := self._names.exactly(text)):
                return _one_of(found, at, last)
        return None

    def _several(self, at: int) -> Mention | None:
        """A group or side in the plural, or some of it by their numbers."""
        for last, text in self._spans(at):
            for stem in (text, *singulars(text)):
                if (numbers := self._numbers_after(last)) and self._may_begin_a_name(at):
                    if found := self._numbered(at, numbers[-1][0], stem, [number for _, number in numbers]):
                        return found
                    if stem == text and (found := self._numbered(at, numbers[0][0], stem, [numbers[0][1]])):
                        return found
                bands = names_of(tuple(self._members)).exactly(stem)
                if bands and (stem != text or bands[0] in self._sentence.scope.sides.all):
                    return Mention("person", bands[0], _places(at, last), tuple(self._members[bands[0]]))
        return None

    def _numbers_after(self, at: int) -> list[tuple[int, str]]:
        """`1, 2 y el 3`. One that a unit or `damage` follows is no longer of the list, nor a last `, 5`."""
        sentence, sure = self._sentence, 0
        found: list[tuple[int, str]] = []
        place = at + 1 + sentence.is_cue(at + 1, "number")
        while number := self._number(place):
            if found and sentence.cue_after(place, "points", "harm", "to-hit", "total", "unit"):
                break
            found.append((place, number))
            if len(found) == 1 or sentence.key(place - 1) != ",":
                sure = len(found)
            following = place + 1
            while sentence.key(following) == "," or sentence.is_cue(following, "and"):
                following += 1
            if following == place + 1:
                break
            place = following + (sentence.key(following) in ("el", "al"))
        return found if len(found) > 2 else found[:sure]

    def _numbered(self, first: int, last: int, stem: str, numbers: list[str]) -> Mention | None:
        found = [self._names.beginning(f"{stem} {number}") for number in numbers]
        if not all(len(each) == 1 for each in found):
            return None
        return Mention("person", "", _places(first, last), tuple(each[0] for each in found))

    def _part_of_a_name(self, at: int) -> Mention | None:
        if not self._may_begin_a_name(at):
            return None
        for last, text in self._spans(at):
            is_long = len(text) >= _SHORTEST_BEGINNING or text[-1].isdigit()
            found = self._names.containing(text) or (self._names.beginning(text) if is_long else [])
            if found and self._sentence.key(last) not in PAUSES and not self._is_small(last):
                return _one_of(found, at, last)
        return None

    def _by_title(self, at: int) -> Mention | None:
        """`el cura` for Padre Anselmo."""
        sentence = self._sentence
        if not ((title := self._value(at, "title")) and self._may_begin_a_name(at)):
            return None
        words = [each.text for each in sentence.text.spellings("title") if each.id == title]
        found = list(dict.fromkeys(name for word in words for name in self._names.containing(word)))
        return _one_of(found, at, at) if found else None

    def _crowd(self, at: int) -> Mention | None:
        sentence = self._sentence
        scope, cues = sentence.scope, sentence.cues("everyone", "party", "foes")
        cue = next((cue for cue in cues if cue.first == at), None)
        if not cue or self._several(cue.last + 1 + sentence.is_cue(cue.last + 1, "article")):
            return None
        side_of, setting = scope.state.combatants.side_of, scope.state.setting
        if cue.value != "everyone" and not setting.options.get("players"):
            return None
        names = (
            name
            for name in self._names.all
            if cue.value == "everyone" or setting.lists("players", side_of[name]) == (cue.value == "party")
        )
        return Mention("person", "", cue.places, tuple(names))

    def _may_begin_a_name(self, at: int) -> bool:
        """A word of the language does only as a noun, or with a capital in mid-sentence."""
        sentence = self._sentence
        if self._is_small(at) or not sentence.key(at)[:1].isalpha():
            return False
        is_marked = sentence.is_cue(at - 1, "article") or sentence.key(at - 1) in ("al", "del")
        is_known = any(at in each.places and each.kind != "title" for each in sentence.mentions)
        return not is_known or is_marked or (at > 0 and sentence.said(at, at)[0].isupper())

    def _is_small(self, at: int) -> bool:
        return self._sentence.is_cue(at, "article", "possessive", "preposition", "and", "small", "pronoun")

    def _number(self, at: int) -> str | None:
        key = self._sentence.key(at)
        return key if key.isascii() and key.isdigit() and len(key) < 5 else self._value(at, "numeral")

    def _value(self, at: int, kind: str) -> str | None:
        return next((each.value for each in self._sentence.of_kind(kind) if each.first == at), None)


def _places(first: int, last: int) -> tuple[int, ...]:
    return tuple(range(first, last + 1))


def _one_of(names: list[str], first: int, last: int) -> Mention:
    return Mention("person" if len(names) == 1 else "someone", "", _places(first, last), tuple(names))
