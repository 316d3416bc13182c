"""Reading `[NAME:] VERB ARGUMENTS [CLAUSES]` into an action."""

from collections.abc import Mapping

from ...events import Action
from ...events.wording import plain
from ..errors import Refused, did_you_mean
from ..rules.units import Verb
from . import grammar
from .reader import Reader, Slot
from .slots import CELL_PATTERN, SLOTS
from .vocabulary import spellings_of

_ACTION_CLAUSES = ("with WEAPON", "range RANGE", "BONUS")
_UNKNOWN = {"NAME": "unknown-name", "WEAPON": "unknown-weapon", "CONDITION": "unknown-condition"}


def read_speaker(reader: Reader) -> str | None:
    """The `NAME:` that a line starts with."""
    names, start = reader.scope.names, reader.at
    colons = [
        at
        for at in range(start + 1, min(reader.stop, start + names.most_words + 2))
        if reader.bare(at - start) == ":"
    ]
    for colon in reversed(colons):
        is_whole = names.exactly(reader.span(colon - start))
        if is_whole or (colon == colons[0] and (colon == start + 1 or not reader.sees("verb", None))):
            stop, reader.stop = reader.stop, colon
            name = reader.name(names, "NAME")
            if name is None or not reader.is_done:
                reader.at = start
                word = reader.span(colon - start)
                raise reader.refusal("unknown-name", word=word, guess=did_you_mean(word, names.all))
            reader.at, reader.stop = colon + 1, stop
            return name
    return None


def read_action(reader: Reader, speaker: str | None) -> Action:
    """From the verb to the end of the line, or of the inner line."""
    rules = reader.scope.rules
    if (name := reader.term("verb", rules.verbs, "VERB")) is None:
        word = reader.span(1) if reader.peek() else ""
        verbs = [name for want in reader.wants if want.slot == "VERB" for name in want.options]
        guess = did_you_mean(
            word, [text for text in spellings_of(reader.text, "verb", verbs) if len(text) > 1]
        )
        raise reader.refusal("unknown-verb", word=word, guess=guess) if word else reader.refusal("no-verb")
    verb = rules.verbs[name]
    clauses = "|".join(
        [*_ACTION_CLAUSES, *rules.clauses, "DICE_CLAUSE"] if verb.has_actor else ["DICE_CLAUSE"]
    )
    closing = f"{{{clauses}}}"
    slots = {**SLOTS, "DICE_CLAUSE": _dice_clause, "LINE": _inner, **verb.slots}

    reader.fields = {"verb": name, "actor": _actor(reader, verb, speaker)}
    reader.keywords = grammar.keywords_in(f"{verb.grammar} {closing} dice advantage disadvantage")
    reader.closes = lambda _: _would_close(reader, closing, slots)
    _skip_personal_a(reader, verb)
    try:
        grammar.read(reader, f"({verb.grammar}) {closing}", slots)
        if not reader.is_done:
            raise grammar.Mismatch
    except grammar.Mismatch:
        raise misfit(reader, grammar.Usage(reader.text, name, verb.grammar)) from None
    return Action(**reader.fields)


def _actor(reader: Reader, verb: Verb, speaker: str | None) -> str | None:
    if speaker or not verb.has_actor:
        return speaker
    table = reader.scope.table
    actor = reader.scope.actor or table.initiative.active
    if actor is None and verb.id != "next":
        started = table.initiative.round is not None
        raise reader.refusal("nobody-active" if started else "not-started" if verb.cost else "needs-name")
    return actor


def _skip_personal_a(reader: Reader, verb: Verb) -> None:
    """Spanish says "atacar a Jones"."""
    if reader.bare().lower() != "a" or not verb.grammar.startswith("NAME"):
        return
    spelled = plain(reader.tokens[reader.at - 1].text)
    english = [plain(s.text) for s in reader.text.spellings("verb") if s.id == verb.id and s.language == "en"]
    following, names = reader.bare(1), reader.scope.names
    if spelled not in english and following and not reader.at_keyword(1) and names.beginning(following):
        reader.at += 1


def _dice_clause(reader: Reader) -> bool:
    if not reader.keyword("dice"):
        return False
    if not SLOTS["FACES"](reader):
        raise grammar.Mismatch
    return True


def _would_close(reader: Reader, closing: str, slots: Mapping[str, Slot]) -> bool:
    before = reader.at, dict(reader.fields), list(reader.dice)
    try:
        grammar.read(reader, closing, slots)
        return reader.is_done
    except (grammar.Mismatch, Refused):
        return False
    finally:
        reader.at, reader.fields, reader.dice = before


def _inner(reader: Reader) -> bool:
    """A line within the line. It runs to the end, or to the outer line's `when`."""
    if reader.is_done or reader.at_keyword():
        return reader.want("VERB", list(reader.scope.rules.verbs), "verb")
    outer = reader.fields, reader.keywords, reader.closes, reader.stop
    if "when" in reader.keywords:
        reader.keywords = frozenset({"when"})
        ends = (reader.at + ahead for ahead in range(reader.stop - reader.at) if reader.at_keyword(ahead))
        reader.stop = next(ends, reader.stop)
    if (seen := reader.sees("verb", reader.scope.rules.verbs)) and "LINE" in reader.scope.rules.verbs[
        seen[0]
    ].grammar:
        raise reader.refusal("line-within-line", verb=reader.span(seen[1]))
    inner = read_action(reader, reader.fields["actor"])
    reader.fields, reader.keywords, reader.closes, reader.stop = outer
    return reader.set("inner", inner)


def misfit(reader: Reader, usage: grammar.Usage) -> Refused:
    """Says where a line stopped fitting, and what would have fitted."""
    reader.at = max(reader.at, reader.furthest)
    wants = reader.wants if reader.at == reader.furthest else []
    token = reader.peek()
    if token is None:
        missing = [
            reader.text(f"slot.{want.slot}")
            if want.slot
            else reader.text.term(next(iter(want.options)), "word")
            for want in wants
        ]
        return reader.refusal("incomplete", missing=missing[:1], usage=usage)
    if any(want.slot == "CELL" for want in wants) and CELL_PATTERN.fullmatch(token.text):
        return reader.refusal("no-map", cell=token.text)
    for want in wants:
        if want.slot in _UNKNOWN and not reader.at_keyword():
            known = (
                spellings_of(reader.text, want.section, want.options) if want.section else list(want.options)
            )
            return reader.refusal(_UNKNOWN[want.slot], word=token.text, guess=did_you_mean(token.text, known))
    known = [text for w in wants if w.section for text in spellings_of(reader.text, w.section, w.options)]
    guess = did_you_mean(token.text, known or [name for want in wants for name in want.options])
    return reader.refusal("not-understood", word=token.text, guess=guess, usage=usage)
