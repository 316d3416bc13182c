"""Reading `[NAME:] VERB ARGUMENTS [CLAUSES]` into an action."""

from collections.abc import Iterable

from ...events import Action
from ...events.text import Catalogue, id_of, plain, spellings_of
from ..errors import Refused, did_you_mean, reworded
from ..rules.powers import CAST, USE
from ..rules.ruleset import Ruleset
from ..rules.slots import Slot
from ..rules.verbs import AIMED, HOSTILE, PREPARES, Verb
from . import grammar
from .powers import read_casting_word
from .reader import Reader, Want
from .slots import CELL_PATTERN, SLOTS
from .words.fillers import fillers_of
from .words.tokens import integer

_UNKNOWN = {
    "NAME": "unknown-name",
    "WEAPON": "unknown-weapon",
    "CONDITION": "unknown-condition",
    "POWER": "unknown-power",
}
_KEPT_SECRET = ("note", "roll", "add")


def read_speaker(reader: Reader) -> str | None:
    """The `NAME:` that a line starts with."""
    if ":" not in reader.line:
        return None
    names, start = reader.scope.names, reader.at
    within_reach = range(1, min(reader.stop - start, names.most_words + 2))
    colons = [ahead for ahead in within_reach if reader.bare(ahead) == ":"]
    for length in reversed(colons):  # a name may have a colon in it
        if names.exactly(reader.span(length)):
            return _speaker(reader, length)
    if _secret_first(reader) and not names.beginning(reader.bare()):
        return None
    # A colon after several words that begin with a verb, as in `note secret: …`, marks no speaker.
    if colons and (colons[0] == 1 or not reader.sees("verb", None)):
        return _speaker(reader, colons[0])
    return None


def _speaker(reader: Reader, length: int) -> str:
    """Takes so many tokens as one name, and the colon after them."""
    names, start, stop = reader.scope.names, reader.at, reader.stop
    reader.stop = start + length
    name = reader.name(names, "NAME")
    if name is None or not reader.is_done:
        reader.at, reader.is_spoken = start, True
        name = reader.name(names, "NAME")
        reader.is_spoken = False
    if name is None or not reader.is_done:
        reader.at = start
        raise reader.scope.unknown_name(reader.span(length))
    reader.stop = stop
    reader.mark(":")
    return name


def _secret_first(reader: Reader) -> int:
    """How many tokens `secret` or `secret:` takes, if a verb follows that it can keep from the players."""
    start = reader.at
    if not id_of(reader.text, "word", reader.bare(), ["secret"]):
        return 0
    length = 2 if reader.bare(1) == ":" else 1
    reader.at += length
    is_kept = reader.sees("verb", _KEPT_SECRET) is not None
    reader.at = start
    return length if is_kept else 0


def read_action(reader: Reader, speaker: str | None, is_inner: bool = False) -> Action:
    """From the verb to the end of the line, or of the inner line."""
    rules = reader.scope.rules
    secret = _secret_first(reader)
    reader.at += secret
    casting_word = read_casting_word(reader, speaker)
    name = CAST if casting_word else reader.term("verb", rules.verbs, "VERB")
    if name is None:
        raise _no_verb(reader)
    verb = rules.verbs[name]
    closing, slots = _closing(verb, rules), slots_of(verb)

    reader.fields = {"verb": name, "actor": _actor(reader, verb, speaker)}
    if casting_word == USE:
        reader.add("words", USE)
    if secret:
        reader.set("secret", True)
    reader.has_speaker = speaker is not None
    reader.keywords = grammar.keywords_in(f"{verb.grammar} {closing} dice advantage disadvantage")
    reader.closes = lambda its: _would_close(its, closing, slots)  # no cycle, which would hold the state
    reader.fillers = fillers_of(reader.text, name)
    _skip_personal_a(reader, verb)
    arguments = f"[{verb.grammar}]" if is_inner and AIMED in verb.tags else f"({verb.grammar})"
    try:
        grammar.read_to_end(reader, f"{arguments} {closing}", slots)
    except grammar.Mismatch:
        raise syntax_error(reader, grammar.Usage(reader.text, name, verb.grammar)) from None
    return Action(**reader.fields)


def read_clauses(reader: Reader, action: Action) -> Action | None:
    """The rest of the line as closing clauses for an action. None if nothing at all has been read."""
    verb = reader.scope.rules.verbs.get(action.verb)
    if verb is None:
        return None
    closing = _closing(verb, reader.scope.rules)
    reader.fields = {"verb": verb.id, "actor": action.actor}
    reader.keywords = grammar.keywords_in(f"{closing} dice advantage disadvantage")
    try:
        grammar.read_to_end(reader, closing, slots_of(verb))
    except grammar.Mismatch:
        if reader.at:
            raise syntax_error(reader, grammar.Usage(reader.text, verb.id, verb.grammar)) from None
    return Action(**reader.fields) if reader.at else None


def _closing(verb: Verb, rules: Ruleset) -> str:
    return "{" + "|".join([*clauses_of(verb, rules), "DICE_CLAUSE"]) + "}"


def clauses_of(verb: Verb, rules: Ruleset) -> list[str]:
    """What may close a line of this verb, beside its dice."""
    extra = ["EXTRA"] if HOSTILE in verb.tags else []
    return [*extra, "BONUS", "with WEAPON", "range RANGE", *rules.clauses] if verb.has_actor else []


def slots_of(verb: Verb) -> grammar.Slots:
    return {**_EVERY_VERBS_SLOTS, **verb.slots}


def _no_verb(reader: Reader) -> Refused:
    if reader.is_done:
        return reader.refusal("no-verb")
    verbs = [name for want in reader.wants if want.slot == "VERB" for name in want.options]
    return unknown_verb(reader.text, reader.span(1), verbs)


def unknown_verb(text: Catalogue, word: str, verbs: Iterable[str]) -> Refused:
    harmless = [name for name in verbs if name != "end"]  # a guess must not close the fight
    spellings = [each for each in spellings_of(text, "verb", harmless) if len(each) > 1]
    return Refused(text("refused.unknown-verb", word=word, guess=did_you_mean(word, spellings)))


def _actor(reader: Reader, verb: Verb, speaker: str | None) -> str | None:
    if speaker or not verb.has_actor:
        return speaker
    state = reader.scope.state
    actor = reader.scope.actor or state.initiative.active
    if actor is not None or verb.id == "next" or "ROLLERS" in verb.grammar:
        return actor
    if state.initiative.round is not None:
        raise reader.refusal("nobody-active")
    raise reader.refusal("not-started" if verb.cost and PREPARES not in verb.tags else "needs-name")


def _skip_personal_a(reader: Reader, verb: Verb) -> None:
    """Spanish says "atacar a Jones"."""
    if reader.is_spoken or reader.bare().lower() != "a" or not verb.grammar.startswith("NAME"):
        return
    spelled = plain(reader.tokens[reader.at - 1].text)
    english = [plain(s.text) for s in reader.text.spellings("verb") if s.id == verb.id and s.language == "en"]
    following, names = reader.bare(1), reader.scope.names
    if spelled not in english and following and not reader.at_keyword(1) and names.beginning(following):
        reader.at += 1


def _dice_clause(reader: Reader) -> bool:
    if not reader.keyword("dice"):
        return False
    if not reader.read("FACES"):
        raise grammar.Mismatch
    return True


def _would_close(reader: Reader, closing: str, slots: grammar.Slots) -> bool:
    before = reader.at, dict(reader.fields), list(reader.dice), list(reader.remarks)
    try:
        grammar.read(reader, closing, slots)
        reader.skip_fillers()
        return reader.is_done
    except (grammar.Mismatch, Refused):
        return False
    finally:
        reader.at, reader.fields, reader.dice, reader.remarks = before


def _inner(reader: Reader) -> bool:
    """A line within the line. It runs to the end, or to the outer line's `when`."""
    verbs = reader.scope.rules.verbs
    is_closing = reader.at_keyword() or integer(reader.bare(), signed=True) is not None
    if reader.is_done or is_closing or _is_at_target(reader):
        return reader.want("VERB", list(verbs), "verb")
    outer = reader.fields, reader.keywords, reader.closes, reader.stop, reader.fillers
    if "when" in reader.keywords:
        reader.keywords = frozenset({"when"})
        ends = (reader.at + ahead for ahead in range(reader.stop - reader.at) if reader.at_keyword(ahead))
        reader.stop = next(ends, reader.stop)
    if seen := reader.sees("verb", verbs):
        name, length = seen
        if "LINE" in verbs[name].grammar:
            raise reader.refusal("line-within-line", verb=reader.span(length))
    inner = read_action(reader, reader.fields["actor"], is_inner=True)
    reader.fields, reader.keywords, reader.closes, reader.stop, reader.fillers = outer
    return reader.set("inner", inner)


def _is_at_target(reader: Reader) -> bool:
    """A name, a cell or a length, which the outer line may take in an inner one's place."""
    token = reader.peek()
    if token is None or reader.sees("verb", reader.scope.rules.verbs):
        return False
    return token.text[:1].isdecimal() or bool(reader.scope.names.beginning(token.text))


def syntax_error(reader: Reader, usage: grammar.Usage) -> Refused:
    """Says where a line stopped fitting, and what would have fitted."""
    reader.at = max(reader.at, reader.furthest)
    wants = reader.wants if reader.at == reader.furthest else []
    token = reader.peek()
    if token is None:
        own = grammar.keywords_in(usage.grammar)  # others are those of a line within it, or of its clauses
        likeliest = sorted(wants, key=lambda want: 0 if want.slot else 1 + own.isdisjoint(want.options))
        missing = [_name_of(reader, want) for want in likeliest[:1]]
        return reader.refusal("incomplete", missing=missing, usage=usage)
    word = token.text
    if any(want.slot == "CELL" for want in wants) and CELL_PATTERN.fullmatch(word):
        return reader.refusal("no-map", cell=word)
    for want in wants:
        if want.slot in _UNKNOWN and not reader.at_keyword():
            return reader.refusal(
                _UNKNOWN[want.slot], word=word, guess=did_you_mean(word, _spellings(reader, want))
            )
    terms = [text for want in wants if want.section for text in _spellings(reader, want)]
    guess = did_you_mean(word, terms or [name for want in wants for name in want.options])
    for want in wants if word[:1].isalpha() and not reader.at_keyword() else ():
        if want.slot == "OPTION":
            options = [reader.text.term(name, "word") for name in want.options]
            return reworded(
                "not-understood", "phrase.unknown-option", word=word, guess=guess, options=options
            )
        if want.slot == "FIELD":
            verb = reader.text.term(reader.fields["verb"], "verb")
            return reworded("not-understood", "phrase.unknown-field", word=word, guess=guess, verb=verb)
    return reader.refusal("not-understood", word=word, guess=guess, usage=usage)


def _name_of(reader: Reader, want: Want) -> object:
    """A slot by its name, and keywords by the first of them."""
    if want.slot:
        return reader.text(f"slot.{want.slot}")
    return reader.text.term(next(iter(want.options)), "word")


def _spellings(reader: Reader, want: Want) -> list[str]:
    return spellings_of(reader.text, want.section, want.options) if want.section else list(want.options)


_EVERY_VERBS_SLOTS: grammar.Slots = {
    **SLOTS,
    "DICE_CLAUSE": Slot(_dice_clause, lambda *_: None),
    "LINE": Slot(_inner, lambda writer, action: action.inner and writer.inner(action.inner)),
}
