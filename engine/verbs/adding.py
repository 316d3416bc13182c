"""Reading `add`: a name, the sheet that goes with it, and what the line changes in that sheet."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, TypeVar

from attrs import evolve
from msgspec.structs import replace

from ...events import Action, Entrant, Power, Weapon
from ...events.text import id_of, plain
from .. import limits
from ..content.field_paths import sheet_types, short_paths
from ..content.naming import assign_names, group_and_number
from ..content.powers import with_powers
from ..content.sheets import armed, read_sheet, require_sound_health
from ..content.validation import ValidationError
from ..dice.notation import parse
from ..errors import nearest
from ..language.actions import syntax_error
from ..language.dice import read_dice
from ..language.grammar import Mismatch, Usage
from ..language.powers import read_power
from ..language.reader import Reader
from ..language.scope import RosterEntry
from ..language.slots import read_cell, read_weapon, read_whole_weapon
from ..language.statuses import read_status
from ..language.words import tokens
from ..language.words.fillers import singulars
from ..language.words.names import name_key, names_of, side_key
from ..rules.sheets import require_whole, with_field
from .fields import TIMES, bad_sheet, read_field, read_known_side, read_new_name, starts_a_field

Item = TypeVar("Item")
_UNROLLED = 1  # the health on a sheet until its dice are rolled
_MOST_POINTED_TO = 4
_SLIP = 0.8


def read_times(reader: Reader) -> int | None:
    found = TIMES.fullmatch(reader.bare())
    times = tokens.integer(found[1]) if found else None
    reader.at += bool(times)
    return times or None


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
            said = _clauses(reader)
        except Mismatch:
            raise syntax_error(reader, Usage(reader.text, action.verb, "ARRIVAL")) from None
        if "hp" in said or "max_hp" in said:
            action = replace(action, dice=reader.fields.get("dice"))
        count, cell = said.pop("count", None), said.pop("at", action.entrants[0].at)
        first, *others = (replace(_changed(reader, each, said), at=each.at) for each in action.entrants)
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
    chosen = [entry for entry in entries if side_key(entry.entrant.side) == side_key(side)]
    _repeat_notes(reader, chosen)
    return [RosterEntry(_changed(reader, entry.entrant, {}), entry.number) for entry in chosen]


def _repeat_notes(reader: Reader, entries: Iterable[RosterEntry]) -> None:
    for entry in () if reader.scope.hides_secrets else entries:
        for note in entry.notes:
            reader.remark("from-roster", name=entry.entrant.name, note=note)


def _templates(reader: Reader) -> dict[str, Entrant]:
    """By name: a roster's entry, or one like its numbered entries, or else the last one added under it."""
    latest = {group: replace(its, name=group) for group, its in reader.scope.state.combatants.latest.items()}
    listed = {entry.entrant.name: entry.entrant for entry in reader.scope.pool.entries}
    unhurt = {
        group: replace(entrant, name=group, hp=entrant.sheet.max_hp, ammo={}, conditions=(), spent={})
        for name, entrant in listed.items()
        if entrant.sheet and (group := group_and_number(name)[0]) != name
    }
    return latest | unhurt | listed


def _creatures(reader: Reader) -> dict[str, str]:
    """The ids of the game's own, by each of their names."""
    shipped = reader.scope.pool.creatures
    spelled = {each.text: each.id for each in reader.text.spellings("creature") if each.id in shipped}
    return {name: name for name in shipped} | spelled


def _creature(reader: Reader, name: str) -> Entrant | None:
    """Under the name that found it. What it needs is in scope from here on."""
    creatures, scope = _creatures(reader), reader.scope
    if not (found := names_of(tuple(creatures)).exactly(name)):
        return None
    own = scope.pool.creatures[creatures[found[0]]]
    reader.scope = evolve(scope, pool=scope.pool.plus(evolve(own, entries=())))
    return replace(own.entries[0].entrant, name=found[0], group=found[0])


def _known_name(reader: Reader) -> int:
    """How many tokens the longest known name here takes."""
    names = names_of((*_templates(reader), *_creatures(reader)))
    return next((count for count, text in reader.spans(names.most_words) if names.exactly(text)), 0)


def _name(reader: Reader) -> str | None:
    """A known name is taken whole; past it, the name runs up to the first word that means something else."""
    token, count = reader.peek(), _known_name(reader)
    reader.want("NEWCOMER", [*{**_templates(reader), **_creatures(reader)}])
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
            name = _singular(reader, name)
        if len(name) > limits.NAME_LENGTH:
            raise reader.refusal("name-too-long", limit=limits.NAME_LENGTH)
        templates.append(_template(reader, name))
    said = _clauses(reader, leading)
    count, cell = said.pop("count", 1), said.pop("at", None)
    listed = {entry.entrant.group: entry for entry in reader.scope.pool.entries}
    _repeat_notes(reader, [listed[each.group] for each in templates if each.group in listed])
    first, *others = (_changed(reader, template, said) for template in templates)
    return [RosterEntry(entrant, count) for entrant in (replace(first, at=cell), *others)]


def _another(reader: Reader) -> bool:
    """In speech, a comma may also lead to a field."""
    if reader.is_spoken and reader.bare() == "," and _starts_a_clause(reader, 1):
        return False
    return reader.mark(",")


def _starts_a_clause(reader: Reader, ahead: int) -> bool:
    reader.at += ahead
    found = reader.is_done or reader.bare().isdigit() or starts_a_field(reader)
    reader.at -= ahead
    return found


def _leading(reader: Reader) -> dict[str, Any]:
    """`secret` and a count before the name, unless they are part of one that is known."""
    said: dict[str, Any] = {}
    while not _known_name(reader) and (word := reader.bare()):
        has_name = reader.bare(1) != "," and not _starts_a_clause(reader, 1)
        if word.islower() and id_of(reader.text, "word", word, ["secret"]) and "secret" not in said:
            if not (has_name or (reader.bare(1).isdigit() and not _starts_a_clause(reader, 2))):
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


def _singular(reader: Reader, name: str) -> str:
    """`add 2 Wolves` brings more of a Wolf that is known."""
    known = names_of((*_templates(reader), *_creatures(reader)))
    return next((found[0] for form in (name, *singulars(name)) if (found := known.exactly(form))), name)


def _clauses(reader: Reader, leading: Mapping[str, Any] | None = None) -> dict[str, Any]:
    said = dict(leading or {})
    while clause := reader.past_fillers(lambda: _clause(reader)):
        if said.setdefault(*clause) != clause[1]:
            raise reader.refusal("said-twice", word=reader.tokens[reader.at - 1].text)
    if "dice" in reader.fields and (said.get("hp"), "max_hp" in said) != (_UNROLLED, False):
        raise reader.refusal("said-twice", word=reader.fields["dice"])
    return said


def _rolled_health(reader: Reader) -> bool:
    """`hp 2d8+2`. The dice stay in the action, to be rolled as the line is played."""
    start = reader.at
    is_health = reader.sees("word", ["hp", "max_hp"]) and reader.keyword("hp", "max_hp")
    if is_health and "d" in reader.bare().lower() and (dice := read_dice(reader)) and parse(dice).sizes:
        return reader.set("dice", dice)
    reader.at = start
    return False


def _figure_first(reader: Reader) -> tuple[str, object] | None:
    """`with 12 hp`, `13 de defensa`."""
    start = reader.at
    reader.keyword("with")
    if (figure := reader.bare()).isdigit():
        reader.at += 1
        if field := reader.term("word", short_paths(reader.scope.rules, sheet_types(reader.scope.rules))):
            return read_field(Reader(f"{field} {figure}", reader.scope), sheet_types(reader.scope.rules))
    reader.at = start
    return None


def _is_counted_weapon(reader: Reader, ahead: int = 0) -> bool:
    """`2 dynamite`. Exactly read, `con 2` is the ability."""
    start = reader.at
    reader.at += ahead + 1
    found = reader.is_spoken and reader.bare(-1).isdigit() and read_whole_weapon(reader) is not None
    reader.at = start
    return found


def _copies(reader: Reader) -> tuple[str, ...] | None:
    count = reader.integer("COUNT", least=1) if _is_counted_weapon(reader) else 1
    weapon = read_weapon(reader)
    if count and count > limits.COMBATANTS:
        raise reader.refusal("number-too-large", limit=limits.COMBATANTS)
    return (weapon,) * count if weapon and count else None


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
    if reader.keyword("powers"):
        return "powers", _listed(reader, read_power)
    if reader.keyword("at"):
        if (cell := read_cell(reader)) is None:
            raise Mismatch
        return "at", cell
    if _rolled_health(reader):
        return "hp", _UNROLLED
    return _gear_or_field(reader)


def _gear_or_field(reader: Reader) -> tuple[str, object] | None:
    if reader.is_spoken and (field := _figure_first(reader)):
        return field
    is_ability = tokens.integer(reader.bare(1)) is not None and not _is_counted_weapon(reader, 1)  # `con 14`
    if not is_ability and reader.sees("word", ["with", "weapons"]) and reader.keyword("with", "weapons"):
        if reader.is_spoken and starts_a_field(reader):  # "with defence 12"
            return _clause(reader)
        return "weapons", sum(_listed(reader, _copies), ())
    if reader.is_spoken and (reader.at_filler() or not starts_a_field(reader)):
        is_weapon = reader.sees("weapon", reader.scope.weapons)  # "with 12 hp and a knife"
        return ("weapons", sum(_listed(reader, _copies), ())) if is_weapon else None
    return read_field(reader, sheet_types(reader.scope.rules))


def _template(reader: Reader, name: str) -> Entrant:
    """The sheet known by this name or by its group's, or else a blank one."""
    templates = {name_key(known): entrant for known, entrant in _templates(reader).items()}
    if found := templates.get(name_key(name)) or _creature(reader, name):
        return found
    blank = read_sheet({"name": name}, reader.scope.rules, {}).entrant
    group, _ = group_and_number(blank.name)
    kin = templates.get(name_key(group)) or _creature(reader, group)
    if not kin:
        _point_to_roster(reader, blank.name)
    return replace(kin, name=blank.name) if kin else blank


def _point_to_roster(reader: Reader, name: str) -> None:
    """`add Goblin` is a new name, though the roster's Goblin Warrior may have been meant."""
    entries = () if reader.scope.hides_secrets else reader.scope.pool.entries
    listed = list(dict.fromkeys([*(entry.entrant.name for entry in entries), *reader.scope.pool.creatures]))
    words = {*plain(name).split()}
    near = [each for each in listed if words <= {*plain(each).replace(",", " ").split()}]
    if not near and (guess := nearest(name, listed, _SLIP)):
        near = [guess]
    if near:
        reader.remark("not-in-roster", name=name, names=near[:_MOST_POINTED_TO])


def _listed(reader: Reader, read: Callable[[Reader], Item | None]) -> tuple[Item, ...]:
    items: list[Item] = []
    end = reader.at
    while not items or reader.mark(",") or (reader.is_spoken and reader.phrase("filler", "and")):
        if (item := read(reader)) is None:
            if not (items and reader.is_spoken):
                raise Mismatch
            reader.at = end
            break
        items.append(item)
        end = reader.at
    return tuple(items)


def _changed(reader: Reader, entrant: Entrant, said: Mapping[str, Any]) -> Entrant:
    """With the fields that the line gives, and armed from this fight's weapons."""
    sheet, known = entrant.sheet, reader.scope.weapons
    assert sheet is not None
    holding, ammo = (None, {}) if "weapons" in said else (entrant.holding, _ammo_that_fits(entrant, known))
    for path, value in said.items():
        field, _, key = path.partition(".")
        if field == "ammo":
            ammo[key] = value
        elif field == "counters":
            spent = {counter: amount for counter, amount in entrant.spent.items() if counter != key}
            entrant = replace(entrant, counters=entrant.counters | {key: value}, spent=spent)
        elif field == "powers":
            entrant = replace(entrant, powers=value)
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
