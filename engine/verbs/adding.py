"""Reading `add`: the names, and for each its sheet with what the line changes in it."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from attrs import evolve
from msgspec.structs import replace

from ...events import Action, Entrant, Power, Weapon
from ...events.text import id_of
from .. import limits
from ..content.naming import assign_names
from ..content.powers import with_powers
from ..content.validation import ValidationError
from ..language.actions import syntax_error
from ..language.grammar import Mismatch, Usage
from ..language.reader import Reader
from ..language.scope import RosterEntry
from ..language.words import tokens
from ..language.words.names import names_of, side_key
from .fields import bad_sheet, read_known_side, read_new_name
from .sheet_clauses import read_sheet_clauses, starts_a_clause
from .templates import known_name_length, known_names, singular, template_for, with_fields


def read_arrival(reader: Reader) -> bool:
    is_secret = reader.fields.pop("secret", False)  # said before the verb
    with _as_refusal(reader):
        entries = _whole_side(reader) or _named_sheets(reader)
    if is_secret:
        entries = [RosterEntry(replace(each.entrant, secret=True), each.number) for each in entries]
    entrants, powers = _empowered(reader, _named(reader, entries))
    reader.add("entrants", *(_with_group_image(reader, entrant) for entrant in entrants))
    reader.add("powers", *powers)
    return reader.add("weapons", *_carried_by(reader, entrants))


def _named(reader: Reader, entries: Iterable[RosterEntry]) -> list[Entrant]:
    scope = reader.scope
    return assign_names(entries, scope.state.combatants, scope.promised, scope.former)


def _with_group_image(reader: Reader, entrant: Entrant) -> Entrant:
    """A roster's sheet has no picture, and wins over the last of its group, who may."""
    latest = reader.scope.state.combatants.latest.get(entrant.group, entrant)
    return replace(entrant, image=entrant.image or latest.image)


def read_amended_arrival(reader: Reader, action: Action) -> Action:
    """An `add` with the fields that come next changed, and all else as it was."""
    known = {weapon.name: weapon for weapon in action.weapons} | {**reader.scope.pool.weapons}
    powers = {power.name: power for power in action.powers} | {**reader.scope.pool.powers}
    reader.scope = evolve(reader.scope, pool=evolve(reader.scope.pool, weapons=known, powers=powers))
    with _as_refusal(reader):
        try:
            said = read_sheet_clauses(reader)
        except Mismatch:
            raise syntax_error(reader, Usage(reader.text, action.verb, "ARRIVAL")) from None
        if "hp" in said or "max_hp" in said:
            action = replace(action, dice=reader.fields.get("dice"))
        count, cell = said.pop("count", None), said.pop("at", action.entrants[0].at)
        first, *others = (replace(with_fields(reader, each, said), at=each.at) for each in action.entrants)
    entries = [RosterEntry(each) for each in (replace(first, at=cell), *others)]
    if count:
        groups = {entry.entrant.group: entry.entrant for entry in reversed(entries)}
        entries = [RosterEntry(replace(each, name=group), count) for group, each in reversed(groups.items())]
    entrants, defined = _empowered(reader, _named(reader, entries))
    return replace(
        action,
        entrants=tuple(entrants),
        weapons=tuple(_carried_by(reader, entrants)),
        powers=tuple(defined),
    )


@contextmanager
def _as_refusal(reader: Reader) -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        raise bad_sheet(reader, error) from None


def _carried_by(reader: Reader, entrants: Sequence[Entrant]) -> list[Weapon]:
    return definitions(reader, [name for entrant in entrants for name in entrant.weapons])


def _empowered(reader: Reader, entrants: Sequence[Entrant]) -> tuple[list[Entrant], list[Power]]:
    """With all the powers that their sheets list, and the definitions of those."""
    pairs = [with_powers(each, reader.scope.powers, reader.scope.rules) for each in entrants]
    return [each for each, _ in pairs], [*{each.name: each for _, own in pairs for each in own}.values()]


def definitions(reader: Reader, names: list[str]) -> list[Weapon]:
    """Even those that the fight has: a correction may take out the step that brought them."""
    known = reader.scope.weapons
    return [known[name] for name in dict.fromkeys(names)]


def _whole_side(reader: Reader) -> list[RosterEntry]:
    if known_name_length(reader) or not reader.keyword("side"):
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
    chosen = [entry for entry in entries if side_key(entry.entrant.side) == side_key(side)]
    _repeat_notes(reader, chosen)
    return [RosterEntry(with_fields(reader, entry.entrant, {}), entry.number) for entry in chosen]


def _repeat_notes(reader: Reader, entries: Iterable[RosterEntry]) -> None:
    for entry in () if reader.scope.hides_secrets else entries:
        for note in entry.notes:
            reader.remark("from-roster", listed=entry.entrant.name, note=note)


def _name(reader: Reader) -> str | None:
    """A known name is taken whole; past it, the name runs up to the first word that means something else."""
    token, count = reader.peek(), known_name_length(reader)
    reader.want("NEWCOMER", [*dict.fromkeys(known_names(reader))])
    if token is None or reader.bare() in (",", ":"):
        return None
    if token.quoted and count <= 1:
        reader.at += 1
        return token.text
    return read_new_name(reader, max(count, 1))


def _named_sheets(reader: Reader) -> list[RosterEntry]:
    """What follows the names holds for each of them, but only the first can have the cell."""
    templates: list[Entrant] = []
    leading = _leading(reader)
    while not templates or _another(reader):
        if (name := _name(reader)) is None:
            raise Mismatch
        if leading.get("count", 1) > 1:
            name = singular(reader, name)
        if len(name) > limits.NAME_LENGTH:
            raise reader.refusal("name-too-long", limit=limits.NAME_LENGTH)
        templates.append(template_for(reader, name))
    said = read_sheet_clauses(reader, leading)
    count, cell = said.pop("count", 1), said.pop("at", None)
    listed = {entry.entrant.group: entry for entry in reader.scope.pool.entries}
    _repeat_notes(reader, [listed[each.group] for each in templates if each.group in listed])
    first, *others = (with_fields(reader, template, said) for template in templates)
    return [RosterEntry(entrant, count) for entrant in (replace(first, at=cell), *others)]


def _another(reader: Reader) -> bool:
    """In speech, a comma may also lead to a field."""
    if reader.is_spoken and reader.bare() == "," and starts_a_clause(reader, 1):
        return False
    return reader.mark(",")


def _leading(reader: Reader) -> dict[str, Any]:
    """`secret` and a count before the name, unless they are part of one that is known."""
    said: dict[str, Any] = {}
    while not known_name_length(reader) and (word := reader.bare()):
        has_name = reader.bare(1) != "," and not starts_a_clause(reader, 1)
        if word.islower() and id_of(reader.text, "word", word, ["secret"]) and "secret" not in said:
            if not (has_name or (reader.bare(1).isdigit() and not starts_a_clause(reader, 2))):
                break
            said["secret"] = True
            reader.remark("secret-arrival", word=word)
            reader.at += 1
            reader.mark(":")
        elif word.isdigit() and has_name and "count" not in said and (count := tokens.integer(word)):
            said["count"] = count
            reader.remark("count-first", count=count)
            reader.at += 1
        elif reader.is_spoken and word.islower() and reader.at_filler():
            reader.at += 1
        else:
            break
    return said
