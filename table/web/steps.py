"""A past step as its dialog shows it: what can be changed in it, and the line that changes it."""

from collections.abc import Iterator
from itertools import pairwise, takewhile
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from ...engine.decide import locate
from ...engine.dice import as_drawn, given_for, rolls_in, spell_given, unmodified
from ...engine.language import QUOTES, Written, with_dice_in_force
from ...engine.rules import Cover
from ...events import Action, Answered, Asked, Damaged, Edge, Modifier, Rolled
from ...events.renaming import with_names
from ...events.text import say
from ...projections.history import History
from ...replays.narration.phrases import Together, Wording
from .scenes import as_typed

_RULING = "ruling"  # the source of a line's own bonus, where it gives no reason

Option = tuple[str, str]  # what to send, and what to show


class Bonus(Struct):
    value: int
    reason: str = ""


class Roll(Struct):
    label: str
    faces: list[int]  # or the one total that was called


class Choice(Struct):
    step: int
    question: str
    chosen: str
    options: list[str]


class Changeable(Struct):
    """Whatever a step does not have is empty or None."""

    step: int
    typed: str  # with the dice in force
    combatants: list[Option]
    conditions: list[str]  # any kinds of cover first
    has_cover: bool
    subject: str | None  # whom something forgotten is likeliest to be for
    targets: list[str]
    weapon: str | None
    weapons: list[Option]
    amount: str | None
    bonuses: list[Bonus] | None
    edge: str
    rolls: list[Roll]
    choices: list[Choice]


class Amendment(Struct, forbid_unknown_fields=True):
    """Only what has been changed."""

    targets: list[str] | None = None
    weapon: str | None = None
    amount: str | None = None
    bonuses: list[Bonus] | None = None
    edge: Literal["", "advantage", "disadvantage"] | None = None
    faces: dict[int, list[int]] = {}  # by the roll's place


class PastStep:
    """The declaration in force that a step's number stands for. Raises Refused if there is none."""

    def __init__(self, history: History, number: int, words: Wording, language: str) -> None:
        self._words, self._language = words, language
        cursor = history.cursor()
        self._declared = locate(history, cursor, number)
        self._then = history.state_at(self._declared.parent)
        own, *later = history.chain_from(self._declared.step, cursor.head)
        answers = takewhile(lambda step: step.kind == "answer", later)
        self._events = [event for step in (own, *answers) for event in step.events()]
        self._rolls = as_drawn(rolls_in(self._events))
        self._own_rolls = rolls_in(own.events())
        known = self._then.combatants
        self._shown = {name: known.names.get(name, name) for name in known.side_of}
        self._typed = {name: as_typed(shown) for name, shown in self._shown.items()}

    def changeable(self) -> Changeable:
        action, words = self._declared.action, self._words
        verb = words.rules.verbs.get(action.verb)
        used = (roll.weapon for roll in self._rolls if roll.weapon and roll.roller == action.actor)
        weapon = (action.weapon or next(used, None)) if action.actor else None
        at_hand = dict.fromkeys(
            [weapon, *self._then.gear.carried.get(action.actor or "", ())] if weapon else []
        )
        bonuses = [Bonus(each.value, each.source if each.label else "") for each in action.modifiers]
        listed = {kind: its for kind, its in words.rules.conditions.items() if its.listed}
        covers = [self._term(kind, "condition") for kind, its in listed.items() if issubclass(its, Cover)]
        others = sorted({self._term(kind, "condition") for kind in listed}.difference(covers))
        struck = (event.target for event in self._events if isinstance(event, Rolled | Damaged))
        concerned = (*action.targets, *struck, action.actor)
        return Changeable(
            step=self._declared.step,
            typed=with_dice_in_force(self._declared, self._own_rolls, words.rules),
            combatants=[(self._typed[name], shown) for name, shown in self._shown.items()],
            conditions=[*covers, *others],
            has_cover=bool(covers),
            subject=next((self._typed[name] for name in concerned if name and name in self._typed), None),
            targets=[self._typed.get(name, name) for name in action.targets],
            weapon=weapon,
            weapons=[(each, say(words.weapon(each), self._language)) for each in at_hand],
            amount=action.dice,
            bonuses=bonuses if verb and verb.has_actor and self._is_rolled_by(action.actor) else None,
            edge=action.edges[0].kind if action.edges else "",
            rolls=[self._roll(roll) for roll in self._rolls],
            choices=list(self._choices()),
        )

    def line_for(self, change: Amendment) -> str:
        """What follows `amend STEP`. The dice that it leaves unsaid are kept."""
        action = with_names(self._declared.action, self._typed)
        amended = _amended(action, change)
        dice = self._dice_clause(change.faces)
        if dice and amended == action:
            return dice
        return f"{Written(amended, self._words.rules).say(self._language)} {dice}".strip()

    def _is_rolled_by(self, actor: str | None) -> bool:
        return any(roll.roller == actor for roll in self._rolls)

    def _roll(self, roll: Rolled) -> Roll:
        words = self._words
        label = Together([words.who(roll.roller), words.purpose(roll.purpose), roll.dice], " · ")
        faces = [unmodified(roll)] if roll.origin == "called" else list(roll.faces)
        return Roll(label.say(self._language), faces)

    def _choices(self) -> Iterator[Choice]:
        for asked, answered in pairwise(self._events):
            if isinstance(asked, Asked) and isinstance(answered, Answered) and answered.choice:
                question = say(self._words.question(replace(asked, options=())), self._language)
                options = [self._term(option, "word") for option in asked.options]
                yield Choice(answered.step, question, self._term(answered.choice, "word"), options)

    def _dice_clause(self, changed: dict[int, list[int]]) -> str:
        if not changed:
            return ""
        faces: list[str] = []
        for place, roll in enumerate(self._rolls):
            if place in changed:
                faces += [f"={face}" if roll.origin == "called" else str(face) for face in changed[place]]
            else:
                faces += map(spell_given, given_for([roll]))
        return " ".join([self._term("dice", "word"), *faces]).rstrip("_ ")

    def _term(self, name: str, section: str) -> str:
        return say(self._words.text.term(name, section), self._language)


def _amended(action: Action, change: Amendment) -> Action:
    action = replace(
        action,
        targets=tuple(change.targets or action.targets),
        weapon=change.weapon or action.weapon,
        dice=change.amount or action.dice,
    )
    if change.bonuses is not None:
        action = replace(action, modifiers=tuple(_modifier(each) for each in change.bonuses if each.value))
    if change.edge is not None:
        action = replace(action, edges=(Edge(_RULING, change.edge),) if change.edge else ())
    return action


def _modifier(bonus: Bonus) -> Modifier:
    reason = "".join(letter for letter in bonus.reason if letter not in QUOTES).strip()
    return Modifier(reason or _RULING, bonus.value, label=bool(reason))
