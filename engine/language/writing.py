"""An action written back as a line, in either language, with whole names and without its dice."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ...events import Action, Declared, Expiry, Rider, Rolled, Status
from ...events.renaming import with_names
from ...events.text import Phrase, say
from ...events.vocabulary.base import Value
from ...projections.fold import FightState
from ..dice.supply import given_for, spell_given
from ..rules.lingering import EACH_TURN, TURN
from ..rules.powers import CAST, USE
from ..rules.ruleset import Ruleset
from ..rules.verbs import Verb
from .actions import clauses_of, slots_of
from .commands import Declare
from .dice import read_faces
from .grammar import JOINERS, Group, Piece, compile_grammar, slots_in
from .reader import Reader
from .scope import Scope

_KIND = re.compile(r"\[([^\]]+)\]")
_UNKNOWN_VERB = Verb("", "[NAMES]", lambda *_: None, needs_actor=True)


class Written(Phrase):
    """The verb and what follows it. Whose line it is, is for the caller to say."""

    def __init__(self, action: Action, rules: Ruleset) -> None:
        self._action = action
        self._rules = rules

    def with_names(self, names: Mapping[str, str]) -> "Written":
        return Written(with_names(self._action, names), self._rules)

    def say(self, language: str) -> str:
        return " ".join(Writer(self._action, self._rules, language).line())


class WrittenLine(Phrase):
    """A declaration as it could be typed, in backticks."""

    def __init__(self, command: Declare, rules: Ruleset) -> None:
        self._command = command
        self._rules = rules

    def with_names(self, names: Mapping[str, str]) -> "WrittenLine":
        return WrittenLine(self._command.with_names(names), self._rules)

    def say(self, language: str) -> str:
        action, dice = self._command.action, self._command.dice
        speaker = [f"{action.actor}:"] if self._command.named else []
        faces = (
            [say(self._rules.text.term("dice", "word"), language), *map(spell_given, dice)] if dice else []
        )
        return "`" + " ".join([*speaker, Written(action, self._rules).say(language), *faces]) + "`"


class WrittenStatus(Phrase):
    def __init__(self, status: Status, rules: Ruleset) -> None:
        self._status = status
        self._rules = rules

    def say(self, language: str) -> str:
        status, text = self._status, self._rules.text
        is_a_powers = f"power.{status.kind}" in text
        label = say(text.term(status.kind, "power"), language) if is_a_powers else status.kind
        words: list[object] = [f'"{label}"' if status.label else text.term(status.kind, "condition")]
        if status.value:
            words.append(f"{status.value:+}" if status.label else status.value)
        words += [text.term(detail, "power", "word", "kind", "weapon") for detail in status.details]
        for rider in status.riders:
            words += self._rider(rider)
        if save := status.save_ends:
            words += [text.term("save-ends", "word"), text.term(save.stat, "word"), save.dc]
        return " ".join(say(word, language) for word in words)

    def _rider(self, rider: Rider) -> list[object]:
        text = self._rules.text
        what = text.term(rider.edge, "word") if rider.edge else WrittenDice(rider.amount or "", self._rules)
        return [what, text.term(EACH_TURN if rider.on == TURN else rider.on, "word")]


class WrittenDice(Phrase):
    """With its types of damage in the reader's language."""

    def __init__(self, dice: str, rules: Ruleset) -> None:
        self._dice, self._text = dice, rules.text

    def say(self, language: str) -> str:
        return _KIND.sub(lambda found: f"[{say(self._text.term(found[1], 'kind'), language)}]", self._dice)


class WrittenDuration(Phrase):
    def __init__(self, expiry: Expiry, rules: Ruleset) -> None:
        self._expiry, self._text = expiry, rules.text

    def say(self, language: str) -> str:
        expiry, text = self._expiry, self._text
        if expiry.of is None and expiry.left:
            words = [text.term("for", "word"), text("round.count", count=expiry.left)]
        else:
            ids = ["until", expiry.at.rpartition("_")[2], "of" if expiry.of else "this-round"]
            words = [*(text.term(each, "word") for each in ids), *filter(None, [expiry.of])]
        return " ".join(say(word, language) for word in words)


class WrittenValue(Phrase):
    """A field's or option's value. `field` is its path, by which lengths are known."""

    def __init__(self, field: str, value: Value, rules: Ruleset) -> None:
        self._field = field
        self._value = value
        self._rules = rules

    def say(self, language: str) -> str:
        value, rules = self._value, self._rules
        if isinstance(value, bool):
            return say(rules.text.term("yes" if value else "no", "word"), language)
        if isinstance(value, int):
            return say(rules.unit.of(value) if self._field in rules.length_fields else value, language)
        if isinstance(value, dict):
            return ", ".join(self._part(key, part, language) for key, part in value.items())
        if value and isinstance(value, tuple | list):
            return say([WrittenValue(self._field, item, rules) for item in value], language)
        sections = ("power",) if self._field in rules.power_lists else ("weapon", "word", "kind", "condition")
        return say(rules.text.term(str(value or "none"), *sections, "word"), language)

    def _part(self, key: str, value: Any, language: str) -> str:
        written = WrittenValue(f"{self._field}.{key}", value, self._rules).say(language)
        return f"{say(self._rules.text.term(key, 'word'), language)} ({written})"


class Writer:
    """Walks the verb's grammar, and takes each choice for which the action has something to say."""

    def __init__(self, action: Action, rules: Ruleset, language: str) -> None:
        self.action = action
        self.rules = rules
        self.language = language
        self.verb = rules.verbs.get(action.verb, _UNKNOWN_VERB)
        self.slots = slots_of(self.verb)
        self.targets = list(action.targets)  # those not yet written

    def term(self, name: str, *sections: str) -> str:
        return say(self.rules.text.term(name, *sections), self.language)

    def word(self, name: str) -> str:
        return self.term(name, "word")

    def line(self) -> Iterator[str]:
        is_used = self.action.verb == CAST and USE in self.action.words
        yield self.term(USE, "casting") if is_used else self.term(self.action.verb, "verb")
        yield from self.piece(compile_grammar(self.verb.grammar))
        written = set(slots_in(self.verb.grammar))
        for clause in sorted(clauses_of(self.verb, self.rules), key=lambda clause: clause == "BONUS"):
            if written.isdisjoint(slots_in(clause)):
                yield from self.piece(compile_grammar(clause))

    def inner(self, action: Action) -> Phrase:
        return Written(action, self.rules)

    def piece(self, piece: Piece) -> list[str]:
        if isinstance(piece, Group):
            return self.group(piece)
        if piece.isupper():
            return self.slot(piece)
        return [self.word(piece)] if piece in self.action.words else []

    def group(self, group: Group) -> list[str]:
        written: list[str] = []
        for choice in group.choices:
            if not written or group.bracket == "{":
                written += self.sequence(choice)
        return written

    def sequence(self, pieces: tuple[Piece, ...]) -> list[str]:
        written: list[str] = []
        joiner = None
        for piece in pieces:
            if piece in JOINERS:
                joiner = self.word(str(piece))
            elif words := self.piece(piece):
                written += [joiner, *words] if joiner else words
                joiner = None
            elif isinstance(piece, str) and piece.islower():
                break  # another choice was taken
        return written

    def slot(self, slot: str) -> list[str]:
        value = self.slots[slot].write(self, self.action)
        return [] if value in (None, "", []) else [say(value, self.language)]

    def take_targets(self, count: int) -> list[str]:
        taken = self.targets[:count]
        del self.targets[:count]
        return taken

    def length(self, centimetres: int | None) -> object:
        return None if centimetres is None else self.rules.unit.of(centimetres)


def with_dice_in_force(declared: Declared, rolls: Sequence[Rolled], rules: Ruleset) -> str:
    """Its text as typed. If it has been played again, its `dice` are those that now count."""
    if not (declared.replaces and declared.text and (rolls or declared.rerolls)):
        return declared.text
    reader = Reader(declared.text, Scope(FightState(), rules))
    reader.fields = {"verb": declared.action.verb, "dice": declared.action.dice}
    line, keyword = reader.line, "dice"
    for place, token in enumerate(reader.tokens):
        reader.at = place
        if reader.keyword("dice") and read_faces(reader):
            line, keyword = reader.line[: token.start] + reader.rest(), token.text
    faces = " ".join(map(spell_given, given_for(rolls))).rstrip("_ ")
    return f"{line.strip()} {keyword} {faces}".strip() if faces else line.strip()
