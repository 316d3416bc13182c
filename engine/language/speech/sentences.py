"""Reading `[SUBJECT] VERB …` as it is spoken. Each way to take it is tried as a line, in turn."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ....events import Action
from ...errors import Refused
from ...rules.verbs import Verb
from ..actions import read_action
from ..grammar import slots_in
from ..lexicon import Meaning, meanings
from ..reader import Reader
from ..scope import Scope
from ..slots import SLOTS
from ..words.fillers import words_of
from .examples import with_example
from .pointers import pointer_for, two_actions
from .rewording import in_figures, restatements, rewordings
from .scenery import without_scenery

_ONLY_EXACT = ("end", "achieve")  # nothing vague may end the fight
_ANYONES = ("heal", "damage", "rest", "spend", "roll")  # they need no actor, yet people do them
_CLOSING_MARKS = re.compile(r"(?:(?<=[^\W\d])!+|[.;… ])+$")  # after a figure, `!` explodes dice
_MOST_TOKENS = 60  # past this it is no sentence, and not worth the many readings


class Heard(NamedTuple):
    action: Action
    reader: Reader  # with the line's dice and remarks
    named: bool


class _Failure(NamedTuple):
    left: int  # how many tokens were not reached
    refusal: Refused
    verb: str | None


def read_sentence(exact: Reader, start: int, speaker: str | None, refusal: Refused) -> Heard:
    """From token `start` of a line that the exact reading refused. Raises the refusal that got furthest."""
    failures = [_Failure(_left(exact), refusal, exact.fields.get("verb"))]
    if 0 < len(exact.tokens) - start <= _MOST_TOKENS:
        said = exact.line[exact.tokens[start].start :].lstrip("¡")
        said = _CLOSING_MARKS.sub("", said)
        if heard := _hear(said, exact.scope, speaker, failures):
            return heard
        for kept, scenery in without_scenery(said, exact.scope):
            heard = _hear(kept, exact.scope, speaker, [])
            if heard and exact.scope.rules.verbs[heard.action.verb].has_actor:
                heard.reader.remark("left-out", words=scenery)
                return heard
    furthest = min(failures, key=lambda failure: failure.left)
    raise with_example(furthest.refusal, furthest.verb, speaker, exact.scope)


def _hear(said: str, scope: Scope, speaker: str | None, failures: list[_Failure]) -> Heard | None:
    if heard := _Sentence(Reader(said, scope, is_spoken=True), speaker, failures).read():
        return heard
    for other in restatements(said, scope) if speaker is None else ():
        if heard := _Sentence(Reader(other, scope, is_spoken=True), None, []).read():
            return heard
    return None


def _left(reader: Reader) -> int:
    return len(reader.tokens) - max(reader.at, reader.furthest)


class _Sentence:
    def __init__(self, reader: Reader, speaker: str | None, failures: list[_Failure]) -> None:
        self._reader, self._speaker, self._failures = reader, speaker, failures
        self._scope, self._verbs = reader.scope, reader.scope.rules.verbs

    def read(self) -> Heard | None:
        reader = self._reader
        for subjects in self._subjects():
            start = reader.at
            for _ in self._lead_ins():
                for meaning, count in self._meanings():
                    if heard := self._predicate(subjects, meaning, count):
                        return heard
                if pointer := pointer_for(reader, subjects):
                    self._failures.insert(0, _Failure(pointer.left, pointer.refusal, None))
            if subjects and not self._speaker and not reader.is_done:
                self._fail_at_verb(start)
        return None

    def _subjects(self) -> Iterator[tuple[str, ...]]:
        """Leaves the reader after each. A line that begins with a verb is that verb."""
        reader = self._reader
        yield (self._speaker,) if self._speaker else ()
        reader.at = 0
        if self._speaker or reader.sees("verb", None):
            return
        while reader.phrase("filler", "opener"):
            pass
        try:
            subjects = reader.fields["targets"] if SLOTS["NAMES"].read(reader) else ()
        except Refused as refused:
            self._failures.append(_Failure(reader.stop - reader.at - 1, refused, None))
            return
        if subjects:
            yield subjects
        elif not any(meanings(reader, "verb", "idiom", "synonym")):
            self._fail_at_subject()

    def _lead_ins(self) -> Iterator[None]:
        """Stops the reader before and after each `tries to` or `le`."""
        reader = self._reader
        yield
        while reader.mark(",") or reader.phrase("filler", "opener") or self._lead_in():
            yield

    def _lead_in(self) -> bool:
        count = next((count for _, count in meanings(self._reader, "lead-in")), 0)
        self._reader.at += count
        return count > 0

    def _meanings(self) -> list[tuple[Meaning, int]]:
        """A verb that takes any text would take every sentence, so it comes last."""
        reader = self._reader
        found = list(meanings(reader, "verb", "idiom", "synonym"))
        if (seen := reader.sees("verb", self._verbs)) and (self._speaker or not reader.at):
            found.append((Meaning("verb", seen[0]), seen[1]))  # also by its letter
        known = [(meaning, count) for meaning, count in dict.fromkeys(found) if self._verb_of(meaning)]
        if any(count > 1 for _, count in meanings(reader, "lead-in")):  # "uses her action to"
            return [each for each in known if self._verbs[each[0].id.split()[0]].grammar != "TEXT"]
        return sorted(known, key=lambda each: self._verbs[each[0].id.split()[0]].grammar == "TEXT")

    def _verb_of(self, meaning: Meaning) -> Verb | None:
        name = meaning.id.split()[0]
        return None if name in _ONLY_EXACT else self._verbs.get(name)

    def _predicate(self, subjects: tuple[str, ...], meaning: Meaning, count: int) -> Heard | None:
        reader, verb, template = self._reader, self._verb_of(meaning), meaning.id
        assert verb is not None
        rest = reader.line[reader.tokens[reader.at + count - 1].end :]
        speaker: str | None = None
        if "WHO" in template:
            if not subjects:
                self._failures.append(_Failure(reader.stop - count, reader.refusal("needs-name"), None))
                return None
        elif len(subjects) > 1 or (subjects and not (self._speaker or self._is_anyones(verb))):
            code = "one-actor" if verb.has_actor else "no-subject"
            refusal = reader.refusal(code, verb=reader.text.term(verb.id, "verb"), guess="")
            self._failures.append(_Failure(reader.stop - reader.at - count, refusal, verb.id))
            return None
        elif subjects:
            speaker = subjects[0]
        for number, wording in enumerate(rewordings(rest, self._scope)):
            line = self._filled(template, subjects, wording)
            is_as_said = number == 0 or wording == in_figures(rest, self._scope)
            if heard := self._try(line, speaker, meaning, is_as_said):
                return heard
        return None

    def _is_anyones(self, verb: Verb) -> bool:
        return verb.has_actor or verb.id in _ANYONES or verb.id in self._reader.text.own.get("verb", ())

    def _filled(self, template: str, subjects: tuple[str, ...], rest: str) -> str:
        """Real dice stay at the end, whatever the idiom puts after the rest."""
        reader = Reader(rest, self._scope)
        while not (reader.is_done or reader.sees("word", ["dice"])):
            reader.at += 1
        dice = reader.rest()
        parts = {"WHO": ", ".join(subjects), "REST": reader.line.removesuffix(dice).strip()}
        words = template.split() if "REST" in template else [*template.split(), "REST"]
        return " ".join([*(parts.get(word, word) for word in words), dice])

    def _try(self, line: str, speaker: str | None, meaning: Meaning, is_as_said: bool) -> Heard | None:
        for clauses_lead in (False, True):
            reader = Reader(line, self._scope, is_spoken=True)
            try:
                action = read_action(reader, speaker, clauses_lead)
            except Refused as refused:
                if is_as_said and (not clauses_lead or "weapon" in reader.fields):
                    refusal = two_actions(reader) or refused
                    self._failures.append(_Failure(_left(reader), refusal, meaning.id.split()[0]))
                continue
            if meaning.section == "verb" or not self._guesses_a_kind(action):
                return Heard(action, reader, named=speaker is not None)
        return None

    def _guesses_a_kind(self, action: Action) -> bool:
        """`takes 3 steps` is not damage of a new type; `takes 3 psychic damage` is."""
        reader = self._reader
        if action.kind is None or f"kind.{action.kind}" in reader.text:
            return False
        padding = words_of(reader.text, "padding", action.verb)
        return "KIND" in slots_in(self._verbs[action.verb].grammar) and not reader.holds_any(padding)

    def _fail_at_verb(self, start: int) -> None:
        """The subject was understood, so it is the next word that is not."""
        reader = Reader(self._reader.line, self._scope)
        reader.at = max(start, self._reader.at)
        try:
            read_action(reader, self._scope.names.all[0])
        except Refused as refused:
            if refused.code == "unknown-verb":
                self._failures.append(_Failure(_left(reader), refused, None))

    def _fail_at_subject(self) -> None:
        """A verb follows, so it is the name that is not known."""
        reader = self._reader
        reader.skip_fillers()
        if word := reader.bare():
            reader.at += 1
            if any(meanings(reader, "verb", "idiom", "synonym")):
                refusal = reader.unknown_name(word)
                self._failures.append(_Failure(reader.stop - reader.at, refusal, None))
