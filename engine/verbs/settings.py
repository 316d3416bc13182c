"""Putting things right: sheets, places, secrecy and options."""

from collections import Counter
from collections.abc import Callable, Mapping
from typing import Any

from ...events import Action, AmmoChanged, Concealed, HealthSet, OptionSet, SideChanged
from ...events.text import id_of, plain
from ...events.vocabulary.base import Value
from ..content.field_paths import sheet_types
from ..content.forms import option_types
from ..content.powers import listed_power
from ..content.sheets import require_hands_for
from ..language.reader import Reader
from ..language.words.names import side_key
from ..language.writing import Writer, WrittenValue
from ..rules import counters, effects, gear, movement, powers, ways
from ..rules.acting import reveal
from ..rules.deployment import make_room
from ..rules.health import Dead
from ..rules.play import Play
from ..rules.ruleset import Contents, Ruleset
from ..rules.sheets import change_sheet, merged, require_whole
from ..rules.slots import Slot
from ..rules.verbs import verb
from .fields import read_field

_COUNTER = "counters."


def _setting(types: Callable[[Ruleset], Mapping[str, Any]], slot: str) -> Slot[Reader]:
    def read(reader: Reader) -> bool:
        found = read_field(reader, types(reader.scope.rules), slot)
        if found is None:
            return False
        reader.fields["subject"], reader.fields["value"] = found
        scope, (field, value) = reader.scope, found
        if field.startswith(_COUNTER):
            reader.fields["subject"] = _COUNTER + _counter_meant(reader, field.removeprefix(_COUNTER))
        if field in scope.rules.power_lists and isinstance(value, tuple):
            listed = [listed_power(name, scope.powers, scope.rules) for name in value]
            reader.fields["value"] = tuple(power.name for power in listed)
            reader.add("powers", *listed)
        return True

    return Slot(read, _write_setting)


def _counter_meant(reader: Reader, spelled: str) -> str:
    """The game's own counters are shown, and so written, by their words in each language."""
    left = reader.scope.state.counters.left
    own = [counter for name in reader.fields.get("targets", ()) for counter in left.get(name, ())]
    return spelled if spelled in own else id_of(reader.text, "word", spelled, own) or spelled


def _write_setting(writer: Writer, action: Action) -> str | None:
    if action.subject is None:
        return None
    path = ".".join(writer.term(part, "word", "weapon") for part in action.subject.split("."))
    return f"{path} {WrittenValue(action.subject, action.value, writer.rules).say(writer.language)}"


@verb("option", "OPTION", slots={"OPTION": _setting(option_types, "OPTION")})
def option(play: Play, action: Action) -> None:
    assert action.subject is not None
    name, *keys = action.subject.split(".")
    play.emit(OptionSet(name, merged(play.state.setting.options.get(name), keys, action.value)))
    require_whole(play.state.setting.options, play.rules.option_fields)
    if name == "footprints" and play.grid:
        everyone = list(play.state.combatants.side_of)
        make_room(play, everyone)
        for each in everyone:
            play.changed(each)


@verb("set", "NAMES SETTING", slots={"SETTING": _setting(sheet_types, "FIELD")})
def set_field(play: Play, action: Action) -> None:
    assert action.subject is not None
    for name in action.targets:
        if action.subject == "initiative" and name in play.state.initiative.counts:
            assert isinstance(action.value, int)
            play.rules.turns.set_count(
                play, name, action.value
            )  # once rolled, it is the count that the table sees
        else:
            is_resized = action.subject == "size" and play.has_footprints
            near = play.beside(name) if is_resized else []
            if action.subject in play.rules.power_lists:
                _replace_powers(play, name, action)
            _set(play, name, action.subject, action.value)
            make_room(play, [name] if is_resized else [])
            for each in (name, *near):
                play.changed(each)


def _replace_powers(play: Play, name: str, action: Action) -> None:
    """Those that the field has listed give way to those that it will."""
    before = play.sheet(name).traits.get(action.subject or "")
    kept = {plain(power.name) for power in action.powers}
    dropped = {plain(each) for each in before if plain(each) not in kept} if isinstance(before, tuple) else ()
    for power in powers.of(play, name):
        if plain(power.name) in dropped:
            powers.lose(play, name, power.name)
    powers.define(play, action.powers)
    for power in action.powers:
        powers.gain(play, name, powers.named(play, power.name))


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
        case "counters", int():
            counters.set_to(play, name, counters.label_of(play, name, key), value)
        case _:
            change_sheet(play, name, path, value)


def _set_health(play: Play, name: str, hp: int, full: int) -> None:
    if play.rules.least_health is not None:
        hp = max(hp, play.rules.least_health)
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
    ways.require_free(play, action.target, action.cell)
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


CONTENTS: Contents = (option, set_field, place, conceal, reveal_named)
