"""Who does it and to whom, from where each name stands and the word before it."""

from collections.abc import Iterator
from typing import NamedTuple

from .clause import Clause
from .sentence import Mention

_MARKS = ("target", "towards", "away", "source", "agent", "benefit", "with", "place", "after", "against")


class Party(NamedTuple):
    """Those who are named together: `Ana, Beto and Mirla`."""

    people: tuple[Mention, ...]
    marks: frozenset[str]  # what the preposition before them may make them

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(name for each in self.people for name in each.names))

    @property
    def first(self) -> int:
        return self.people[0].first


class Context(NamedTuple):
    """What the clauses before have said, for one that only says `and stabs him`."""

    subjects: tuple[str, ...] = ()
    others: tuple[str, ...] = ()
    follows_a_blow: bool = False


def parties_of(clause: Clause) -> Iterator[Party]:
    party = None
    for person in clause.left("person", "someone"):
        cues = (cue for cue in clause.sentence.cues_before(person.first) if cue.first not in clause.verb)
        marks = frozenset(cue.value for cue in cues).intersection(_MARKS)
        if party and marks <= party.marks and _is_a_list(clause, party.people[-1], person):
            party = party._replace(people=(*party.people, person))
            continue
        if party:
            yield party
        party = Party((person,), marks)
    if party:
        yield party


def _is_a_list(clause: Clause, before: Mention, person: Mention) -> bool:
    sentence, between = clause.sentence, range(before.last + 1, person.first)
    joints = [at for at in between if sentence.key(at) == "," or sentence.is_cue(at, "and")]
    is_closed = any(sentence.key(at) in ("and", "y") for at in before.places)  # `goblins 1 and 3, Mirla`
    if is_closed and all(sentence.key(at) == "," for at in joints):
        return False
    return bool(joints) and all(
        at in joints or sentence.is_cue(at, "article", "preposition") for at in between
    )


def subject_of(clause: Clause, verb_at: int) -> Party | None:
    """The nearest before the verb that no preposition marks."""
    before = [party for party in parties_of(clause) if party.first < verb_at and not party.marks]
    return before[-1] if before else None


def is_passive(clause: Clause, verb: Mention) -> bool:
    """`is shot`, `gets tripped`; but `is shooting` is not."""
    sentence = clause.sentence
    at = verb.first - 1
    return (
        sentence.language == "en"
        and sentence.is_cue(at, "passive")
        and sentence.key(verb.first).endswith(("ed", "shot", "hit", "struck", "cut", "held", "thrown"))
    )


def actor_of(clause: Clause, verb: Mention, takes_a_name: bool) -> Party | None:
    parties = list(parties_of(clause))
    if is_passive(clause, verb):
        return next((party for party in parties if "agent" in party.marks), None)
    if subject := subject_of(clause, verb.first):  # of two in one breath, the second is the object
        earlier = (
            party for party in parties if party.first in clause.part(subject.first) and not party.marks
        )
        return next(earlier, subject)
    unmarked = [party for party in parties if not party.marks]
    has_an_object = bool(unmarked[1:]) or any(party.marks & {"target", "towards"} for party in parties)
    may_follow = clause.sentence.language == "es" or all(
        each.first not in clause.part(verb.first) for each in unmarked
    )
    if unmarked and (not takes_a_name or (has_an_object and may_follow)):
        return unmarked[0]  # `se levanta Paco`, `a Lupe le dispara el bandido`
    owners = (party for party in parties if party.marks & {"source", "benefit", "agent"})
    is_named_by_a_noun = not takes_a_name or len(parties) > 1 or verb.kind == "implied"
    return next(owners, None) if is_named_by_a_noun else None
