"""A whole scenario, with every fault in it reported at once."""

import re
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import Any

from attrs import evolve, field, frozen

from ..events import Layout, Power, Weapon
from ..events.text import id_of, plain
from ..events.vocabulary.base import Cell, Value
from ..projections.parts.combatants import Combatants
from . import limits, registry
from .content.attachments import Attachments
from .content.convert import converter_for
from .content.creatures import creatures_of, take_apart
from .content.files import read_data
from .content.forms import ScenarioForm, option_types
from .content.maps import read_map, require_room, take_cell
from .content.naming import assign_names, group_and_number
from .content.powers import powers_of, read_power, with_powers
from .content.sheets import draft_sheet
from .content.universal_vtt import MapFile
from .content.validation import Faults, ValidationError, fault_list, invalid
from .content.weapons import catalogue_of, read_weapon
from .errors import TEXT, did_you_mean, nearest
from .language.scope import RosterEntry, layered
from .language.words.names import side_key
from .rules.records import field_types, to_value
from .rules.ruleset import Ruleset

_NEAR_MISS = 0.75


@frozen
class Scenario:
    rules: Ruleset
    title: str = ""
    options: Mapping[str, Value] = field(factory=dict)
    layout: Layout | None = None
    weapons: Mapping[str, Weapon] = field(factory=dict)  # its own, not the catalogue's
    entries: tuple[RosterEntry, ...] = ()
    powers: Mapping[str, Power] = field(factory=dict)
    images: tuple[bytes, ...] = ()

    def on_map(self, map_file: MapFile) -> "Scenario":
        """For one that has no file of its own, and so no cells to check against the map."""
        attachments = Attachments(Path(), with_pictures=True)
        layout = read_map({}, self.rules, attachments, map_file)
        return evolve(self, layout=layout, images=tuple(attachments.images))


def load_scenario(path: Path, map_file: MapFile | None = None) -> Scenario:
    """Raises InputError."""
    return read_scenario(read_data(path), str(path), with_pictures=True, map_file=map_file)


def read_scenario(
    raw: object,
    source: str,
    *,
    with_pictures: bool = False,
    names_files: bool = True,
    map_file: MapFile | None = None,
) -> Scenario:
    """The files that it names are found beside `source`. `map_file` takes the place of its own map.

    Without `names_files`, to name one is a fault, and none is read.
    """
    folder = Path(source).parent if names_files else None
    try:
        return check_scenario(raw, Attachments(folder, with_pictures), map_file)
    except ValidationError as error:
        raise fault_list(source, error) from None


def check_scenario(raw: object, attachments: Attachments, map_file: MapFile | None = None) -> Scenario:
    """Raises ValidationError."""
    if not isinstance(raw, dict):
        raise invalid("not-scenario")
    keys = {key: raw[key] for key in raw if key != "$schema"}  # it is for editors
    return _Reading(keys, attachments).scenario(map_file)


def key_for(name: str, table: Mapping[Any, object]) -> str | None:
    """A key as this table spells it."""
    return next((key for key in table if isinstance(key, str) and id_of(TEXT, "word", key, [name])), None)


class _Reading:
    def __init__(self, raw: dict[str, object], attachments: Attachments) -> None:
        named = raw.get(key_for("rules", raw) or "rules")
        spelled, known = plain(named) if isinstance(named, str) else "", registry.names()
        if (game := next((name for name in known if plain(name) == spelled), None)) is None:
            raise invalid("rules", known=known, guess=did_you_mean(spelled, known))
        self._raw, self._rules, self._faults = raw, registry.load(game), Faults()
        self._attachments = attachments

    def scenario(self, map_file: MapFile | None) -> Scenario:
        rules, types = self._rules, option_types(self._rules)
        outside = {name: types[name] for name in ("players", "table_dice", *rules.top_level_options)}
        values = converter_for(rules).fields(self._raw, field_types(ScenarioForm) | outside, self._faults)
        options = {name: values.pop(name) for name in outside if name in values}
        form = ScenarioForm(**values)

        with self._faults.at(self._key("title")):
            if len(form.title) > limits.LINE_LENGTH:
                raise invalid("long-text", limit=limits.LINE_LENGTH)
        options |= self._options(form.options, options)
        layout = None
        with self._faults.at(self._key("map")):
            if map_file or form.map is not None:
                layout = read_map(form.map or {}, rules, self._attachments, map_file)
        weapons = self._weapons(form)
        powers = self._powers(form)
        sheets = [self._over_creature(raw, weapons, powers) for raw in form.combatants]
        entries = self._entries(form, sheets, layout, {**catalogue_of(rules), **weapons}, powers)
        with self._faults.at(self._key("combatants")):
            options |= self._matched(options, entries)
        self._faults.raise_any()
        return Scenario(
            rules,
            form.title,
            {name: to_value(value) for name, value in options.items()},
            layout,
            weapons,
            tuple(entries),
            powers,
            tuple(self._attachments.images),
        )

    def _key(self, name: str) -> str:
        return key_for(name, self._raw) or name

    def _options(self, raw: object, given: Collection[str]) -> dict[str, Value]:
        options = {}
        with self._faults.within(self._key("options")) as faults:
            options = converter_for(self._rules).fields(raw, option_types(self._rules), faults)
            for name in (name for name in options if name in given):
                with faults.at(name):
                    raise invalid("repeated-key")
        return options

    def _weapons(self, form: ScenarioForm) -> dict[str, Weapon]:
        weapons: dict[str, Weapon] = {}
        for name, raw in form.weapons.items():
            # If it is written wrongly, that is said once, and not again for everyone who carries it.
            weapons[name] = Weapon(name, kind="", damage="", hands=0, ammo=limits.NUMBER)
            with self._faults.at(self._key("weapons"), name):
                weapons[name] = read_weapon(name, raw, self._rules)
        return weapons

    def _powers(self, form: ScenarioForm) -> dict[str, Power]:
        powers: dict[str, Power] = {}
        for name, raw in form.powers.items():
            powers[name] = Power(name)  # likewise
            with self._faults.at(self._key("powers"), name):
                powers[name] = read_power(Power(name), raw, self._rules)
        return powers

    def _over_creature(self, raw: object, weapons: dict[str, Weapon], powers: dict[str, Power]) -> object:
        """A sheet without health, under the name of one of the game's creatures, only changes that one."""
        text, shipped = self._rules.text, creatures_of(self._rules)
        if not (shipped and isinstance(raw, dict)) or key_for("hp", raw) or key_for("max_hp", raw):
            return raw
        name = group_and_number(str(raw.get(key_for("name", raw) or "")))[0]
        if (found := id_of(text, "creature", name, shipped)) is None:
            return raw
        creature = take_apart(found, shipped.written[found], self._rules)
        weapons |= creature.weapons
        powers |= creature.powers
        said = {id_of(text, "word", str(key), creature.sheet) for key in raw}
        return {field: value for field, value in creature.sheet.items() if field not in said} | raw

    def _entries(
        self,
        form: ScenarioForm,
        sheets: Sequence[object],
        layout: Layout | None,
        weapons: Mapping[str, Weapon],
        powers: dict[str, Power],
    ) -> list[RosterEntry]:
        """Adds to `powers` those of the game's own that the sheets list."""
        entries: list[RosterEntry] = []
        taken: dict[Cell, str] = {}
        for place, raw in enumerate(sheets, 1):
            with self._faults.within(self._key("combatants"), _label(raw, place)) as faults:
                entrant, count, *_ = draft_sheet(raw, self._rules, weapons, faults, self._attachments)
                with faults.at("powers"):
                    entrant, own = with_powers(entrant, layered(powers, powers_of(self._rules)), self._rules)
                    powers |= {power.name: power for power in own}
                entries.append(RosterEntry(entrant, count))
                with faults.at("at"):
                    if entrant.at and (layout or form.map is None):
                        take_cell(entrant.name, entrant.at, layout, taken)
        with self._faults.at(self._key("map")):
            if layout:
                require_room(layout.board, sum(entry.number for entry in entries))
        return entries

    def _matched(self, options: Mapping[str, Value], entries: Sequence[RosterEntry]) -> dict[str, Value]:
        """`players` and `table_dice`, with sides spelled as their sheets spell them."""
        entrants = assign_names(entries, Combatants())
        sides = [entrant.side for entrant in entrants]
        names = [name for entrant in entrants for name in (entrant.name, entrant.group)]
        matched: dict[str, Value] = {}
        for option, known in (("players", sides), ("table_dice", sides + names)):
            if isinstance(listed := options.get(option), tuple):
                spelled = {side_key(name): name for name in reversed(known)}
                matched[option] = tuple(self._match(option, entry, spelled, names) for entry in listed)
        return matched

    def _match(self, option: str, entry: str, spelled: Mapping[str, str], names: Sequence[str]) -> str:
        """One that is not there may join later, unless it looks like a slip."""
        if found := spelled.get(side_key(entry)):
            return entry if plain(entry) == plain(found) else found
        with self._faults.at(self._key(option)):
            if plain(entry) in map(plain, names):
                raise invalid("not-a-side", word=entry)
            guess = nearest(entry, list(spelled.values()), _NEAR_MISS)
            if guess and _unnumbered(guess) != _unnumbered(entry):
                raise invalid("near-miss", word=entry, guess=guess, option=TEXT.term(option, "word"))
        return entry


def _unnumbered(name: str) -> str:
    """`Team 2` is no slip for `Team 1`, nor `Team B` for `Team A`."""
    return re.sub(r" ?[0-9]+$| \w$", "", plain(name))


def _label(sheet: object, place: int) -> str:
    name = sheet.get(key_for("name", sheet)) if isinstance(sheet, dict) else None
    return f"[{place}: {' '.join(name[:40].split())}]" if isinstance(name, str) else f"[{place}]"
