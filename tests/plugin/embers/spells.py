"""A blast with a save for half, and a blessing that lasts while its caster is unhurt."""

from typing import Literal

from attrs import frozen

from asalto.engine.rules import (
    ATTACK,
    DAMAGE,
    HOSTILE,
    SAVES,
    AfterDamage,
    BeforeRoll,
    Check,
    Condition,
    Contents,
    DiceBonus,
    LineReader,
    LineWriter,
    Play,
    Slot,
    actor_of,
    areas,
    counters,
    effects,
    from_data,
    health,
    on,
    roll_check,
    roll_damage,
    to_data,
    verb,
)
from asalto.events import Action, Modifier

from .sheet import SPARKS, SheetFields

ACTION = "action"


@frozen
class Casting:
    shape: Literal["narrow", "wide"] = "narrow"


def _read_shape(reader: LineReader) -> bool:
    return reader.set_data("shape", reader.keyword("narrow", "wide"))


def _write_shape(writer: LineWriter, action: Action) -> str | None:
    return writer.word(from_data(action.data, Casting).shape) if action.data else None


@verb("flare", "CELL [SHAPE]", ACTION, HOSTILE, slots={"SHAPE": Slot(_read_shape, _write_shape)})
def flare(play: Play, action: Action) -> None:
    """A wide one has twice the radius, for twice the sparks."""
    assert action.cell is not None
    caster = actor_of(action)
    spell = play.fields(caster, SheetFields).flare or play.refuse("no-flare", name=caster)
    scale = 2 if from_data(action.data, Casting).shape == "wide" else 1
    counters.spend(play, caster, SPARKS, scale)
    damage = roll_damage(play, spell.burst.dice, Check(caster, DAMAGE)).total
    for name in areas.blast(play, caster, spell.burst.radius * scale, action.cell):
        agility = Modifier("dex", play.ability(name, "dex"))
        save = roll_check(play, Check(name, "dodge", (SAVES,), (agility,), against=spell.dc))
        saved = play.resolve("dodge", save.met, name)
        health.hurt(play, name, damage // 2 if saved else damage, "flare", caster, "fire")


class Focused(Condition):
    id = "focused"

    @on(AfterDamage)
    def falter(self, play: Play, moment: AfterDamage) -> None:
        if moment.amount:
            effects.end(play, self.effect)


@frozen
class Blessing:
    dice: str = "1d4"  # what the game master's `apply` gives


class Blessed(Condition):
    id = "blessed"

    @on(BeforeRoll)
    def help(self, play: Play, moment: BeforeRoll) -> None:
        if moment.check.first_tag((ATTACK, SAVES)):
            moment.add(DiceBonus(from_data(self.effect.data, Blessing).dice, self.modifier(1)))


@verb("bless", "NAMES", ACTION)
def bless(play: Play, action: Action) -> None:
    """The die is larger when it is not shared."""
    caster = actor_of(action)
    counters.spend(play, caster, SPARKS)
    effects.end_all(play, caster, Focused, "replaced")
    blessing = Blessing("1d8" if len(action.targets) == 1 else "1d6")
    if focus := effects.apply(play, caster, Focused):
        for name in action.targets:
            effects.apply(play, name, Blessed, source=caster, parent=focus.id, data=to_data(blessing))


CONTENTS: Contents = (flare, bless, Focused, Blessed)
