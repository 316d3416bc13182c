"""The table at one step, worded and ready to draw."""

import re
from functools import lru_cache
from itertools import count

from msgspec import Struct

from ...engine.dice import faces_of, parse
from ...engine.language import QUOTES
from ...engine.rules import DEAD, DOWN, Scene
from ...events import Asked, Effect
from ...events.text import say
from ...events.vocabulary.base import Cell
from ...projections.fold import FightState
from ...projections.renaming import as_shown
from ...replays.narration.phrases import Together, Wording
from ...replays.narration.standing import in_order, left_of_turn, memories, statuses_of
from .map_parts import MapPart, map_parts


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
    footprint: tuple[Cell, ...] = ()  # if it covers more than one cell
    image: str | None = None
    holding: str = ""
    statuses: tuple[str, ...] = ()
    down: bool = False
    secret: bool = False
    done: bool = False  # its turn in this round is over
    party: bool = False  # of a side in `players`


class QuestionCard(Struct):
    text: str
    options: list[str]  # each is the line that chooses it; none if dice are wanted
    dice: list[tuple[str, int]]  # each one's name and highest face
    takes_totals: bool  # in place of faces


class Marker(Struct):
    """Something that lies on the map."""

    at: Cell
    kind: str
    text: str


class Frame(Struct, omit_defaults=True):
    heading: str
    cards: list[Card]
    started: bool = False
    active: str | None = None
    next: str | None = None
    budget: list[str] = []
    outcome: str = ""
    ended: bool = False
    question: QuestionCard | None = None
    reminders: list[str] = []
    markers: list[Marker] = []
    map: dict[str, str] = {}  # the key of each of its parts


class FrameBuilder:
    """Makes scenes. From one step to the next most combatants do not change, so their cards are kept."""

    def __init__(self, words: Wording, language: str) -> None:
        self._words, self._language = words, language
        self._kept: dict[str, tuple[object, Card]] = {}

    def frame(self, state: FightState) -> Frame:
        state = as_shown(state)
        words, now, asked = self._words, state.initiative, state.pending.question
        scene = Scene(state, words.rules)
        initials = initials_of(tuple(state.combatants.side_of))
        ending = [
            *([words.told("winner", side=words.side(state.setting.winner))] if state.setting.winner else []),
            *([words.told("closed")] if state.setting.ended else []),
        ]
        heading = words.told("not-started") if now.round is None else words.round(now.round, now.surprise)
        cards = [self._card(scene, name, initials[name]) for name in in_order(state)]
        return Frame(
            heading=self._say(heading),
            cards=cards,
            started=now.round is not None,
            active=now.active,
            next=_next_up(scene, cards),
            budget=[*map(self._say, left_of_turn(state, now.active, words))] if now.active else [],
            outcome=self._say(Together(ending, " · ")),
            ended=bool(state.setting.ended),
            question=self._question(asked, state) if asked else None,
            reminders=[*map(self._say, memories(state, words))],
            markers=self._markers(state),
            map={name: part.key for name, part in self.map_parts(state).items()},
        )

    def map_parts(self, state: FightState) -> dict[str, MapPart]:
        return map_parts(Scene(state, self._words.rules).grid, self._words.rules, self._language)

    def _say(self, fact: object) -> str:
        return say(fact, self._language)

    def _card(self, scene: Scene, name: str, initials: str) -> Card:
        state = scene.state
        sheet, at = state.combatants.sheets.get(name), state.positions.at.get(name)
        figures = (
            state.combatants.side_of[name],
            at,
            state.initiative.counts.get(name),
            state.health.hp[name],
            sheet.max_hp if sheet else None,
            state.health.damage_taken[name],
            tuple(scene.cells(name)) if at and scene.span(name) > 1 else (),
            state.combatants.images.get(name),
        )
        effects, holding, ammo = state.conditions.on(name), state.gear.holding[name], state.gear.ammo[name]
        secret, done = name in state.combatants.secret, name in state.initiative.done
        party = state.setting.lists("players", state.combatants.side_of[name])
        facts = (initials, figures, effects, holding, ammo, party, secret, done)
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
            statuses=tuple(map(self._say, dead or statuses_of(state, name, words))),
            down=bool(self._having(DOWN, effects)),
            secret=secret,
            done=done,
            party=party,
        )
        self._kept[name] = facts, card
        return card

    def _having(self, trait: str, effects: tuple[Effect, ...]) -> list[str]:
        """The conditions among them that give a trait."""
        conditions = self._words.rules.conditions
        kinds = dict.fromkeys(effect.kind for effect in effects if not effect.label)
        return [kind for kind in kinds if kind in conditions and trait in conditions[kind].traits]

    def _question(self, asked: Asked, state: FightState) -> QuestionCard:
        options = [self._say(self._words.text.term(option, "word")) for option in asked.options]
        dice = [(f"d{sides}", faces_of(sides)[-1]) for sides in parse(asked.dice).sizes] if asked.dice else []
        takes_totals = state.setting.options.get("called_totals") is True
        return QuestionCard(self._say(self._words.question(asked)), options, dice, takes_totals)

    def _markers(self, state: FightState) -> list[Marker]:
        words = self._words
        weapons = [
            Marker(dropped.at, "weapon", self._say(words.weapon(dropped.weapon)))
            for dropped in state.gear.ground
            if dropped.at
        ]
        return weapons + [
            Marker(effect.cell, "danger", self._say(memory))
            for effect in state.conditions.all()
            if effect.cell and (memory := words.memory(effect))
        ]


def _next_up(scene: Scene, cards: list[Card]) -> str | None:
    """Of those who stand: an ally who may go at once, or else whoever follows in the order."""
    names, active = [card.name for card in cards], scene.state.initiative.active
    if active not in names:
        return None
    place = names.index(active)
    coming = [card.name for card in (*cards[place + 1 :], *cards[:place]) if not card.down]
    return min(coming, key=lambda name: not scene.rules.turns.is_up(scene, name), default=None)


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
