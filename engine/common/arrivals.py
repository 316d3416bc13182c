"""Reading `add`: a name, the sheet that goes with it, and what the line changes in that sheet."""

import re

from msgspec.structs import replace

from ...events import Entrant, Weapon
from ...events.vocabulary.base import Value
from ...events.wording import plain
from .. import limits
from ..lines import tokens
from ..lines.grammar import Mismatch
from ..lines.names import name_key, names_of
from ..lines.reader import Reader
from ..lines.scope import Recruit
from ..lines.slots import read_cell, read_weapon
from ..rules.gear import UNARMED
from ..scenarios.faults import Faulty
from ..scenarios.sheets import armed, christen, read_sheet, require_sound_health
from .fields import read_field, sheet_types, short_paths, with_field

_TIMES = re.compile(r"[xX×]([0-9]+)")


def read_times(reader: Reader) -> int | None:
    found = _TIMES.fullmatch(reader.bare())
    times = tokens.integer(found[1]) if found else None
    reader.at += bool(times)
    return times or None


def read_arrival(reader: Reader) -> bool:
    try:
        recruits = _whole_side(reader) or _one_sheet(reader)
    except Faulty as error:
        raise reader.refusal("bad-sheet", fault=error.faults[0].worded()) from None
    if not recruits:
        return False
    scope = reader.scope
    entrants = christen(recruits, scope.table.cast, scope.promised)
    reader.add("entrants", *entrants)
    return reader.add(
        "weapons", *definitions(reader, [name for entrant in entrants for name in entrant.weapons])
    )


def definitions(reader: Reader, names: list[str]) -> list[Weapon]:
    """Even those that the fight has: a correction may take out the step that brought them."""
    known = reader.scope.weapons
    return [known[name] for name in dict.fromkeys(names)]


def _whole_side(reader: Reader) -> list[Recruit]:
    if _known_name(reader) or not reader.keyword("side"):
        return []
    recruits = reader.scope.bench.recruits
    sides = tuple(dict.fromkeys(recruit.entrant.side for recruit in recruits))
    if not sides:
        raise reader.refusal("no-roster")
    if (side := reader.name(names_of(sides), "SIDE")) is None:
        raise Mismatch
    return [
        Recruit(_changed(reader, entrant, {}, None), n) for entrant, n in recruits if entrant.side == side
    ]


def _templates(reader: Reader) -> dict[str, Entrant]:
    """By name: a roster's entry, or else the last one added under it."""
    latest = {
        group: replace(entrant, name=group) for group, entrant in reader.scope.table.cast.latest.items()
    }
    return latest | {recruit.entrant.name: recruit.entrant for recruit in reader.scope.bench.recruits}


def _known_name(reader: Reader) -> int:
    """How many tokens the longest known name here takes."""
    names = names_of(tuple(_templates(reader)))
    return next((count for count, text in reader.spans(names.most_words) if names.exactly(text)), 0)


def _name(reader: Reader) -> str | None:
    """A known name is taken whole; past it, the name runs up to the first word that means something else."""
    token, count = reader.peek(), _known_name(reader)
    if token is None or token.text in ",:":
        reader.want("NEWCOMER", list(_templates(reader)))
        return None
    if token.quoted and count <= 1:
        reader.at += 1
        return token.text
    start, paths = reader.at, short_paths(reader.scope.rules, sheet_types(reader.scope.rules))
    reader.want("NEWCOMER", list(_templates(reader)))
    reader.at += max(count, 1)
    while not reader.is_done and not _TIMES.fullmatch(reader.bare()):
        is_path = "." in reader.bare().strip(".") and reader.peek(1)
        if is_path or reader.sees("word", [*paths, "secret", "with", "at", "dice"]):
            break
        reader.at += 1
    return reader.line[reader.tokens[start].start : reader.tokens[reader.at - 1].end]


def _one_sheet(reader: Reader) -> list[Recruit]:
    if (name := _name(reader)) is None:
        return []
    if len(name) > limits.NAME_LENGTH:
        raise reader.refusal("name-too-long", limit=limits.NAME_LENGTH)
    entrant = _template(reader, name)
    fields: dict[str, Value] = {}
    count, weapons, secret, cell = 1, None, entrant.secret, None
    while True:
        if times := read_times(reader):
            count = times
        elif reader.keyword("secret"):
            secret = True
        elif reader.keyword("at"):
            if (cell := read_cell(reader)) is None:
                raise Mismatch
        elif tokens.integer(reader.bare(1)) is None and reader.keyword("with"):  # `con 14` is the ability
            weapons = _weapons(reader)
        elif field := read_field(reader, sheet_types(reader.scope.rules)):
            fields[field[0]] = field[1]
        else:
            return [
                Recruit(replace(_changed(reader, entrant, fields, weapons), at=cell, secret=secret), count)
            ]


def _template(reader: Reader, name: str) -> Entrant:
    templates = {name_key(known): entrant for known, entrant in _templates(reader).items()}
    if found := templates.get(name_key(name)):
        return found
    blank = read_sheet({"name": name}, reader.scope.rules, {}).entrant
    group = templates.get(name_key(re.sub(r" [0-9]+$", "", blank.name)))
    return replace(group, name=blank.name) if group else blank


def _weapons(reader: Reader) -> list[str]:
    weapons: list[str] = []
    while not weapons or reader.mark(","):
        if (weapon := read_weapon(reader)) is None:
            raise Mismatch
        weapons.append(weapon)
    return [weapon for weapon in weapons if weapon != UNARMED]


def _changed(
    reader: Reader, entrant: Entrant, fields: dict[str, Value], weapons: list[str] | None
) -> Entrant:
    sheet, hp, known = entrant.sheet, entrant.hp, reader.scope.weapons
    assert sheet is not None
    holding = entrant.holding if weapons is None else None
    # The fight's own definition of a weapon may hold fewer rounds than the roster's.
    ammo = {} if weapons is not None else {
        name: min(rounds, most * entrant.weapons.count(name))
        for name, rounds in entrant.ammo.items()
        if (most := known[name].ammo)
    }  # fmt: skip
    for path, value in fields.items():
        match path.partition("."), value:
            case ("hp", _, _), int():
                hp = value
                sheet = sheet if "max_hp" in fields else replace(sheet, max_hp=value)
            case ("side", _, _), str():
                entrant = replace(entrant, side=value)
            case ("holding", _, _), tuple():
                holding = tuple(name for name in value if plain(name) != UNARMED)
            case ("ammo", _, weapon), int():
                ammo[weapon] = value
            case _:
                sheet = with_field(sheet, path, value)
    if "max_hp" in fields and "hp" not in fields:
        hp = sheet.max_hp
    require_sound_health(hp, sheet.max_hp)
    entrant = replace(entrant, sheet=sheet, hp=hp, at=None)
    return armed(
        entrant, entrant.weapons if weapons is None else weapons, holding, ammo, reader.scope.rules, known
    )
