"""Writing a reading as an exact line, by walking its verb's grammar."""

from ....events.text import Phrase
from ...errors import Refused
from ...rules.checks import ADVANTAGE
from ...rules.powers import CAST, USE
from ...rules.verbs import AIMED
from ..grammar import JOINERS, Group, Piece, Usage, compile_grammar, slots_in
from ..words.fillers import words_of
from .arguments import FILLERS
from .closing import closing
from .doubts import doubt_of
from .reading import Reading
from .roles import Context
from .rolls import dice
from .sentence import Mention
from .verbs import take_padding, take_verb, verbs_in

NAMING = {"NAME", "NAMES", "CROWD"}
_NEVER_IMPLIED = ("fuse", "surprise", "swap")  # other keywords that lead up to a slot need not be said


def grammar_of(reading: Reading) -> str:
    """Whoever is named with `next` is the one who is done."""
    return "" if reading.verb.id == "next" else reading.verb.grammar


def line_of(reading: Reading, is_inner: bool = False) -> str:
    verb = reading.verb
    grammar = f"[{verb.grammar}]" if is_inner and AIMED in verb.tags else grammar_of(reading)
    if "LINE" in grammar and "when" in grammar:  # the trigger's words are no part of the inner line
        trigger = FILLERS["TEXT"](reading)
        words = [inner, "when", trigger] if trigger and (inner := _inner(reading)) else None
    else:
        words = _fill(reading, compile_grammar(grammar))
    if words is None:
        raise _incomplete(reading)
    take_padding(
        reading, lambda key: not is_inner and key in words_of(reading.sentence.text, "word", ADVANTAGE)
    )
    clauses = closing(reading) if verb.has_actor and "TEXT" not in grammar else ()
    line = " ".join([USE if verb.id == CAST and _is_used(reading, words[0]) else verb.id, *words, *clauses])
    faces = None if is_inner else dice(reading)
    return f"{line} dice {faces}" if faces else line


def _is_used(reading: Reading, name: str) -> bool:
    """Only of the game's own powers, since `use` before any other word may be another verb."""
    power = reading.scope.pool.shipped_powers.get(name.strip('"'))
    return power is not None and not reading.scope.rules.is_cast(power)


def _incomplete(reading: Reading) -> Refused:
    clause, verb = reading.clause, reading.verb
    slots = [slot for slot in slots_in(verb.grammar) if slot != "ROLLERS"]
    strangers = [
        at for at in clause.unknown() if clause.sentence.cue_before(at, "target") or not clause.is_scenery(at)
    ]
    if slots[:1] in (["NAME"], ["NAMES"]) and strangers and not any(reading.parties()):
        return reading.unknown_name(strangers[0])
    needless = reading.filled | (set() if reading.scope.state.terrain.layout else {"CELL"})
    missing = [slot for slot in slots if slot not in needless] or slots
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
        take_verb(inner)
        try:
            found.append((line_of(inner, is_inner=True), doubt_of(inner), inner.clause.taken))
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
        filler = _inner if piece == "LINE" else FILLERS.get(piece, lambda _: None)
        if (found := filler(reading)) is None:
            return None
        reading.filled.add(piece)
        return [found]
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
