"""Coming, going, and being handed weapons and powers."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events import Action, Entrant, Joined, Left, LooseWeapon, Weapon
from .. import limits
from ..language.powers import power_names, read_power
from ..language.reader import Reader
from ..language.slots import read_weapon
from ..rules import counters, effects, gear, powers, ways
from ..rules.checks import Check
from ..rules.deployment import deploy
from ..rules.moments import Arrival
from ..rules.play import Play
from ..rules.rolling import roll_dice
from ..rules.ruleset import Contents
from ..rules.slots import LineWriter, Slot
from ..rules.verbs import PASSES_TIME, verb
from .adding import definitions, read_arrival
from .sheet_clauses import read_times


def join(play: Play, entrants: Sequence[Entrant]) -> None:
    if len(play.state.combatants.side_of) + len(entrants) > limits.COMBATANTS:
        play.refuse("too-many-combatants", limit=limits.COMBATANTS)
    for entrant in entrants:
        if play.is_present(entrant.name):
            play.refuse("name-taken", name=entrant.name)
        play.emit(Joined(entrant))
        if entrant.at:
            ways.require_free(play, entrant.name, entrant.at)
    if play.grid:
        deploy(play, [entrant.name for entrant in entrants if entrant.at is None])
    for entrant in entrants:
        for power in entrant.powers:
            powers.fill(play, entrant.name, powers.named(play, power))
        for counter, amount in entrant.counters.items():
            if play.state.counters.full.get(entrant.name, {}).get(counter) != amount:  # a power's is filled
                counters.set_to(play, entrant.name, counter, amount)
            if spent := entrant.spent.get(counter):
                counters.set_to(play, entrant.name, counter, amount - spent)
        for status in entrant.conditions:
            effects.apply_status(play, entrant.name, status)
        play.announce(Arrival(entrant.name))
        play.changed(entrant.name)


def _with_rolled_health(play: Play, entrant: Entrant, dice: str) -> Entrant:
    """Nobody arrives already down."""
    assert entrant.sheet is not None
    play.arriving = entrant
    hp = max(1, roll_dice(play, dice, Check(entrant.name, "hp")))
    play.arriving = None
    return replace(entrant, hp=hp, sheet=replace(entrant.sheet, max_hp=hp))


@verb(
    "add",
    "ARRIVAL",
    slots={"ARRIVAL": Slot(read_arrival, lambda _, action: [entrant.name for entrant in action.entrants])},
)
def add(play: Play, action: Action) -> None:
    gear.define(play, action.weapons)
    powers.define(play, action.powers)
    dice = action.dice
    join(play, [_with_rolled_health(play, each, dice) if dice else each for each in action.entrants])
    if play.state.initiative.round is not None:
        play.rules.turns.joined(play, [entrant.name for entrant in action.entrants])


@verb("remove", "NAMES", None, PASSES_TIME)
def remove(play: Play, action: Action) -> None:
    for name in action.targets:
        borne = play.state.conditions.on(name)
        cell = play.state.positions.at.get(name)
        play.emit(Left(name))
        for effect in borne:  # they leave with it, but may have a hold on others
            effects.wind_up(play, effect)
        play.changed(name, cell)
    if play.state.initiative.round is not None:
        play.rules.turns.left(play, action.targets)


def _gift(reader: Reader) -> bool:
    """A weapon's whole name wins; then a power's; then a weapon's beginning."""
    known = reader.scope.powers
    is_power = reader.exact_name(power_names(reader.text, known))[1] and not reader.sees(
        "weapon", reader.scope.weapons
    )
    if (weapon := None if is_power else read_weapon(reader)) is None:
        power = read_power(reader) if known else None
        return power is not None and reader.set("power", power) and reader.add("powers", known[power])
    if weapon == gear.UNARMED:
        return False
    reader.set("number", read_times(reader))
    reader.set("weapon", weapon)
    return reader.add("weapons", *definitions(reader, [weapon]))


def _write_gift(writer: LineWriter, action: Action) -> str | None:
    weapon = (
        writer.term(action.power, "power") if action.power else writer.term(action.weapon or "", "weapon")
    )
    return f"{weapon} x{action.number}" if action.number else weapon


@verb("give", "NAMES GIFT", slots={"GIFT": Slot(_gift, _write_gift)})
def give(play: Play, action: Action) -> None:
    gear.define(play, action.weapons)
    powers.define(play, action.powers)
    for name in action.targets:
        if action.weapon:
            _hand_over(play, name, play.state.gear.weapons[action.weapon], action.number or 1)
        else:
            powers.gain(play, name, powers.named(play, action.power))


def _hand_over(play: Play, name: str, weapon: Weapon, copies: int) -> None:
    for _ in range(copies):
        gear.gain(play, name, LooseWeapon(weapon.name, ammo=weapon.ammo))
    if not play.state.gear.holding[name]:
        gear.hold(play, name, (weapon.name,))


CONTENTS: Contents = (add, remove, give)
