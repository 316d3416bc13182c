"""An action written back as a line, in either language, with whole names and without its dice."""

from collections.abc import Callable, Iterator

from ...events import Action, Expiry, Status
from ...events.vocabulary.base import Value
from ...events.wording import Phrase, say
from ..rules.ruleset import Ruleset
from ..rules.scene import spell_cell
from .grammar import JOINERS, Group, Piece, compile_grammar


class Written(Phrase):
    """The verb and what follows it. Whose line it is, is for the caller to say."""

    def __init__(self, action: Action, rules: Ruleset) -> None:
        self._action, self._rules = action, rules

    def say(self, language: str) -> str:
        return " ".join(_Writer(self._action, self._rules, language).line())


class WrittenStatus(Phrase):
    def __init__(self, status: Status, rules: Ruleset) -> None:
        self._status, self._rules = status, rules

    def say(self, language: str) -> str:
        return " ".join(_Writer(Action("", status=self._status), self._rules, language).slot("STATUS"))


class WrittenValue(Phrase):
    """A field's or option's value. `field` is its path, by which lengths are known."""

    def __init__(self, field: str, value: Value, rules: Ruleset) -> None:
        self._field, self._value, self._rules = field, value, rules

    def say(self, language: str) -> str:
        value, rules = self._value, self._rules
        if isinstance(value, bool):
            return say(rules.text.term("yes" if value else "no", "word"), language)
        if isinstance(value, int):
            return say(rules.unit.of(value) if self._field in rules.length_fields else value, language)
        items = value if isinstance(value, tuple) else [str(value)]
        return say([rules.text.term(item, "weapon", "word", "kind") for item in items or ["none"]], language)


class _Writer:
    """Walks the verb's grammar, and takes each choice for which the action has something to say."""

    def __init__(self, action: Action, rules: Ruleset, language: str) -> None:
        self.action, self.rules, self.language = action, rules, language
        self.targets = list(action.targets)

    def term(self, name: str, *sections: str) -> str:
        return say(self.rules.text.term(name, *sections or ("word",)), self.language)

    def line(self) -> Iterator[str]:
        action = self.action
        yield self.term(action.verb, "verb")
        grammar = verb.grammar if (verb := self.rules.verbs.get(action.verb)) else "[NAMES]"
        yield from self.piece(compile_grammar(grammar))
        if "WEAPON" not in grammar and "GIFT" not in grammar:
            yield from self.piece(compile_grammar("with WEAPON"))
        yield from self.piece(compile_grammar("{range RANGE|swap OBJECT}"))
        for modifier in action.modifiers:
            yield f'{modifier.value:+} "{modifier.source}"' if modifier.label else f"{modifier.value:+}"
        yield from (self.term(edge.kind) for edge in action.edges)

    def piece(self, piece: Piece) -> list[str]:
        if not isinstance(piece, Group):
            return self.slot(piece) if piece.isupper() else [self.term(piece)] * (piece in self.action.words)
        written: list[str] = []
        for choice in piece.choices:
            if not written or piece.bracket == "{":
                written += self.sequence(choice)
        return written

    def sequence(self, pieces: tuple[Piece, ...]) -> list[str]:
        written: list[str] = []
        joiner = None
        for piece in pieces:
            if piece in JOINERS:
                joiner = self.term(str(piece))
            elif words := self.piece(piece):
                written += [joiner, *words] if joiner else words
                joiner = None
            elif isinstance(piece, str) and piece.islower():
                break  # another choice was taken
        return written

    def slot(self, slot: str) -> list[str]:
        if slot in ("NAME", "NAMES", "CROWD"):
            taken = self.targets[:1] if slot == "NAME" else self.targets[:]
            del self.targets[: len(taken)]
            return [", ".join(taken)] if taken else []
        value = _FIELDS.get(slot, _subject)(self, self.action)
        return [say(value, self.language)] if value not in (None, "", []) else []

    def length(self, centimetres: int | None) -> object:
        return None if centimetres is None else self.rules.unit.of(centimetres)

    def weapon(self, name: str | None) -> str | None:
        return name and self.term(name, "weapon")

    def status(self, status: Status | None) -> str | None:
        if status is None:
            return None
        name = f'"{status.kind}"' if status.label else self.term(status.kind, "condition")
        value = [f"{status.value:+}" if status.label else str(status.value)] if status.value else []
        return " ".join([name, *value, *(self.term(detail, "word", "kind") for detail in status.details)])

    def duration(self, expiry: Expiry | None) -> str | None:
        if expiry is None:
            return None
        if expiry.of is None:
            return (
                f"{self.term('for')} {self.rules.text('round.count', count=expiry.left).say(self.language)}"
            )
        return " ".join([*map(self.term, ("until", expiry.at.removeprefix("turn_"), "of")), expiry.of])

    def setting(self, action: Action) -> str | None:
        if action.subject is None:
            return None
        path = ".".join(self.term(part, "word", "weapon") for part in action.subject.split("."))
        return f"{path} {WrittenValue(action.subject, action.value, self.rules).say(self.language)}"

    def gift(self, action: Action) -> str | None:
        return (
            f"{self.weapon(action.weapon)} x{action.number}" if action.number else self.weapon(action.weapon)
        )


def _subject(writer: _Writer, action: Action) -> object:
    return action.subject and writer.term(action.subject)


_FIELDS: dict[str, Callable[[_Writer, Action], object]] = {
    "WEAPON": lambda writer, action: writer.weapon(action.weapon),
    "OBJECT": lambda writer, action: writer.weapon(action.swap),
    "CELL": lambda _, action: action.cell and spell_cell(action.cell),
    "LENGTH": lambda writer, action: writer.length(action.length),
    "RANGE": lambda writer, action: writer.length(action.range),
    "KIND": lambda writer, action: action.kind and writer.term(action.kind, "kind"),
    "QUOTE": lambda _, action: action.text and f'"{action.text}"',
    "LINE": lambda writer, action: action.inner and Written(action.inner, writer.rules),
    "STATUS": lambda writer, action: writer.status(action.status),
    "DURATION": lambda writer, action: writer.duration(action.expiry),
    "SECRET": lambda writer, action: writer.term("secret") if action.secret else None,
    "NOTE": lambda _, action: None,  # the note is an event of its own, told next
    "ARRIVAL": lambda _, action: [entrant.name for entrant in action.entrants],
    "GIFT": _Writer.gift,
    "DICE": lambda _, action: action.dice,
    "SIDE": lambda _, action: action.subject,
    **dict.fromkeys(("SETTING", "OPTION"), _Writer.setting),
    **dict.fromkeys(("N", "COUNT"), lambda _, action: action.number),
    **dict.fromkeys(("TEXT", "REMARK"), lambda _, action: action.text),
}
