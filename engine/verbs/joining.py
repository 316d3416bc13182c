"""Coming, going, and being handed weapons."""

from collections.abc import Sequence

from ...events import Action, Entrant, Joined, Left, LooseWeapon
from .. import limits
from ..language.reader import Reader
from ..language.slots import read_weapon
from ..rules import effects, gear, movement
from ..rules.deployment import deploy
from ..rules.moments import Arrival
from ..rules.play import Play
from ..rules.ruleset import Contents
from ..rules.slots import LineWriter, Slot
from ..rules.verbs import PASSES_TIME, verb
from .adding import definitions, read_arrival, read_times


def join(play: Play, entrants: Sequence[Entrant]) -> None:
    if len(play.state.combatants.side_of) + len(entrants) > limits.COMBATANTS:
        play.refuse("too-many-combatants", limit=limits.COMBATANTS)
    for entrant in entrants:
        if play.is_present(entrant.name):
            play.refuse("name-taken", name=entrant.name)
        if entrant.at:
            movement.require_free(play, entrant.name, entrant.at)
        play.emit(Joined(entrant))
    if play.grid:
        deploy(play, [entrant.name for entrant in entrants if entrant.at is None])
    for entrant in entrants:
        for status in entrant.conditions:
            effects.apply_status(play, entrant.name, status)
        play.announce(Arrival(entrant.name))
        play.changed(entrant.name)


@verb(
    "add",
    "ARRIVAL",
    slots={"ARRIVAL": Slot(read_arrival, lambda _, action: [entrant.name for entrant in action.entrants])},
)
def add(play: Play, action: Action) -> None:
    gear.define(play, action.weapons)
    join(play, action.entrants)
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
    weapon = read_weapon(reader)
    if weapon is None or weapon == gear.UNARMED:
        return False
    reader.set("number", read_times(reader))
    reader.set("weapon", weapon)
    return reader.add("weapons", *definitions(reader, [weapon]))


def _write_gift(writer: LineWriter, action: Action) -> str | None:
    weapon = action.weapon and writer.term(action.weapon, "weapon")
    return f"{weapon} x{action.number}" if action.number else weapon


@verb("give", "NAMES GIFT", slots={"GIFT": Slot(_gift, _write_gift)})
def give(play: Play, action: Action) -> None:
    gear.define(play, action.weapons)
    assert action.weapon is not None
    weapon = play.state.gear.weapons[action.weapon]
    for name in action.targets:
        for _ in range(action.number or 1):
            gear.gain(play, name, LooseWeapon(weapon.name, ammo=weapon.ammo))
        if not play.state.gear.holding[name]:
            gear.hold(play, name, (weapon.name,))


CONTENTS: Contents = (add, remove, give)
