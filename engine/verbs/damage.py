"""The game master's damage, healing and rests."""

from ...events import Action, Save
from ..dice.notation import parse
from ..language.reader import Reader
from ..language.slots import SLOTS
from ..language.statuses import read_save
from ..rules import counters, effects, gear, health
from ..rules.checks import Check
from ..rules.conditions import DEAD
from ..rules.damage import Damage, roll_by_type
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.saves import roll_save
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
    spared = list(action.targets) if "half" in action.words else []
    if action.subject and action.number is not None:
        save = Save(action.subject, action.number)
        kind = action.kind or next((kind for kind, _ in parse(action.dice or "0").parts if kind), None)
        spared = [target for target in action.targets if roll_save(play, target, save, kind)]
    amount = _amount(play, action)
    for target in action.targets:
        changes = [health.halved(amount)] if target in spared else []
        health.hurt(play, target, amount, "ruling", action.actor, action.kind, changes)


@verb("heal", "NAMES DICE")
def heal(play: Play, action: Action) -> None:
    amount = _amount(play, action).total
    for target in action.targets:
        health.heal(play, target, amount, "ruling")


@verb("rest", "NAMES")
def rest(play: Play, action: Action) -> None:
    for name in action.targets:
        if play.has(name, DEAD):
            play.remind("stays-dead", name)
            continue
        for effect in play.state.conditions.on(name):
            if effect.listed and (effect.expiry or effect.save_ends):
                effects.end(play, effect, "expired")
        if lacking := health.missing(play, name):
            health.heal(play, name, lacking, "rest")
        gear.load_all(play, name)
        counters.refill(play, name)


CONTENTS: Contents = (damage, heal, rest)
