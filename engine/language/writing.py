"""An action written back as a line, in either language, with whole names and without its dice."""

from collections.abc import Callable, Iterator
from typing import Any

from ...events import Action, Expiry, Status
from ...events.text import Phrase, say
from ...events.vocabulary.base import Value
from ..rules.ruleset import Ruleset
from ..rules.scene import spell_cell
from .grammar import JOINERS, Group, Piece, compile_grammar


class Written(Phrase):
    """The verb and what follows it. Whose line it is, is for the caller to say."""

    def __init__(self, action: Action, rules: Ruleset) -> None:
        self._action = action
        self._rules = rules

    def say(self, language: str) -> str:
        return " ".join(_Writer(self._action, self._rules, language).line())


class WrittenStatus(Phrase):
    def __init__(self, status: Status, rules: Ruleset) -> None:
        self._status = status
        self._rules = rules

    def say(self, language: str) -> str:
        status, text = self._status, self._rules.text
        words: list[object] = [f'"{status.kind}"' if status.label else text.term(status.kind, "condition")]
        if status.value:
            words.append(f"{status.value:+}" if status.label else status.value)
        words += [text.term(detail, "word", "kind") for detail in status.details]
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
        items = value if isinstance(value, tuple) else (str(value),)
        if not items:
            items = ("none",)
        return say([rules.text.term(item, "weapon", "word", "kind") for item in items], language)

    def _part(self, key: str, value: Any, language: str) -> str:
        written = WrittenValue(key, value, self._rules).say(language)
        return f"{say(self._rules.text.term(key, 'word'), language)} ({written})"


class _Writer:
    """Walks the verb's grammar, and takes each choice for which the action has something to say."""

    def __init__(self, action: Action, rules: Ruleset, language: str) -> None:
        self.action = action
        self.rules = rules
        self.language = language
        self.targets = list(action.targets)  # those not yet written

    def term(self, name: str, *sections: str) -> str:
        return say(self.rules.text.term(name, *sections), self.language)

    def word(self, name: str) -> str:
        return self.term(name, "word")

    def line(self) -> Iterator[str]:
        action = self.action
        yield self.term(action.verb, "verb")
        verb = self.rules.verbs.get(action.verb)
        grammar = verb.grammar if verb else "[NAMES]"
        yield from self.piece(compile_grammar(grammar))
        if "WEAPON" not in grammar and "GIFT" not in grammar:
            yield from self.piece(compile_grammar("with WEAPON"))
        yield from self.piece(compile_grammar("{range RANGE|swap OBJECT}"))
        for modifier in action.modifiers:
            yield f'{modifier.value:+} "{modifier.source}"' if modifier.label else f"{modifier.value:+}"
        yield from (self.word(edge.kind) for edge in action.edges)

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
        value = _SLOT_VALUES.get(slot, _subject)(self, self.action)
        return [] if value in (None, "", []) else [say(value, self.language)]

    def take_targets(self, count: int) -> list[str]:
        taken = self.targets[:count]
        del self.targets[:count]
        return taken

    def length(self, centimetres: int | None) -> object:
        return None if centimetres is None else self.rules.unit.of(centimetres)

    def weapon(self, name: str | None) -> str | None:
        return name and self.term(name, "weapon")

    def duration(self, expiry: Expiry) -> str:
        if expiry.of is None:
            rounds = self.rules.text("round.count", count=expiry.left).say(self.language)
            return f"{self.word('for')} {rounds}"
        moment = expiry.at.removeprefix("turn_")
        return f"{self.word('until')} {self.word(moment)} {self.word('of')} {expiry.of}"

    def setting(self, action: Action) -> str | None:
        if action.subject is None:
            return None
        path = ".".join(self.term(part, "word", "weapon") for part in action.subject.split("."))
        return f"{path} {WrittenValue(action.subject, action.value, self.rules).say(self.language)}"

    def gift(self, action: Action) -> str | None:
        weapon = self.weapon(action.weapon)
        return f"{weapon} x{action.number}" if action.number else weapon


def _subject(writer: _Writer, action: Action) -> object:
    return action.subject and writer.word(action.subject)


# What an action has for each slot of a grammar, if anything. Any other slot is its subject.
_SLOT_VALUES: dict[str, Callable[[_Writer, Action], object]] = {
    "NAME": lambda writer, _: writer.take_targets(1),
    "NAMES": lambda writer, action: writer.take_targets(len(action.targets)),
    "CROWD": lambda writer, action: writer.take_targets(len(action.targets)),
    "WEAPON": lambda writer, action: writer.weapon(action.weapon),
    "OBJECT": lambda writer, action: writer.weapon(action.swap),
    "GIFT": _Writer.gift,
    "CELL": lambda _, action: action.cell and spell_cell(action.cell),
    "LENGTH": lambda writer, action: writer.length(action.length),
    "RANGE": lambda writer, action: writer.length(action.range),
    "N": lambda _, action: action.number,
    "COUNT": lambda _, action: action.number,
    "DICE": lambda _, action: action.dice,
    "KIND": lambda writer, action: action.kind and writer.term(action.kind, "kind"),
    "TEXT": lambda _, action: action.text,
    "REMARK": lambda _, action: action.text,
    "QUOTE": lambda _, action: action.text and f'"{action.text}"',
    "NOTE": lambda _, action: None,  # the note is an event of its own, told next
    "LINE": lambda writer, action: action.inner and Written(action.inner, writer.rules),
    "STATUS": lambda writer, action: action.status and WrittenStatus(action.status, writer.rules),
    "DURATION": lambda writer, action: action.expiry and writer.duration(action.expiry),
    "SECRET": lambda writer, action: writer.word("secret") if action.secret else None,
    "ARRIVAL": lambda _, action: [entrant.name for entrant in action.entrants],
    "SIDE": lambda _, action: action.subject,
    "SETTING": _Writer.setting,
    "OPTION": _Writer.setting,
}
