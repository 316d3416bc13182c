"""Putting things right: sheets, places, secrecy and options."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from ...events import Action, AmmoChanged, Concealed, HealthSet, OptionSet, SheetChanged, SideChanged
from ...events.text import plain
from ...events.vocabulary.base import Value
from ..content.sheets import require_hands_for
from ..language.reader import Reader, Slot
from ..language.words.names import side_key
from ..rules import effects, gear, movement
from ..rules.acting import reveal
from ..rules.health import Dead
from ..rules.play import Play
from ..rules.ruleset import Ruleset
from ..rules.verbs import verb
from ..scenarios import option_types
from .fields import merged, read_field, sheet_types, with_field


def _setting(types: Callable[[Ruleset], Mapping[str, Any]]) -> Slot:
    def read(reader: Reader) -> bool:
        found = read_field(reader, types(reader.scope.rules))
        if found is None:
            return False
        reader.fields["subject"], reader.fields["value"] = found
        return True

    return read


@verb("option", "OPTION", slots={"OPTION": _setting(option_types)})
def option(play: Play, action: Action) -> None:
    assert action.subject is not None
    name, *keys = action.subject.split(".")
    play.emit(OptionSet(name, merged(play.state.setting.options.get(name), keys, action.value)))


@verb("set", "NAMES SETTING", slots={"SETTING": _setting(sheet_types)})
def set_field(play: Play, action: Action) -> None:
    assert action.subject is not None
    for name in action.targets:
        if not play.rules.takes_over_field(play, name, action.subject, action.value):
            _set(play, name, action.subject, action.value)
            play.changed(name)


def _set(play: Play, name: str, path: str, value: Value) -> None:
    """Some fields are not on the sheet, and have events of their own."""
    field, _, key = path.partition(".")
    match field, value:
        case "hp", int():
            _set_hp(play, name, value)
        case "max_hp", int():
            _set_max_hp(play, name, value)
        case "side", str():
            _set_side(play, name, value)
        case "holding", tuple():
            _set_holding(play, name, value)
        case "ammo", int():
            _set_ammo(play, name, key, value)
        case _:
            change_sheet(play, name, path, value)


def change_sheet(play: Play, name: str, path: str, value: Value) -> None:
    play.emit(SheetChanged(name, path, value, with_field(play.sheet(name), path, value)))


def _set_health(play: Play, name: str, hp: int, full: int) -> None:
    if full != play.sheet(name).max_hp:
        change_sheet(play, name, "max_hp", full)
    play.emit(HealthSet(name, hp, full - hp))


def _set_hp(play: Play, name: str, hp: int) -> None:
    """Unlike healing, putting the figure right does take back a death that it caused."""
    before = play.state.health.hp[name]
    _set_health(play, name, hp, max(hp, play.sheet(name).max_hp or 1))
    if before is not None and before <= 0 < hp:
        effects.end_all(play, name, Dead, "cleared")


def _set_max_hp(play: Play, name: str, full: int) -> None:
    hp = play.state.health.hp[name]
    if hp is None:  # only its damage has been counted so far
        _set_health(play, name, full - play.state.health.damage_taken[name], full)
    else:
        _set_health(play, name, min(hp, full), full)


def _set_side(play: Play, name: str, side: str) -> None:
    known = {side_key(other): other for other in play.state.combatants.sides}
    play.emit(SideChanged(name, known.get(side_key(side), side)))


def _set_holding(play: Play, name: str, holding: tuple[str, ...]) -> None:
    holding = tuple(weapon for weapon in holding if weapon != gear.UNARMED)
    lacking = list(Counter(holding) - Counter(play.state.gear.carried[name]))
    if lacking:
        weapon = play.weapon_name(lacking[0])
        play.refuse("not-carried", name=name, weapon=weapon, carried=gear.arms_of(play, name))
    require_hands_for(holding, play.state.gear.weapons)
    gear.hold(play, name, holding)


def _set_ammo(play: Play, name: str, spelled: str, rounds: int) -> None:
    ids = {plain(weapon): weapon for weapon in play.state.gear.carried[name]}
    weapon = gear.carried(play, name, ids.get(plain(spelled), spelled))
    most = gear.capacity(play, name, weapon)
    if weapon.ammo is None or rounds > most:
        play.refuse("too-much-ammo", weapon=play.weapon_name(weapon.name), most=most)
    play.emit(AmmoChanged(name, weapon.name, rounds))


@verb("place", "NAME [at] CELL")
def place(play: Play, action: Action) -> None:
    assert action.cell is not None
    movement.require_free(play, action.target, action.cell)
    movement.put(play, action.target, action.cell, "placed")


@verb("conceal", "NAMES")
def conceal(play: Play, action: Action) -> None:
    known = [name for name in action.targets if name not in play.state.combatants.secret]
    if not known:
        play.refuse("already-secret", names=action.targets)
    for name in known:
        play.emit(Concealed(name))
        play.changed(name)


@verb("reveal", "NAMES")
def reveal_named(play: Play, action: Action) -> None:
    secret = [name for name in action.targets if name in play.state.combatants.secret]
    if not secret:
        play.refuse("not-secret", names=action.targets)
    for name in secret:
        reveal(play, name)
