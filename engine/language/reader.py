"""A place in a line, what has been made of it so far, and what could have come next."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from ...events.text import LONGEST_PHRASE, Phrase, id_of, plain
from ...events.text.spellings import ids_by_spelling
from ...events.vocabulary.lines import Given
from .. import limits
from ..errors import Refused
from ..rules.records import to_value
from ..rules.slots import Slot
from .scope import Scope
from .words import tokens
from .words.fillers import fillers_of, singulars, words_of
from .words.names import Names

Found = TypeVar("Found")
_MOST_FILLERS = 6  # in a row


class Want(NamedTuple):
    """Something that would have fitted. Refusals and completion are both made from these."""

    slot: str | None  # None for keywords
    options: Collection[str] = ()
    section: str | None = None  # where the options' spellings are, if they are ids


class Reader:
    """Reads exactly, or else as people speak: past fillers, with plurals, and by any word of a name."""

    def __init__(self, line: str, scope: Scope, is_spoken: bool = False) -> None:
        self.line, self.tokens = tokens.cut(line)
        self.scope = scope
        self.text = scope.rules.text
        self.at = 0
        self.stop = len(self.tokens)
        self.fields: dict[str, Any] = {}
        self.dice: list[Given] = []
        self.keywords: frozenset[str] = frozenset()  # those that beat a name's beginning just now
        self.slots: Mapping[str, Slot[Any]] = {}  # those of the grammar that is being read
        # Whether only closing clauses are left.
        self.closes: Callable[[Reader], bool] = lambda reader: reader.is_done
        self.furthest = 0
        self.wants: list[Want] = []
        self.remarks: list[Phrase] = []
        self.is_spoken = is_spoken
        self.has_speaker = False  # the line has said whose it is
        self.fillers = fillers_of(self.text)
        self._spans: dict[tuple[int, int], list[tuple[int, str]]] = {}

    @property
    def is_done(self) -> bool:
        return self.at >= self.stop

    def peek(self, ahead: int = 0) -> tokens.Token | None:
        return self.tokens[self.at + ahead] if self.at + ahead < self.stop else None

    def bare(self, ahead: int = 0) -> str:
        """The next word, or nothing if there is none or it is quoted."""
        at = self.at + ahead
        return token.text if at < self.stop and not (token := self.tokens[at]).quoted else ""

    def span(self, count: int) -> str:
        """The next tokens as they were typed."""
        return self.line[self.tokens[self.at].start : self.tokens[self.at + count - 1].end]

    def since(self, start: int) -> str:
        """What has been taken from that token on, as it was typed."""
        return self.line[self.tokens[start].start : self.tokens[self.at - 1].end]

    def at_filler(self, ahead: int = 0) -> bool:
        return plain(self.bare(ahead)) in self.fillers

    def skip_fillers(self) -> None:
        while self.is_spoken and self.at_filler():
            self.at += 1

    def past_fillers(self, read: Callable[[], Found]) -> Found:
        """What `read` finds here or, in speech, after the fewest fillers. They are only taken with it."""
        start = self.at
        found = read()
        if not self.is_spoken:
            return found
        for skipped in range(1, _MOST_FILLERS + 1):
            if (found is not None and found is not False) or self.at != start + skipped - 1:
                return found
            if not self.at_filler():
                break
            self.at += 1
            found = read()
        if found is None or found is False:
            self.at = start
        return found

    def phrase(self, section: str, name: str) -> bool:
        """Takes one of the everyday phrases listed under that name."""
        known = words_of(self.text, section, name)
        count = next((count for count, text in self.spans(LONGEST_PHRASE) if plain(text) in known), 0)
        self.at += count
        return count > 0

    def spans(self, most: int) -> Sequence[tuple[int, str]]:
        """The runs of tokens that start here, longest first."""
        key = self.at, min(most, self.stop - self.at)
        if (spans := self._spans.get(key)) is None:
            spans = self._spans[key] = [(count, self.span(count)) for count in range(key[1], 0, -1)]
        return spans

    def rest(self) -> str:
        """Takes all that is left."""
        text = "" if self.is_done else self.span(self.stop - self.at)
        self.at = self.stop
        return text

    def want(self, slot: str | None, options: Collection[str] = (), section: str | None = None) -> bool:
        """Notes what was looked for here. Returns False, for the slot to return in turn."""
        if self.at > self.furthest:
            self.furthest, self.wants = self.at, []
        if self.at == self.furthest:
            self.wants.append(Want(slot, options, section))
        return False

    def mark(self, mark: str) -> bool:
        """Takes a comma or a colon."""
        if self.bare() != mark:
            return False
        self.at += 1
        return True

    def sees(self, section: str, among: Collection[str] | None) -> tuple[str, int] | None:
        """The id whose spelling comes next, and how many tokens that is."""
        if not self.bare():
            return None
        ids = ids_by_spelling(self.text, section, among)
        for count, spelled in self.spans(LONGEST_PHRASE):
            if found := ids.get(plain(spelled)):
                return found, count
        return self._hears(section, among) if self.is_spoken else None

    def _hears(self, section: str, among: Collection[str] | None) -> tuple[str, int] | None:
        """A plural, or an everyday word for a keyword or a condition."""
        for count, spelled in self.spans(LONGEST_PHRASE):
            if found := id_of(self.text, f"spoken-{section}", spelled, among):
                return found, count
            for singular in singulars(spelled) if section != "verb" else ():
                if len(singular) > 3 and (found := id_of(self.text, section, singular, among)):
                    return found, count
        return None

    def term(self, section: str, among: Collection[str], slot: str | None = None) -> str | None:
        if not self.is_spoken:
            return self._term(section, among, slot)
        return self.past_fillers(lambda: self._term(section, among, slot))

    def _term(self, section: str, among: Collection[str], slot: str | None) -> str | None:
        if seen := self.sees(section, among):
            found, count = seen
            self.at += count
            return found
        self.want(slot, among, section)
        return None

    def keyword(self, *ids: str) -> str | None:
        return self.term("word", ids)

    def at_keyword(self, ahead: int = 0) -> bool:
        sections = ("word", "spoken-word") if self.is_spoken else ("word",)
        return any(id_of(self.text, section, self.bare(ahead), self.keywords) for section in sections)

    def integer(self, slot: str, least: int | None = None) -> int | None:
        return self.past_fillers(lambda: self._integer(slot, least))

    def _integer(self, slot: str, least: int | None) -> int | None:
        number = tokens.integer(self.bare())
        if number is None or (least is not None and number < least):
            self.want(slot)
            return None
        self.at += 1
        return number

    def word(self, slot: str) -> str | None:
        token = self.peek()
        is_no_word = self.bare() in (",", ":") or (self.is_spoken and self.at_filler())
        if not token or self.at_keyword() or is_no_word or not token.text.strip():
            self.want(slot)
            return None
        if len(token.text) > limits.NAME_LENGTH:
            raise self.refusal("name-too-long", limit=limits.NAME_LENGTH)
        self.at += 1
        return " ".join(token.text.split())

    def read(self, slot: str) -> bool:
        read = self.slots[slot].read
        return self.past_fillers(lambda: read(self)) if self.is_spoken else read(self)

    def name(self, names: Names, slot: str) -> str | None:
        """The longest exact name, or else the one name that begins so."""
        return self.past_fillers(lambda: self._name(names, slot))

    def _name(self, names: Names, slot: str) -> str | None:
        token = self.peek()
        count, found = self.exact_name(names)
        if not (token and token.quoted):
            begun = self._begun(names, count)
            if begun and begun[0] == 1 and self.at_filler():
                if self.is_spoken:
                    begun = None
                elif self._is_before_a_name(names):
                    self.remark("article", word=self.bare(), names=begun[1][:12])
                    self.at += 1
                    return self._name(names, slot)
            count, found = begun or (count, found)
            if self.is_spoken:
                count, found = self._by_its_words(names, count) or (count, found)
        elif count <= 1:  # the quotes hold the whole name, and not a nickname that starts a longer one
            count, found = 1, names.exactly(token.text) or names.beginning(token.text) or found
        if len(found) > 1:
            raise self.refusal("ambiguous-name", word=self.span(count), candidates=found[:12])
        if not found:
            self.want(slot, names.all)
            return None
        self.at += count
        return found[0]

    def _is_before_a_name(self, names: Names) -> bool:
        self.at += 1
        is_name = bool(self.exact_name(names)[1] or (self.bare() and self._begun(names, 0)))
        self.at -= 1
        return is_name

    def _by_its_words(self, names: Names, taken: int) -> tuple[int, list[str]] | None:
        """Whole words of a name, if they take more of the line than its beginning did."""
        if self.at_filler() or self.at_keyword():
            return None
        for count, text in self.spans(names.most_words):
            unowned = text.removesuffix("'s").removesuffix("’s")
            if count > taken and (found := names.exactly(unowned) or names.containing(unowned)):
                return count, found
        return None

    def exact_name(self, names: Names) -> tuple[int, list[str]]:
        """The longest run of tokens that is a whole name: how many they are, and whom they name."""
        for count, text in self.spans(names.most_words):
            if found := names.exactly(text):
                return count, found
        return 0, []

    def _begun(self, names: Names, exact: int) -> tuple[int, list[str]] | None:
        """A beginning that takes more words than the exact name, unless those words name another."""
        if exact and (not self.bare(exact) or self.at_keyword(exact) or names.beginning(self.bare(exact))):
            return None
        best = None
        for count in range(exact + 1, min(names.most_words, self.stop - self.at) + 1):
            found = [] if self.at_keyword(count - 1) else names.beginning(self.span(count))
            if not found:
                break
            best = (count, found)
        return best

    def add(self, field: str, *values: object) -> bool:
        """Adds to one of the action's tuples. Returns True, for the slot to return in turn."""
        self.fields[field] = (*self.fields.get(field, ()), *values)
        return True

    def set(self, field: str, value: object) -> bool:
        """Fills one of the action's fields if there is a value, and says whether there was."""
        if value is None:
            return False
        if self.fields.setdefault(field, value) != value:
            raise self.refusal("said-twice", word=self.tokens[self.at - 1].text)
        return True

    def set_data(self, key: str, value: object) -> bool:
        if value is None:
            return False
        data, recorded = self.fields.get("data", {}), to_value(value)
        if data.get(key, recorded) != recorded:
            raise self.refusal("said-twice", word=self.tokens[self.at - 1].text)
        self.fields["data"] = data | {key: recorded}
        return True

    def remark(self, key: str, **facts: object) -> None:
        """Tells the sender how a word was taken. The log does not keep it."""
        self.remarks.append(self.text(f"remark.{key}", **facts))

    def refusal(self, code: str, **facts: object) -> Refused:
        return Refused(self.text(f"refused.{code}", **facts))
