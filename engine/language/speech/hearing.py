"""Cutting a sentence into clauses, and taking the least doubtful reading of them all."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from ....events.text import Phrase
from ... import limits
from ...errors import Refused, refusal
from ..scope import Scope
from .clause import Clause, joints_of
from .composing import Composed, compose
from .refusals import Failure, refusal_for
from .requests import request_in
from .roles import Context
from .sentence import Sentence
from .spotting import spot
from .templates import Template
from .verbs import verbs_in

_MOST_PARTS = 8
_MOST_UNKNOWN, _MOST_TELLING = 4, 2  # one fewer of each where it is cut into clauses
_ANOTHER_CLAUSE = 0.5


class Heard(NamedTuple):
    lines: tuple[str, ...]
    remarks: tuple[Phrase, ...] = ()
    awaited: tuple[str, ...] | None = None
    doubted: str | None = None  # a word that was not understood, where there are too many to play the lines


def hear(said: str, scope: Scope, speaker: str | None, typed: Refused | None) -> Heard:
    """`typed` is the refusal of a line that begins with a verb, in which a stray word is likely a slip."""
    try:
        sentence = _spotted(said, scope)
    except Refused as refused:
        raise typed or refused from None
    whole = Clause(sentence, range(len(sentence.words)), joints_of(sentence))
    if sentence.words and (request := request_in(whole)):
        return Heard((request,), _left_out(sentence, [*whole.left_out()]))
    if sentence.language == "es" and sentence.is_cue(0, "target"):  # `a Paco le…` begins with no verb
        typed = typed if scope.state.pending.question else None
    hearing = _Hearing(sentence, is_typed=typed is not None)
    clauses = hearing.best(0, Context((speaker,) if speaker else ()))
    if not clauses:
        raise refusal_for(whole, hearing.failures, speaker, typed)
    remarks = [remark for each in clauses for remark in each.remarks]
    remarks += _left_out(sentence, [words for each in clauses for words in each.clause.left_out()])
    lines = tuple(line for each in clauses for line in each.lines)
    return Heard(lines, tuple(remarks), clauses[-1].awaited, _doubted(sentence, clauses))


def _spotted(said: str, scope: Scope) -> Sentence:
    sentence = Sentence(said, scope)
    if len(sentence.words) <= limits.SENTENCE_WORDS:
        spot(sentence)
        if len({each.first for each in sentence.of_kind("synonym")}) <= limits.SENTENCE_VERBS:
            return sentence
    raise refusal("long-sentence", words=limits.SENTENCE_WORDS, verbs=limits.SENTENCE_VERBS)


def _doubted(sentence: Sentence, clauses: tuple[Composed, ...]) -> str | None:
    """The more words are unknown, the likelier that the known ones were not what the sentence was about."""
    unknown = [(at, each.clause.is_harmless(at)) for each in clauses for at in each.clause.unknown()]
    telling = [at for at, is_harmless in unknown if not is_harmless]
    is_cut = len(clauses) > 1
    if len(telling) + is_cut <= _MOST_TELLING and len(unknown) + is_cut <= _MOST_UNKNOWN:
        return None
    at = telling[0] if telling else unknown[0][0]
    return sentence.said(at, at)


def _left_out(sentence: Sentence, runs: list[str]) -> tuple[Phrase, ...]:
    return (sentence.text("remark.left-out", words=" … ".join(runs)),) if runs else ()


class _Hearing:
    def __init__(self, sentence: Sentence, is_typed: bool) -> None:
        self._sentence, self._is_typed = sentence, is_typed
        self._joints = joints_of(sentence)
        self.failures: list[Failure] = []
        self.best = cache(self._best)

    def _best(self, start: int, context: Context) -> tuple[Composed, ...]:
        """Of the words from here on; nothing if they have no reading."""
        count = len(self._sentence.words)
        ends = [at for at in self._joints if start < at and at - 1 not in self._joints][:_MOST_PARTS]
        purposes = [cue.first for cue in self._sentence.cues("purpose") if cue.first >= start]
        ends = [at for at in ends if not (purposes and at > purposes[0] and self._sentence.is_cue(at, "and"))]
        found = []
        for end in (count, *ends):
            if first := self._clause(range(start, end), context):
                rest = self.best(end + 1, first.context) if end < count and first.awaited is None else ()
                if end == count or (rest and _may_follow(rest[0], first)):
                    found.append((first, *rest))
        return min(found, key=lambda clauses: sum(c.doubt + _ANOTHER_CLAUSE for c in clauses), default=())

    def _clause(self, places: range, context: Context) -> Composed | None:
        clause = Clause(self._sentence, places, self._joints)
        return min(self._readings(clause, context), key=lambda each: each.doubt, default=None)

    def _readings(self, clause: Clause, context: Context) -> Iterator[Composed]:
        for mention in verbs_in(clause):
            try:
                composed = compose(clause, mention, context)
                if not self._is_typed or all(map(clause.is_harmless, composed.clause.unused())):
                    yield composed
            except Refused as refused:
                verb = self._sentence.scope.rules.verbs[Template(mention.value).verb]
                self.failures.append(Failure(refused, mention, verb.id, len(clause.places)))


def _may_follow(later: Composed, earlier: Composed) -> bool:
    """Not if both tell of one thing, as in `shoots, fighting defensively` or `Ana's done, Beto's turn`."""
    subjects, before = later.context.subjects, earlier.context.subjects
    is_part_of_it = (
        later.verb == "check"
        or later.verb == earlier.verb == "damage"
        or (later.is_a_manner and earlier.context.follows_a_blow)
    )
    if (is_part_of_it and subjects == before) or earlier.verb == "start":
        return False
    if earlier.verb == "next":
        return later.awaited is None and later.verb != "end"
    return bool(before) or not subjects  # `step by step, Ana…` has no clause before Ana's
