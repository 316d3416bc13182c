"""Weapons and powers made up on the spot. A name that the fight knows keeps the figures not said."""

from collections.abc import Collection, Mapping
from typing import Any

from ...events import Action, AmmoChanged, Power, PowerDefined, Weapon, WeaponDefined
from ...events.text import id_of, say
from .. import limits
from ..content.forms import WeaponForm
from ..content.powers import PHRASES, power_types, read_power
from ..content.validation import ValidationError
from ..content.weapons import changed_weapon
from ..language.dice import read_dice
from ..language.figures import WrittenFigures
from ..language.grammar import Mismatch
from ..language.powers import power_names
from ..language.reader import Reader
from ..language.words.names import Names, names_of
from ..language.writing import Writer
from ..rules import gear, powers
from ..rules.fields import Dice
from ..rules.play import Play
from ..rules.records import field_types, required, to_data
from ..rules.ruleset import Contents
from ..rules.slots import Slot
from ..rules.verbs import verb
from .fields import bad_sheet


def _up_to_field(reader: Reader, fields: Collection[str]) -> str:
    """One token, and then all before the next field."""
    token, count = reader.peek(), 1
    if token is None:
        reader.want("VALUE")
        raise Mismatch
    start, reader.at = reader.at, reader.at + 1
    while not (token.quoted or reader.is_done or reader.bare() == "," or reader.sees("word", fields)):
        reader.at, count = reader.at + 1, count + 1
    end = reader.tokens[reader.at - 1].end
    return token.text if count == 1 else reader.line[reader.tokens[start].start : end]


def _definition(reader: Reader, types: Mapping[str, Any]) -> tuple[str, dict[str, Any]]:
    """A name, and a table of its fields as they were typed. Each `then` begins a further part."""
    name = " ".join(_up_to_field(reader, types).split())
    if not 0 < len(name) <= limits.NAME_LENGTH:
        raise reader.refusal("name-too-long", limit=limits.NAME_LENGTH)
    whole: dict[str, Any] = {}
    raw = whole
    while reader.mark(",") or not reader.is_done:
        if (field := reader.term("word", types, "FIELD")) is None:
            raise Mismatch
        if field == "then":
            whole.setdefault(field, []).append(raw := {})
            continue
        if field in raw:
            raise reader.refusal("said-twice", word=reader.tokens[reader.at - 1].text)
        raw[field] = _value(reader, field, types)
        if field == "damage" and not reader.sees("word", types) and (kind := reader.sees("kind", None)):
            raw["type"], reader.at = kind[0], reader.at + kind[1]  # as in `damage 2d6 fire`
    return name, whole


def _value(reader: Reader, field: str, types: Mapping[str, Any]) -> str:
    if required(types[field]) is bool:
        return reader.keyword("yes", "no") or "yes"
    if required(types[field]) is Dice and (dice := read_dice(reader)):
        return dice
    if field in PHRASES and "spends" in types and (reader.bare() or field == "apply"):
        start = reader.at
        PHRASES[field][0](reader)  # only to find where it ends, since it may hold a field's name
        return reader.line[reader.tokens[start].start : reader.tokens[reader.at - 1].end]
    return _up_to_field(reader, types)


def _known(name: str, among: Names) -> str:
    return min(among.exactly(name), key=len, default=name)


def _weapon(reader: Reader) -> bool:
    rules, known = reader.scope.rules, reader.scope.weapons
    spelled, raw = _definition(reader, field_types(WeaponForm) | field_types(rules.weapon_fields))
    name = id_of(reader.text, "weapon", spelled) or _known(spelled, names_of(tuple(known)))
    if name == gear.UNARMED or not (name in known or "damage" in raw):
        raise reader.refusal("weapon-needs-damage", name=spelled)
    blank = Weapon(name, rules.weapon_kinds[0], "", traits=to_data(rules.weapon_fields()))
    try:
        return reader.add("weapons", changed_weapon(known.get(name, blank), raw, rules))
    except ValidationError as error:
        raise bad_sheet(reader, error) from None


def _power(reader: Reader) -> bool:
    known = reader.scope.powers
    spelled, raw = _definition(reader, power_types(reader.scope.rules))
    name = _known(spelled, power_names(reader.text, known))
    try:
        return reader.add(
            "powers", read_power(known.get(name, Power(name)), raw, reader.scope.rules, typed=True)
        )
    except ValidationError as error:
        raise bad_sheet(reader, error) from None


def _write(writer: Writer, action: Action) -> str:
    things: list[Weapon | Power] = [*action.weapons, *action.powers]
    figures = [
        (writer.term(each.name, "weapon", "power"), WrittenFigures(each, writer.rules)) for each in things
    ]
    return " ".join(say(part, writer.language) for pair in figures for part in pair).strip()


@verb("weapon", "DEFINITION", slots={"DEFINITION": Slot(_weapon, _write)})
def weapon(play: Play, action: Action) -> None:
    """Those who carry it have it loaded, if it holds another number of rounds now."""
    (defined,) = action.weapons
    before = play.state.gear.weapons.get(defined.name)
    play.emit(WeaponDefined(defined))
    for name in play.state.combatants.side_of:
        if defined.name in play.state.gear.carried[name] and before and before.ammo != defined.ammo:
            play.emit(AmmoChanged(name, defined.name, gear.capacity(play, name, defined) or None))


@verb("power", "DEFINITION", slots={"DEFINITION": Slot(_power, _write)})
def power(play: Play, action: Action) -> None:
    (defined,) = action.powers
    before = play.state.powers.defined.get(defined.name)
    play.emit(PowerDefined(defined))
    for name, own in play.state.powers.of.items():
        if defined.name in own and before and before.uses != defined.uses:
            powers.fill(play, name, defined)


CONTENTS: Contents = (weapon, power)
