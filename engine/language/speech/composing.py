"""From a clause and one of its verbs to exact lines: who acts, and what is played first."""

from collections.abc import Iterator
from typing import NamedTuple

from ....events.text import Phrase
from ...rules.verbs import HOSTILE
from ..commands import is_up
from ..grammar import slots_in
from .clause import Clause
from .doubts import doubt_of
from .filling import NAMING, grammar_of, line_of
from .reading import Reading, quoted
from .roles import Context, actor_of, is_passive
from .sentence import Mention
from .templates import Template
from .verbs import take_light_verbs, take_padding, take_verb


class Composed(NamedTuple):
    verb: str
    lines: tuple[str, ...]
    doubt: float
    context: Context
    remarks: tuple[Phrase, ...]
    clause: Clause  # with what was used of it
    awaited: tuple[str, ...] | None = None  # see `Several`
    is_a_manner: bool = False


def compose(clause: Clause, mention: Mention, context: Context) -> Composed:
    """Raises Refused if the clause lacks what this verb needs, or holds what it cannot leave out."""
    reading = Reading(clause.read_with(mention), mention, context)
    take_verb(reading)
    if reading.verb.has_actor:
        _take_actors(reading)
    actors, is_blow = reading.actors, HOSTILE in reading.verb.tags
    awaited = _awaited(reading)
    line = line_of(reading) if awaited is None else ""
    take_padding(reading, lambda key: True)
    take_light_verbs(reading)
    if awaited is None and reading.verb.id == "next" and actors[1:]:
        raise reading.refusal("one-turn-only")
    if awaited is not None:
        line = "state" if is_up(awaited, reading.scope.state) else "next"
        return Composed("next", (line,), doubt_of(reading), Context(), (), reading.clause, awaited)
    preludes = [*_manners(reading), *(f"{{}}{each}" for t in reading.templates for each in t.preludes)]
    lines: list[str] = []
    for actor in reading.actors or [None]:
        speaker = f"{quoted((actor,))}: " if actor else ""
        lines += [*(each.replace("{}", speaker) for each in preludes), speaker + line]
        lines += [f"{speaker}next"] if is_blow and actor and actor != actors[-1] else []
    if reading.verb.has_actor:
        context = Context(actors, reading.named or context.others, is_blow)
    else:
        context = Context(reading.named, context.others)
    return Composed(
        reading.verb.id,
        tuple(dict.fromkeys(lines)),
        doubt_of(reading),
        context,
        tuple(reading.remarks),
        reading.clause,
        is_a_manner=mention.kind == "manner",
    )


def _take_actors(reading: Reading) -> None:
    clause, mention = reading.clause, reading.mention
    slots = set(slots_in(grammar_of(reading)))
    if party := actor_of(clause, mention, bool(slots & NAMING)):
        is_heading = (
            "HEADING" in slots and party.first > mention.first and (party.marks or reading.context.subjects)
        )
        if not is_heading:
            reading.actors = reading.take_party(party)
            return
    part = clause.part(mention.first)
    strangers = [at for at in clause.unknown() if at in part or not clause.is_harmless(at)]
    strangers += [at for at in clause.places if clause.sentence.key(at + 1) == ":" and at not in clause.taken]
    if strangers := [at for at in strangers if at < mention.first]:
        raise reading.unknown_name(strangers[-1])
    if is_passive(clause, mention):
        raise reading.refusal("needs-name")
    reading.actors = reading.context.subjects


def _manners(reading: Reading) -> Iterator[str]:
    """`at a gallop`, `behind half cover`: lines that are played first. `{}` stands for the speaker."""
    for mention in list(reading.clause.left("manner")) if reading.verb.cost else ():
        template = Template(mention.value)
        if not reading.clause.taken.isdisjoint(mention.places) or reading.clause.is_ruled_out(mention.first):
            continue
        reading.clause.take(mention)
        words = [word for word in template.words if word.islower()]
        if reading.scope.rules.verbs[template.verb].has_actor:
            yield " ".join([f"{{}}{template.verb}", *words])
        else:
            whom = reading.named if len(words) == len(template.words) else ()
            yield " ".join([template.verb, quoted(whom or reading.actors or (reading.actor or "",)), *words])


def _awaited(reading: Reading) -> tuple[str, ...] | None:
    """For `new round`, nobody; for `le toca a Ana`, her."""
    if "round" in reading.given:
        return ()
    if "turn" not in reading.given:
        return None
    clause = reading.clause
    said = next(each for each in (reading.mention, *clause.mentions) if each.value == "next turn")
    ends = (each for each in clause.mentions if (each.kind, each.value) == ("synonym", "next"))
    if any(each.first in clause.part(said.first) for each in ends):  # `that's it for Ana's turn`
        return None
    people = [
        each for each in clause.mentions if each.kind == "person" and each.first in clause.part(said.first)
    ]
    if not people or reading.sentence.cue_before(people[0].first, "after"):
        raise reading.refusal("needs-name")
    clause.take(*people)
    return tuple(name for each in people for name in each.names)
