"""The game master's damage, healing and rests."""

from ...events import Action, Save
from ..dice.notation import parse
from ..language.reader import Reader
from ..language.slots import SLOTS
from ..language.statuses import read_save
from ..rules import health, resting
from ..rules.checks import Check
from ..rules.damage import Damage, roll_by_type
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.saves import lessened_by_save, roll_save
from ..rules.slots import LineWriter, Slot
from ..rules.verbs import verb


def _amount(play: Play, action: Action) -> Damage:
    """Rolled once, for everyone named."""
    assert action.dice is not None
    notation = parse(action.dice)
    if not notation.sizes and notation.constant < 0:
        play.refuse("negative-amount", amount=notation.constant)
    return roll_by_type(play, action.dice, Check(action.actor, action.verb)).at_least(0)


def _kind(reader: Reader) -> bool:
    """A closing `half` stands where a type could, so it is said which of the two it is."""
    if reader.sees("word", ["half"]) and not reader.peek(1):
        reader.remark("half", word=reader.bare())
    return reader.read("KIND")


def _save(reader: Reader) -> bool:
    save = read_save(reader)
    return reader.set("subject", save.stat) and reader.set("number", save.dc)


def _write_save(writer: LineWriter, action: Action) -> str | None:
    return action.subject and f"{writer.word(action.subject)} {writer.word('dc')} {action.number}"


@verb(
    "damage",
    "NAMES DICE [TYPE] {half|save SAVE}",
    slots={"TYPE": Slot(_kind, SLOTS["KIND"].write), "SAVE": Slot(_save, _write_save)},
)
def damage(play: Play, action: Action) -> None:
    """With a save, `half` only says what a success does."""
    save = Save(action.subject, action.number) if action.subject and action.number is not None else None
    kind = action.kind or next((kind for kind, _ in parse(action.dice or "0").parts if kind), None)
    saved = [target for target in action.targets if save and roll_save(play, target, save, kind)]
    amount = _amount(play, action)
    with play.as_one_blow():
        for target in action.targets:
            if save:
                changes = lessened_by_save(play, target, save, amount, made=target in saved)
            else:
                changes = [health.halved(amount)] if "half" in action.words else []
            health.hurt(play, target, amount, "ruling", action.actor, action.kind, changes)


@verb("heal", "NAMES DICE")
def heal(play: Play, action: Action) -> None:
    amount = _amount(play, action).total
    for target in action.targets:
        health.heal(play, target, amount, "ruling")


@verb("rest", "NAMES")
def rest(play: Play, action: Action) -> None:
    for name in action.targets:
        resting.rest(play, name)


CONTENTS: Contents = (damage, heal, rest)
