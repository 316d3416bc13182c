"""The table at one step, worded and ready to draw."""

import re
from functools import lru_cache
from itertools import count

from msgspec import Struct

from ...engine.lines.words.tokens import QUOTES
from ...engine.rules.units import DEAD, DOWN
from ...events import Asked, Effect
from ...events.vocabulary.base import Cell
from ...events.wording import say
from ...projections.table import Table
from ...replays.telling.phrases import Together, Wording
from ...replays.telling.standing import in_order, left_of_turn, memories, statuses_of


class Card(Struct, frozen=True, omit_defaults=True):
    name: str
    typed: str  # as a line must spell it
    initials: str
    side: str
    at: Cell | None = None
    initiative: int | None = None
    hp: int | None = None
    max_hp: int | None = None
    taken: int = 0
    holding: str = ""
    statuses: tuple[str, ...] = ()
    down: bool = False
    secret: bool = False
    done: bool = False  # its turn in this round is over


class Question(Struct):
    text: str
    options: list[str]  # each is the line that chooses it; none if dice are wanted


class Marker(Struct):
    """Something that lies on the map."""

    at: Cell
    kind: str
    text: str


class Scene(Struct, omit_defaults=True):
    heading: str
    cards: list[Card]
    started: bool = False
    active: str | None = None
    budget: list[str] = []
    outcome: str = ""
    question: Question | None = None
    reminders: list[str] = []
    markers: list[Marker] = []


class Stager:
    """Makes scenes. From one step to the next most combatants do not change, so their cards are kept."""

    def __init__(self, words: Wording, language: str) -> None:
        self._words, self._language = words, language
        self._kept: dict[str, tuple[object, Card]] = {}

    def scene(self, table: Table) -> Scene:
        words, now, asked = self._words, table.initiative, table.dialogue.question
        initials = initials_of(tuple(table.cast.side_of))
        ending = [
            *([words.told("winner", side=table.setting.winner)] if table.setting.winner else []),
            *([words.told("closed")] if table.setting.ended else []),
        ]
        heading = words.told("not-started") if now.round is None else words.round(now.round, now.surprise)
        return Scene(
            heading=self._say(heading),
            cards=[self._card(table, name, initials[name]) for name in in_order(table)],
            started=now.round is not None,
            active=now.active,
            budget=[*map(self._say, left_of_turn(table, now.active, words))] if now.active else [],
            outcome=self._say(Together(ending, " · ")),
            question=self._question(asked) if asked else None,
            reminders=[*map(self._say, memories(table, words))],
            markers=self._markers(table),
        )

    def _say(self, fact: object) -> str:
        return say(fact, self._language)

    def _card(self, table: Table, name: str, initials: str) -> Card:
        sheet = table.cast.sheets.get(name)
        figures = (
            table.cast.side_of[name],
            table.positions.at.get(name),
            table.initiative.counts.get(name),
            table.health.hp[name],
            sheet.max_hp if sheet else None,
            table.health.damage_taken[name],
        )
        effects, holding, ammo = table.conditions.on(name), table.gear.holding[name], table.gear.ammo[name]
        secret, done = name in table.cast.secret, name in table.initiative.done
        facts = (initials, figures, effects, holding, ammo, secret, done)
        if (kept := self._kept.get(name)) and kept[0] == facts:
            return kept[1]
        words = self._words
        weapons = [Together([words.weapon(w), words.aside([ammo[w]] if w in ammo else [])]) for w in holding]
        dead = [words.status(kind) for kind in self._having(DEAD, effects)]  # then the rest is of no account
        card = Card(
            name,
            as_typed(name),
            initials,
            *figures,
            holding=self._say(weapons),
            statuses=tuple(map(self._say, dead or statuses_of(table, name, words))),
            down=bool(self._having(DOWN, effects)),
            secret=secret,
            done=done,
        )
        self._kept[name] = facts, card
        return card

    def _having(self, trait: str, effects: tuple[Effect, ...]) -> list[str]:
        """The conditions among them that give a trait."""
        conditions = self._words.rules.conditions
        kinds = dict.fromkeys(effect.kind for effect in effects if not effect.label)
        return [kind for kind in kinds if kind in conditions and trait in conditions[kind].traits]

    def _question(self, asked: Asked) -> Question:
        options = [self._say(self._words.text.term(option, "word")) for option in asked.options]
        return Question(self._say(self._words.question(asked)), options)

    def _markers(self, table: Table) -> list[Marker]:
        words = self._words
        weapons = [
            Marker(dropped.at, "weapon", self._say(words.weapon(dropped.weapon)))
            for dropped in table.gear.ground
            if dropped.at
        ]
        return weapons + [
            Marker(effect.cell, "danger", self._say(memory))
            for effect in table.conditions.all()
            if effect.cell and (memory := words.memory(effect))
        ]


def as_typed(name: str) -> str:
    """Names are matched without their quotes, so those within can go."""
    if re.fullmatch(r"\w+(?: \w+)*", name):
        return name
    return '"{}"'.format("".join(letter for letter in name if letter not in QUOTES))


@lru_cache(maxsize=8)
def initials_of(names: tuple[str, ...]) -> dict[str, str]:
    """Two or three characters for each token, and no two alike. Who joined first chooses first."""
    initials: dict[str, str] = {}
    taken: set[str] = set()
    for name in names:
        words = re.findall(r"[^\W_]+", name) or [name]
        first, last = words[0][0].upper(), words[-1]
        if len(words) > 1 and last.isdigit():
            choices = [first + last[-3:], first + words[0][1:2] + last[-3:]]
        else:
            choices = [first + letter for letter in (last[0].upper() if words[1:] else "") + words[0][1:]]
        numbered = (f"{first}{number}" for number in count(2))
        free = next((choice for choice in choices or [first] if choice not in taken), None)
        initials[name] = free or next(choice for choice in numbered if choice not in taken)
        taken.add(initials[name])
    return initials
