"""From a clause and one of its verbs to exact lines, by filling that verb's grammar."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from ....events.text import Phrase
from ...errors import Refused, did_you_mean
from ...rules.checks import ADVANTAGE
from ...rules.verbs import AIMED, HOSTILE
from ..commands import is_up
from ..grammar import JOINERS, Group, Piece, Usage, compile_grammar, slots_in
from ..words.fillers import words_of
from . import arguments
from .clause import Clause
from .doubts import doubt_of
from .reading import Reading, quoted
from .roles import Context, actor_of, is_passive
from .sentence import Mention
from .templates import Template
from .verbs import verbs_in

_NAMING = {"NAME", "NAMES", "CROWD"}
_NEVER_IMPLIED = ("fuse", "surprise", "swap")  # other keywords that lead up to a slot need not be said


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
    _take_verb(reading)
    if reading.verb.has_actor:
        _take_actors(reading)
    actors, is_blow = reading.actors, HOSTILE in reading.verb.tags
    awaited = _awaited(reading)
    line = _line(reading) if awaited is None else ""
    _take_padding(reading, lambda key: True)
    _take_light_verbs(reading)
    if awaited is None and reading.verb.id == "next" and actors[1:]:
        raise reading.refusal("one-turn-only")
    if awaited is not None:
        line = "state" if is_up(awaited, reading.scope.state) else "next"
        return Composed("next", (line,), doubt_of(reading), Context(), (), reading.clause, awaited)
    preludes = [*_manners(reading), *(f"{{}}{each}" for t in reading.templates for each in t.preludes)]
    lines: list[str] = []
    for actor in reading.actors or [None]:
        speaker = f"{quoted((actor,))}: " if actor else ""
        lines += [*(each.replace("{}", speaker) for each in dict.fromkeys(preludes)), speaker + line]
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


def _take_verb(reading: Reading) -> None:
    """With any other words for the same verb, and the figures that only repeat its rule."""
    clause = reading.clause
    others = [each for each in clause.free("synonym", "vague") if each is not reading.mention]
    if reading.mention.kind != "implied":
        clause.take(reading.mention)
    for other in others:
        template = Template(other.value)
        is_clear = clause.taken.isdisjoint(other.places) or (
            template.weapon and clause.taken >= {*other.places}
        )
        if template.verb == reading.verb.id and is_clear and (other.kind == "synonym" or template.weapon):
            clause.take(other)
            reading.templates.append(template)
    _take_padding(reading, lambda key: key[:1] in "+-")


def _take_light_verbs(reading: Reading) -> None:
    """The `le da` of `le da un hachazo`, and the `shoots` of a shot that is something more."""
    clause, mention, verb = reading.clause, reading.mention, reading.verb
    is_plain = mention.kind == "synonym" and not (
        clause.is_noun(mention) and clause.is_scenery(mention.first)
    )
    for other in list(clause.longest_left("vague", "synonym")):
        its = Template(other.value).verb
        is_the_blow = its == "attack" and is_plain and HOSTILE in verb.tags
        if its == verb.id or is_the_blow:
            clause.take(other)


def _take_padding(reading: Reading, fits: Callable[[str], bool]) -> None:
    conditions = (each.value for each in reading.clause.mentions if each.kind == "condition")
    about = (reading.verb.id, *(conditions if reading.verb.id == "apply" else ()))
    padding, sentence = words_of(reading.sentence.text, "padding", *about), reading.sentence
    reading.clause.take_places(
        at for at in reading.clause.places if sentence.key(at) in padding and fits(sentence.key(at))
    )


def _edges(reading: Reading) -> frozenset[str]:
    return words_of(reading.sentence.text, "word", ADVANTAGE)


def _take_actors(reading: Reading) -> None:
    clause, mention = reading.clause, reading.mention
    slots = set(slots_in(_grammar_of(reading)))
    if party := actor_of(clause, mention, bool(slots & _NAMING)):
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
        raise _unknown_name(reading, strangers[-1])
    if is_passive(clause, mention):
        raise reading.refusal("needs-name")
    reading.actors = reading.context.subjects


def _grammar_of(reading: Reading) -> str:
    """Whoever is named with `next` is the one who is done."""
    return "" if reading.verb.id == "next" else reading.verb.grammar


def _unknown_name(reading: Reading, at: int) -> Refused:
    word = reading.sentence.said(at, at)
    return reading.refusal("unknown-name", word=word, guess=did_you_mean(word, reading.scope.names.all))


def _line(reading: Reading, is_inner: bool = False) -> str:
    verb = reading.verb
    grammar = f"[{verb.grammar}]" if is_inner and AIMED in verb.tags else _grammar_of(reading)
    if "LINE" in grammar and "when" in grammar:  # the trigger's words are no part of the inner line
        trigger = arguments.FILLERS["TEXT"](reading)
        words = [inner, "when", trigger] if trigger and (inner := _inner(reading)) else None
    else:
        words = _fill(reading, compile_grammar(grammar))
    if words is None:
        raise _incomplete(reading)
    _take_padding(reading, lambda key: not is_inner and key in _edges(reading))
    closing = arguments.closing(reading) if verb.has_actor and "TEXT" not in grammar else ()
    line = " ".join([verb.id, *words, *closing])
    faces = None if is_inner else arguments.dice(reading)
    return f"{line} dice {faces}" if faces else line


def _incomplete(reading: Reading) -> Refused:
    clause, verb = reading.clause, reading.verb
    slots = [slot for slot in slots_in(verb.grammar) if slot != "ROLLERS"]
    strangers = [
        at for at in clause.unknown() if clause.sentence.cue_before(at, "target") or not clause.is_scenery(at)
    ]
    if slots[:1] in (["NAME"], ["NAMES"]) and strangers and not any(reading.parties()):
        return _unknown_name(reading, strangers[0])
    missing = [slot for slot in slots if slot not in _NAMING or not any(reading.parties())] or slots
    usage = Usage(clause.sentence.text, verb.id, verb.grammar)
    return reading.refusal(
        "incomplete", missing=[clause.sentence.text(f"slot.{s}") for s in missing[:1]], usage=usage
    )


def _inner(reading: Reading) -> str | None:
    """The line within a line is the least doubtful one that the other words make."""
    clause, found = reading.clause, []
    given = [Mention("synonym", word, reading.mention.places) for word in reading.given]
    for mention in [*verbs_in(clause), *(each for each in given if each.value in reading.scope.rules.verbs)]:
        inner = Reading(clause.read_with(mention), mention, Context())
        if inner.verb.cost is None or "LINE" in inner.verb.grammar or "TEXT" in inner.verb.grammar:
            continue
        inner.clause.taken, inner.actors = clause.taken, reading.actors
        _take_verb(inner)
        try:
            found.append((_line(inner, is_inner=True), doubt_of(inner), inner.clause.taken))
        except Refused:
            continue
    if not found:
        return None
    line, _, clause.taken = min(found, key=lambda each: each[1])
    return line


def _fill(reading: Reading, piece: Piece) -> list[str] | None:
    if isinstance(piece, Group):
        choices, words = list(piece.choices), []
        while choices and (best := _best_of(reading, choices)):
            words += best[1]
            choices = [each for each in choices if each != best[0]] if piece.bracket == "{" else []
            if not choices:
                return words
        is_needed = not words and any(choice[0] in reading.given for choice in piece.choices if choice)
        return None if piece.bracket == "(" or is_needed else words
    if piece.isupper():
        filler = _inner if piece == "LINE" else arguments.FILLERS.get(piece, lambda _: None)
        return None if (found := filler(reading)) is None else [found]
    if piece == "all":  # as far as it can go, which needs no way only where there is no map
        is_only_a_prelude = reading.templates[0].preludes and "away-from" not in reading.given
        is_meant = reading.mention.kind == "synonym" and not is_only_a_prelude
        return [piece] if is_meant and not reading.scope.state.terrain.layout else None
    is_said = reading.take_word(piece) if piece not in JOINERS or piece in _NEVER_IMPLIED else True
    is_said = is_said or piece in reading.given
    return [piece] if is_said else None


def _best_of(
    reading: Reading, choices: list[tuple[Piece, ...]]
) -> tuple[tuple[Piece, ...], list[str]] | None:
    """The choice that uses most of the clause."""
    before, filled = _state(reading), []
    for choice in choices:
        words: list[str] = []
        for piece in choice:
            if (found := _fill(reading, piece)) is None:
                break
            words += found
        else:
            filled.append((choice, words, _state(reading)))
        reading.clause.taken, reading.named, reading.actors, reading.remarks = *before[:3], [*before[3]]
    if not filled:
        return None
    choice, words, after = max(filled, key=lambda each: len(each[2][0]))
    reading.clause.taken, reading.named, reading.actors, reading.remarks = after
    return choice, words


def _state(reading: Reading) -> tuple[frozenset[int], tuple[str, ...], tuple[str, ...], list[Phrase]]:
    return reading.clause.taken, reading.named, reading.actors, [*reading.remarks]


def _manners(reading: Reading) -> Iterator[str]:
    """`at a gallop`, `behind half cover`: lines that are played first. `{}` stands for the speaker."""
    for mention in list(reading.clause.free("manner")) if reading.verb.cost else ():
        template = Template(mention.value)
        if not reading.clause.taken.isdisjoint(mention.places):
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
    people = [
        each for each in clause.mentions if each.kind == "person" and each.first in clause.part(said.first)
    ]
    if not people or reading.sentence.cue_before(people[0].first, "after"):
        raise reading.refusal("needs-name")
    clause.take(*people)
    return tuple(name for each in people for name in each.names)
