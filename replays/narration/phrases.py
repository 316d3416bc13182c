"""The pieces that narration is built from."""

import re
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Literal, NamedTuple, Self, TypeAlias

from msgspec.structs import replace

from ...engine.language import Written, WrittenStatus, side_name
from ...engine.rules import Ruleset, spell_cell
from ...events import Asked, Declared, Disputed, Edge, Effect, Expiry, Modifier, Rolled, Status
from ...events.renaming import Facts, with_names
from ...events.store.log import Log
from ...events.text import Message, Phrase, Term, say
from ...events.vocabulary.base import Cell
from ...projections.parts.combatants import Combatants
from ...projections.timeline import Timeline
from ..sources import rules_of

Style: TypeAlias = Literal[
    "title",
    "round",
    "line",
    "revision",
    "turn",
    "roll",
    "part",
    "verdict",
    "harm",
    "detail",
    "question",
    "reminder",
    "note",
    "block",
]

_MINUTES = {"days": 24 * 60, "hours": 60, "minutes": 1}


class Told(NamedTuple):
    """One row of narration. A `line` or `revision` heads its step; a `block` is laid out already."""

    style: Style
    phrase: Phrase
    step: int | None = None


class Together(Phrase):
    def __init__(self, parts: Iterable[object], between: str = "") -> None:
        self._parts, self._between = list(parts), between

    def say(self, language: str) -> str:
        return self._between.join(say(part, language) for part in self._parts)


class Spoken(Phrase):
    """An id's name, without the dashes that make it one word in a line. The table's own names keep theirs."""

    def __init__(self, name: Term | str) -> None:
        self._name = name

    def say(self, language: str) -> str:
        return self._name if isinstance(self._name, str) else re.sub("[-_]", " ", self._name.say(language))


def signed(value: int) -> str:
    return f"{value:+}".replace("-", "−")


class Wording:
    """One game's words for ids and figures."""

    def __init__(self, rules: Ruleset, combatants: Callable[[], Combatants] = Combatants) -> None:
        """`combatants` has the present names of those who have been renamed, and whose sheets are known."""
        self.rules, self.text, self._combatants = rules, rules.text, combatants

    @classmethod
    def of(cls, log: Log) -> Self:
        """With the names that the log ends on."""
        return cls(rules_of(log), cache(lambda: Timeline(log).state.combatants))

    def named(self, facts: Facts) -> Facts:
        """An event or a part of one, with everyone under the name that is shown."""
        return with_names(facts, self._combatants().names)

    def told(self, key: str, /, **facts: object) -> Message:
        return self.text(f"told.{key}", **facts)

    def line(self, declared: Declared) -> Phrase:
        """A declaration as it would be typed in full."""
        action = declared.action if declared.action.verb == "rename" else self.named(declared.action)
        line = Written(action, self.rules)
        return self.told("named", name=action.actor, line=line) if action.actor else line

    def length(self, centimetres: int | None) -> Message:
        return self.rules.length(centimetres or 0)

    def place(self, cell: Cell | None, key: str = "at-cell") -> object:
        return self.told(key, cell=spell_cell(cell)) if cell else ""

    def quote(self, text: str | None) -> object:
        return self.told("quoting", text=text) if text else ""

    def aside(self, parts: Sequence[object], between: str = ", ") -> object:
        """In brackets, after a space; nothing if there is nothing."""
        return self.told("aside", text=Together(parts, between)) if parts else ""

    def who(self, name: str | None) -> object:
        return self._combatants().name_of(name) if name else self.told("game-master")

    def side(self, name: str | None) -> object:
        return name and side_name(name)

    def weapon(self, name: str) -> Phrase:
        return Spoken(self.text.term(name, "weapon"))

    def purpose(self, name: str | None, weapon: str | None = None) -> Phrase:
        purpose = self.text.term(name, "purpose", "word", "power", "condition") if name else ""
        return Together([purpose, self.aside([self.weapon(weapon)] if weapon else [])])

    def source(self, factor: Modifier | Edge) -> Phrase:
        name = self.text.term(factor.source, "source", "condition", "word", "power")
        details = []
        if isinstance(factor, Modifier):
            if factor.label:  # the table's own words
                is_a_powers = f"power.{factor.source}" in self.text
                name = self.text.term(factor.source, "power") if is_a_powers else factor.source
            elif f"source.{factor.source}-{factor.detail}" in self.text:  # the detail says what it is
                name = self.text.term(f"{factor.source}-{factor.detail}", "source")
            if factor.detail:
                details.append(self.text.term(factor.detail, "source", "word", "kind"))
        return Together([name, self.aside(details)])

    def modifiers(self, modifiers: Iterable[Modifier]) -> list[Phrase]:
        return [self._modifier(each) for each in modifiers]

    def _modifier(self, modifier: Modifier) -> Phrase:
        if modifier.source == "constant" and not modifier.label:  # a plain number in the dice needs no name
            return Together([signed(modifier.value)])
        return Together([signed(modifier.value), self.source(modifier)], " ")

    def total(self, roll: Rolled) -> object:
        """The players get only the dice of one whose sheet they lack, whether or not it adds anything."""
        known = self._combatants()
        unknown = known.group_of.keys() - known.sheets.keys()
        is_bare = not roll.modifiers and roll.against is None
        is_hidden = is_bare and any(roll.roller in (name, known.name_of(name)) for name in unknown)
        return self.told("before-hidden", total=roll.total) if is_hidden else roll.total

    def edges(self, edges: Iterable[Edge]) -> list[Message]:
        sources: dict[str, list[Phrase]] = {}
        for edge in edges:
            sources.setdefault(edge.kind, []).append(self.source(edge))
        return [
            self.told("edge", kind=self.text.term(kind, "word"), sources=names)
            for kind, names in sources.items()
        ]

    def status(self, kind: str, label: bool = False) -> Phrase:
        return WrittenStatus(Status(kind, label=label), self.rules)

    def effect(self, effect: Effect) -> Phrase:
        """With all that it does."""
        status = Status(effect.kind, effect.value, effect.details, effect.label)
        return WrittenStatus(replace(status, riders=effect.riders, save_ends=effect.save_ends), self.rules)

    def duration(self, expiry: Expiry) -> Message:
        """The time that is left."""
        if expiry.of is None or expiry.left > 1:
            return self.told("for-rounds", rounds=self.span(expiry.left))
        is_next = expiry.at == "turn_end" and expiry.left
        return self.told(
            "until-next-turn_end" if is_next else f"until-{expiry.at}", name=self.named(expiry).of
        )

    def span(self, rounds: int) -> Message:
        """In the largest unit of which it is exactly one, or at least two. A minute is still counted out."""
        minutes = rounds / self.rules.rounds_a_minute if self.rules.rounds_a_minute else 0
        for unit, length in _MINUTES.items() if minutes >= 2 else ():
            if minutes == length or minutes >= 2 * length:
                span = self.text(f"round.{unit}", count=round(minutes / length))
                return self.text("round.about", span=span) if minutes % length else span
        return self.text("round.count", count=rounds)

    def memory(self, effect: Effect) -> Message | None:
        """For what a rule remembers and the table should keep in mind, such as a fuse or a readied action."""
        if effect.listed or f"memory.{effect.kind}" not in self.text:
            return None
        effect = self.named(effect)
        return self.text(
            f"memory.{effect.kind}",
            bearer=effect.bearer,
            source=self.who(effect.source),
            target=effect.target,
            details=[self.text.term(detail, "weapon", "word") for detail in effect.details],
            place=self.place(effect.cell),
            text=self.quote(effect.text),
            action=effect.action and Written(effect.action, self.rules),
            left=effect.expiry.left if effect.expiry else 0,
        )

    def question(self, asked: Asked) -> Message:
        key, asked = f"question.{asked.question}", self.named(asked)
        if asked.about and f"{key}-about" in self.text:
            key += "-about"
        question = self.text(
            key if key in self.text else "question.other",  # its game is not installed
            to=self.who(asked.to),
            about=asked.about,
            dice=asked.dice and re.sub("^2d20k[hl]1$", "2d20", asked.dice),  # the situation says which counts
            purpose=self.purpose(asked.purpose),
            situation=self.aside([*self.modifiers(asked.modifiers), *self.edges(asked.edges)]),
        )
        options = [self.text.term(option, "word") for option in asked.options]
        return self.told("choose", question=question, options=options) if options else question

    def dispute(self, disputed: Disputed) -> Message:
        by = self.aside([self.told("by", by=disputed.by)] if disputed.by else [])
        return self.told("disputed", target=disputed.target, by=by, text=self.quote(disputed.text))

    def round(self, number: int, surprise: str | None = None) -> Message:
        key = "round.surprise" if surprise else "round.title"
        return self.text(key, round=number, side=self.side(surprise))
