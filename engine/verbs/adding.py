"""Reading `add`: a name, the sheet that goes with it, and what the line changes in that sheet."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from attrs import evolve
from msgspec.structs import replace

from ...events import Action, Entrant, Weapon
from .. import limits
from ..content.field_paths import sheet_types
from ..content.naming import assign_names, group_and_number
from ..content.sheets import armed, read_sheet, require_sound_health
from ..content.validation import ValidationError
from ..language.actions import syntax_error
from ..language.grammar import Mismatch, Usage
from ..language.reader import Reader
from ..language.scope import RosterEntry
from ..language.slots import read_cell, read_weapon
from ..language.statuses import read_status
from ..language.words import tokens
from ..language.words.names import name_key, names_of, side_key
from ..rules.sheets import require_whole, with_field
from .fields import TIMES, read_field, read_known_side, read_new_name


def read_times(reader: Reader) -> int | None:
    found = TIMES.fullmatch(reader.bare())
    times = tokens.integer(found[1]) if found else None
    reader.at += bool(times)
    return times or None


def read_arrival(reader: Reader) -> bool:
    with _as_refusal(reader):
        entries = _whole_side(reader) or _named_sheets(reader)
    entrants = assign_names(entries, reader.scope.state.combatants, reader.scope.promised)
    reader.add("entrants", *entrants)
    return reader.add("weapons", *_carried_by(reader, entrants))


def read_amended_arrival(reader: Reader, action: Action) -> Action:
    """An `add` with the fields that come next changed, and all else as it was."""
    known = {weapon.name: weapon for weapon in action.weapons} | {**reader.scope.pool.weapons}
    scope = reader.scope = evolve(reader.scope, pool=evolve(reader.scope.pool, weapons=known))
    with _as_refusal(reader):
        try:
            said = _clauses(reader)
        except Mismatch:
            raise syntax_error(reader, Usage(reader.text, action.verb, "ARRIVAL")) from None
        count, cell = said.pop("count", None), said.pop("at", action.entrants[0].at)
        first, *others = (replace(_changed(reader, each, said), at=each.at) for each in action.entrants)
    entries = [RosterEntry(each) for each in (replace(first, at=cell), *others)]
    if count:
        groups = {entry.entrant.group: entry.entrant for entry in reversed(entries)}
        entries = [RosterEntry(replace(each, name=group), count) for group, each in reversed(groups.items())]
    entrants = assign_names(entries, scope.state.combatants, scope.promised)
    return replace(action, entrants=tuple(entrants), weapons=tuple(_carried_by(reader, entrants)))


@contextmanager
def _as_refusal(reader: Reader) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise reader.refusal("bad-sheet", fault=error.faults[0].worded()) from None


def _carried_by(reader: Reader, entrants: Sequence[Entrant]) -> list[Weapon]:
    return definitions(reader, [name for entrant in entrants for name in entrant.weapons])


def definitions(reader: Reader, names: list[str]) -> list[Weapon]:
    """Even those that the fight has: a correction may take out the step that brought them."""
    known = reader.scope.weapons
    return [known[name] for name in dict.fromkeys(names)]


def _whole_side(reader: Reader) -> list[RosterEntry]:
    if _known_name(reader) or not reader.keyword("side"):
        return []
    entries = reader.scope.pool.entries
    sides = {side_key(entry.entrant.side): entry.entrant.side for entry in entries}
    if not sides:
        raise reader.refusal("no-roster")
    if (
        side := read_known_side(reader, sides.values())
        or reader.name(names_of(tuple(sides.values())), "SIDE")
    ) is None:
        raise Mismatch
    chosen = (entry for entry in entries if side_key(entry.entrant.side) == side_key(side))
    return [RosterEntry(_changed(reader, entrant, {}), count) for entrant, count in chosen]


def _templates(reader: Reader) -> dict[str, Entrant]:
    """By name: a roster's entry, or one like its numbered entries, or else the last one added under it."""
    latest = {group: replace(its, name=group) for group, its in reader.scope.state.combatants.latest.items()}
    listed = {entry.entrant.name: entry.entrant for entry in reader.scope.pool.entries}
    unhurt = {
        group: replace(entrant, name=group, hp=entrant.sheet.max_hp, ammo={}, conditions=())
        for name, entrant in listed.items()
        if entrant.sheet and (group := group_and_number(name)[0]) != name
    }
    return latest | unhurt | listed


def _known_name(reader: Reader) -> int:
    """How many tokens the longest known name here takes."""
    names = names_of(tuple(_templates(reader)))
    return next((count for count, text in reader.spans(names.most_words) if names.exactly(text)), 0)


def _name(reader: Reader) -> str | None:
    """A known name is taken whole; past it, the name runs up to the first word that means something else."""
    token, count = reader.peek(), _known_name(reader)
    reader.want("NEWCOMER", list(_templates(reader)))
    if token is None or reader.bare() in (",", ":"):
        return None
    if token.quoted and count <= 1:
        reader.at += 1
        return token.text
    return read_new_name(reader, max(count, 1))


def _named_sheets(reader: Reader) -> list[RosterEntry]:
    """What follows the names holds for each of them, but only the first can have the cell."""
    templates: list[Entrant] = []
    while not templates or reader.mark(","):
        if (name := _name(reader)) is None:
            raise Mismatch
        if len(name) > limits.NAME_LENGTH:
            raise reader.refusal("name-too-long", limit=limits.NAME_LENGTH)
        templates.append(_template(reader, name))
    said = _clauses(reader)
    count, cell = said.pop("count", 1), said.pop("at", None)
    first, *others = (_changed(reader, template, said) for template in templates)
    return [RosterEntry(entrant, count) for entrant in (replace(first, at=cell), *others)]


def _clauses(reader: Reader) -> dict[str, Any]:
    said: dict[str, Any] = {}
    while clause := _clause(reader):
        if said.setdefault(*clause) != clause[1]:
            raise reader.refusal("said-twice", word=reader.tokens[reader.at - 1].text)
    return said


def _clause(reader: Reader) -> tuple[str, object] | None:
    """The next thing that the line says of the sheet, under the path of its field."""
    if times := read_times(reader):
        return "count", times
    if reader.keyword("count"):
        if (times := reader.integer("COUNT", least=1)) is None:
            raise Mismatch
        return "count", times
    if reader.keyword("secret"):
        return "secret", True
    if reader.keyword("conditions"):
        return "conditions", _listed(reader, read_status)
    if reader.keyword("at"):
        if (cell := read_cell(reader)) is None:
            raise Mismatch
        return "at", cell
    if tokens.integer(reader.bare(1)) is None and reader.keyword(
        "with", "weapons"
    ):  # `con 14` is the ability
        return "weapons", _listed(reader, read_weapon)
    return read_field(reader, sheet_types(reader.scope.rules))


def _template(reader: Reader, name: str) -> Entrant:
    """The sheet known by this name or by its group's, or else a blank one."""
    templates = {name_key(known): entrant for known, entrant in _templates(reader).items()}
    if found := templates.get(name_key(name)):
        return found
    blank = read_sheet({"name": name}, reader.scope.rules, {}).entrant
    kin = templates.get(name_key(group_and_number(blank.name)[0]))
    return replace(kin, name=blank.name) if kin else blank


def _listed(reader: Reader, read: Callable[[Reader], object]) -> tuple[object, ...]:
    items: list[object] = []
    while not items or reader.mark(","):
        if (item := read(reader)) is None:
            raise Mismatch
        items.append(item)
    return tuple(items)


def _changed(reader: Reader, entrant: Entrant, said: Mapping[str, Any]) -> Entrant:
    """With the fields that the line gives, and armed from this fight's weapons."""
    sheet, known = entrant.sheet, reader.scope.weapons
    assert sheet is not None
    holding, ammo = (None, {}) if "weapons" in said else (entrant.holding, _ammo_that_fits(entrant, known))
    for path, value in said.items():
        field, _, weapon = path.partition(".")
        if field == "ammo":
            ammo[weapon] = value
        elif field not in ("hp", "side", "secret", "weapons", "holding", "conditions"):
            sheet = with_field(sheet, path, value)
    require_whole(sheet.traits, reader.scope.rules.sheet_fields)
    # Either figure alone stands for full health.
    hp, full = (
        said.get("hp", said.get("max_hp", entrant.hp)),
        said.get("max_hp", said.get("hp", sheet.max_hp)),
    )
    require_sound_health(hp, full)
    side, secret = said.get("side", entrant.side), said.get("secret", entrant.secret)
    entrant = replace(entrant, side=side, secret=secret, sheet=replace(sheet, max_hp=full), hp=hp, at=None)
    entrant = replace(entrant, conditions=said.get("conditions", entrant.conditions))
    carried = said.get("weapons", entrant.weapons)
    return armed(entrant, carried, said.get("holding", holding), ammo, reader.scope.rules, known)


def _ammo_that_fits(entrant: Entrant, known: Mapping[str, Weapon]) -> dict[str, int]:
    """The fight's own definition of a weapon may hold fewer rounds than the roster's."""
    return {
        name: min(rounds, most * entrant.weapons.count(name))
        for name, rounds in entrant.ammo.items()
        if (most := known[name].ammo) and name in entrant.weapons
    }
