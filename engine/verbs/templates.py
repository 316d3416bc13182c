"""The sheet that a newcomer starts from: a roster's, one of the game's creatures, or an earlier arrival's."""

from collections.abc import Mapping
from typing import Any

from attrs import evolve
from msgspec.structs import replace

from ...events import Entrant, Weapon
from ...events.text import plain
from ..content.naming import group_and_number
from ..content.sheets import armed, read_sheet, require_sound_health
from ..errors import nearest
from ..language.reader import Reader
from ..language.words.fillers import singulars
from ..language.words.names import name_key, names_of
from ..rules.sheets import require_whole, with_field

_MOST_POINTED_TO = 4
_SLIP = 0.8


def known_names(reader: Reader) -> tuple[str, ...]:
    return *_templates(reader), *_creatures(reader)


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


def known_name_length(reader: Reader) -> int:
    """How many tokens the longest known name here takes."""
    names = names_of(known_names(reader))
    return next((count for count, text in reader.spans(names.most_words) if names.exactly(text)), 0)


def singular(reader: Reader, name: str) -> str:
    """`add 2 Wolves` brings more of a Wolf that is known."""
    known = names_of(known_names(reader))
    return next((found[0] for form in (name, *singulars(name)) if (found := known.exactly(form))), name)


def template_for(reader: Reader, name: str) -> Entrant:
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
        reader.remark("not-in-roster", word=name, listed=near[:_MOST_POINTED_TO])


def with_fields(reader: Reader, entrant: Entrant, said: Mapping[str, Any]) -> Entrant:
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
