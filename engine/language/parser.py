"""From a whole line to a command: a declaration, an answer, a revision or a query."""

import re
from contextlib import suppress

from attrs import evolve

from ...events import Asked
from ..errors import Refused
from ..rules.slots import Slot
from . import grammar
from .actions import read_action, read_speaker, syntax_error
from .commands import Answer, Command, Correct, Declare, Dispute, Query, Reroll, Settle, Several, UndoRedo
from .dice import read_faces
from .reader import Reader
from .scope import Scope
from .slots import SLOTS
from .writing import WrittenLine

REVISIONS = {
    "undo": "[COUNT|to STEP]",
    "redo": "[COUNT]",
    "amend": "STEP LINE",
    "insert": "STEP LINE",
    "strike": "STEP",
    "reroll": "[dice FACES]",
}
DISPUTES = {"dispute": "STEP [TEXT]", "settle": "STEP"}
QUERIES = {
    "state": "",
    "sheet": "[WHO]",
    "log": "[COUNT]",
    "explain": "[STEP]",
    "odds": "LINE",
    "whatif": "CORRECTION",
    "help": "[VERB]",
}
OTHER_VERBS = {**REVISIONS, **DISPUTES, **QUERIES, "force": "LINE"}
"""The verbs that no ruleset has, with their grammars."""

_NO_DECLARATIONS = (*REVISIONS, *DISPUTES, *QUERIES)
_STEP = re.compile(r"#?(?P<players>[pPjJ])?(?P<number>[0-9]{1,15})")


def parse(line: str, scope: Scope) -> Command:
    """Raises Refused if the line cannot be read."""
    reader = Reader(line, scope)
    try:
        return read_command(reader)
    except Refused as refused:
        return _as_spoken(reader.line, scope, refused)


def read_command(reader: Reader) -> Command:
    """Exactly."""
    asked = reader.scope.state.pending.question
    if reader.is_done:
        reader.want("VERB", [*reader.scope.rules.verbs, *OTHER_VERBS], "verb")
        return Query("nothing")
    speaker = read_speaker(reader)
    if asked and (answer := _answer(reader, asked, speaker)):
        return answer
    verb = None if speaker else reader.term("verb", _NO_DECLARATIONS, "VERB")
    if verb in QUERIES:
        return _query(reader, verb)
    if verb in DISPUTES:
        _arguments(reader, verb)
        step = reader.fields["step"]
        return Dispute(step, reader.fields.get("text", "")) if verb == "dispute" else Settle(step)
    if asked and verb in (None, "redo"):
        raise _waiting(reader, asked)
    return _revision(reader, verb) if verb else _declaration(reader, speaker)


def parse_correction(line: str, scope: Scope) -> Correct:
    """For the line inside `whatif`."""
    reader = Reader(line, scope)
    verb = reader.term("verb", REVISIONS)
    command = _revision(reader, verb) if verb else None
    if not isinstance(command, Correct):
        raise reader.refusal("not-a-correction")
    return command


def parse_declaration(line: str, scope: Scope) -> Declare:
    """For the line inside a correction or `odds`."""
    reader = Reader(line, scope)
    try:
        return _declaration(reader, read_speaker(reader))
    except Refused as refused:
        command = _as_spoken(reader.line, scope, refused)
        if isinstance(command, Several):
            raise reader.refusal("one-line-only") from None
        if not isinstance(command, Declare):
            raise
        return command


def parse_name(text: str, scope: Scope) -> str:
    """For what follows `sheet`."""
    reader = Reader(text, scope, is_spoken=True)
    try:
        grammar.read_to_end(reader, "NAME", SLOTS)
    except grammar.Mismatch:
        raise syntax_error(reader, grammar.Usage(reader.text, "sheet", QUERIES["sheet"])) from None
    name: str = reader.fields["targets"][0]
    return name


def parse_answer(line: str, scope: Scope) -> Answer | None:
    """For an amended answer. None if the line is anything else."""
    reader, asked = Reader(line, scope), scope.state.pending.question
    with suppress(Refused):
        return _answer(reader, asked, read_speaker(reader)) if asked else None
    return None


def _lead(reader: Reader, speaker: str | None) -> tuple[str | None, bool]:
    """Whose line it is, and whether it is forced."""
    forced = reader.term("verb", ["force"], "VERB") is not None
    return read_speaker(reader) if forced and not speaker else speaker, forced


def _declaration(reader: Reader, speaker: str | None, is_spoken: bool = False) -> Declare:
    speaker, forced = _lead(reader, speaker)
    if reader.sees("verb", OTHER_VERBS) and not reader.sees("verb", reader.scope.rules.verbs):
        raise reader.refusal("line-within-line", verb=reader.span(1))
    if read_faces(reader) or reader.sees("word", ["dice"]):
        raise reader.refusal("no-question")
    reader.is_spoken = is_spoken
    action = read_action(reader, speaker)
    return Declare(
        reader.line, action, tuple(reader.dice), forced, speaker is not None, tuple(reader.remarks)
    )


def _as_spoken(line: str, scope: Scope, refused: Refused) -> Command:
    """A line that begins with its verb may only have small words in it. Any other is heard as a sentence."""
    from .speech.examples import with_example  # most lines are exact, and this is slow to load

    reader, speaker, forced, typed = Reader(line, scope), None, False, None
    try:
        speaker, forced = _lead(reader, read_speaker(reader))
    except Refused:  # what is before the colon is nobody, so the sentence must account for it
        with suppress(Refused):
            return _heard(Reader(line, scope), None, False, None)
        raise refused from None
    verb = reader.sees("verb", None) or reader.sees("verb", scope.rules.verbs)  # which may have no spelling
    if reader.is_done or (verb and verb[0] in (*DISPUTES, "amend", "insert")):
        raise refused
    is_waiting = scope.state.pending.question is not None
    if verb and verb[0] in scope.rules.verbs and not is_waiting:
        lenient = Reader(line, scope)
        try:
            return _declaration(lenient, read_speaker(lenient), is_spoken=True)
        except Refused as other:
            furthest = other if lenient.furthest > reader.at + verb[1] else refused
            typed = with_example(furthest, verb[0], speaker, scope)
    elif verb or is_waiting or refused.code == "no-question":
        typed = refused
    if typed and typed.code in ("said-twice", "line-within-line"):
        raise typed
    return _heard(reader, speaker, forced, typed)


def _heard(reader: Reader, speaker: str | None, forced: bool, typed: Refused | None) -> Command:
    """The rest of the line. The exact lines that it stands for are read like any other."""
    from .speech.hearing import hear

    line, scope = reader.line, reader.scope
    heard = hear(line[reader.tokens[reader.at].start :], scope, speaker, typed)
    try:
        commands = [read_command(Reader(f"force {each}" if forced else each, scope)) for each in heard.lines]
    except Refused as refused:  # it may have been heard as another verb than the one that was typed
        raise typed or refused from None
    if not isinstance(first := commands[0], Declare):
        return evolve(first, text=line) if isinstance(first, UndoRedo) else first
    parts = [each for each in commands if isinstance(each, Declare)]
    if heard.doubted:
        lines = [WrittenLine(each, scope.rules) for each in parts]
        raise reader.refusal("half-understood", word=heard.doubted, lines=lines)
    if speaker and not any(speaker in (each.action.actor, *each.action.targets) for each in parts):
        raise typed or reader.refusal("another-speaker", name=speaker)
    parts[0] = evolve(first, text=first.text if parts[1:] else line, remarks=(*first.remarks, *heard.remarks))
    return Several(tuple(parts), heard.awaited) if parts[1:] or heard.awaited is not None else parts[0]


def _query(reader: Reader, verb: str) -> Query:
    _arguments(reader, verb)
    fields = reader.fields
    return Query(verb, fields.get("number", fields.get("step")), fields.get("text", ""))


def _revision(reader: Reader, verb: str) -> Command:
    _arguments(reader, verb)
    fields = reader.fields
    match verb:
        case "undo" | "redo":
            return UndoRedo(reader.line, verb, fields.get("number", 1), fields.get("step"))
        case "amend" | "insert" | "strike":
            return Correct(reader.line, verb, fields["step"], fields.get("text"))
    return Reroll(reader.line, tuple(reader.dice))


def _step(reader: Reader) -> bool:
    """Steps are counted without the limit that other numbers have."""
    if (found := read_step(reader.bare())) is None:
        return reader.want("STEP")
    reader.at += 1
    (number, is_players), convert = found, reader.scope.players_step
    return reader.set("step", convert(number) if is_players and convert else number)


def _rest(slot: str) -> Slot[Reader]:
    def read(reader: Reader) -> bool:
        return reader.want(slot) if reader.is_done else reader.set("text", reader.rest())

    return Slot(read)


_SLOTS = {
    **SLOTS,
    "STEP": Slot(_step),
    **{slot: _rest(slot) for slot in ("LINE", "CORRECTION", "VERB", "WHO")},
}


def _arguments(reader: Reader, verb: str) -> None:
    try:
        grammar.read_to_end(reader, OTHER_VERBS[verb], _SLOTS)
    except grammar.Mismatch:
        raise syntax_error(reader, grammar.Usage(reader.text, verb, OTHER_VERBS[verb])) from None


def _answer(reader: Reader, asked: Asked, speaker: str | None) -> Answer | None:
    """None if the line does not begin like an answer. One that begins so must be nothing else."""
    start = reader.at
    choice = reader.keyword(*asked.options) if asked.options else None
    if choice or not asked.options:
        reader.keyword("dice")
        read_faces(reader)
    if reader.at == start:
        return None
    if not reader.is_done or not (choice or reader.dice) or speaker not in (None, asked.to):
        raise _waiting(reader, asked)
    return Answer(reader.line, choice, tuple(reader.dice), tuple(reader.remarks))


def _waiting(reader: Reader, asked: Asked) -> Refused:
    if reader.scope.hides_secrets and (asked.secret or asked.to in reader.scope.state.combatants.secret):
        return reader.refusal("waiting")
    who = asked.to or reader.text("phrase.game-master")
    if asked.options:
        options = [reader.text.term(option, "word") for option in asked.options]
        return reader.refusal("waiting-for-choice", name=who, options=options)
    return reader.refusal("waiting-for-dice", name=who, dice=asked.dice)


def read_step(text: str) -> tuple[int, bool] | None:
    """Its number, and whether that is the players': `12` or `p12`, and in Spanish `j12`."""
    found = _STEP.fullmatch(text)
    return (int(found["number"]), bool(found["players"])) if found else None
