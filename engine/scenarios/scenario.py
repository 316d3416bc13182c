"""A whole scenario, with every fault in it reported at once."""

from collections.abc import Iterable, Mapping
from pathlib import Path

from attrs import field, frozen

from ...events import Board, Entrant, Weapon
from ...events.vocabulary.base import Value
from ...events.wording import plain
from ...projections.parts.cast import Cast
from .. import games, limits
from ..errors import TEXT
from ..lines.scope import Recruit
from ..lines.vocabulary import id_of
from ..rules.ruleset import Ruleset
from ..rules.scene import spell_cell
from ..space.grid import MARKS, grid_of
from .convert import converter_for, field_types
from .faults import Faults, Faulty, fault_list, faulty
from .files import read_data
from .forms import MapForm, OptionsForm, ScenarioForm
from .sheets import christen, read_sheet
from .weapons import catalogue_of, read_weapons


@frozen
class Scenario:
    rules: Ruleset
    title: str = ""
    options: Mapping[str, Value] = field(factory=dict)
    board: Board | None = None
    weapons: Mapping[str, Weapon] = field(factory=dict)  # its own, not the catalogue's
    recruits: tuple[Recruit, ...] = ()


def load_scenario(path: Path) -> Scenario:
    """Raises InputError."""
    return read_scenario(read_data(path), str(path))


def read_scenario(raw: object, source: str) -> Scenario:
    try:
        return _scenario(raw)
    except Faulty as error:
        raise fault_list(source, error) from None


def option_types(rules: Ruleset) -> dict[str, object]:
    return field_types(OptionsForm) | field_types(rules.option_fields)


def _rules_of(raw: object) -> Ruleset:
    if not isinstance(raw, dict):
        raise faulty("not-scenario")
    names = [value for key, value in raw.items() if id_of(TEXT, "word", str(key), ["rules"])]
    if not names or not isinstance(names[0], str) or plain(names[0]) not in games.names():
        raise faulty("rules", known=games.names())
    return games.load(plain(names[0]))


def _scenario(raw: object) -> Scenario:
    rules, faults = _rules_of(raw), Faults()
    converter, types = converter_for(rules), option_types(rules)
    outside = {name: types[name] for name in ("players", "table_dice", *rules.top_level_options)}
    values = converter.fields(raw, field_types(ScenarioForm) | outside, faults)
    options = {name: values.pop(name) for name in outside if name in values}
    form = ScenarioForm(**values)

    inside = Faults()
    with faults.at("options"):
        options |= converter.fields(form.options, types, inside)
        inside.raise_any()
    board = None
    with faults.at("map"):
        board = None if form.map is None else _board(form.map, rules)
    weapons = read_weapons({str(name): raw for name, raw in form.weapons.items()}, rules, faults)
    # A weapon that is written wrongly has been reported once, and need not be for everyone who carries it.
    known = {**catalogue_of(rules), **{str(name): Weapon(name, "", "") for name in form.weapons}, **weapons}
    recruits = []
    for place, sheet in enumerate(form.combatants[: limits.COMBATANTS + 1], 1):
        with faults.at("combatants", _label(sheet, place)):
            recruits.append(read_sheet(sheet, rules, known))
    with faults.at("combatants"):
        if board or form.map is None:
            _require_places(christen(recruits, Cast()), board)
    faults.raise_any()
    return Scenario(rules, form.title[: limits.LINE_LENGTH], options, board, weapons, tuple(recruits))


def _label(sheet: object, place: int) -> str:
    name = sheet.get("name", sheet.get("nombre")) if isinstance(sheet, dict) else None
    return f"[{place}: {name[:40]}]" if isinstance(name, str) else f"[{place}]"


def _board(raw: object, rules: Ruleset) -> Board:
    faults = Faults()
    (form,) = converter_for(rules).forms(raw, faults, MapForm)
    faults.raise_any()
    if (form.rows is None) == (form.size is None):
        raise faulty("rows-or-size")
    rows = (
        []
        if form.rows is None
        else [row for line in form.rows.splitlines() if (row := "".join(line.split()))]
    )
    width, height = form.size or (max(map(len, rows), default=0), len(rows))
    if not (0 < width <= limits.MAP_SIDE and 0 < height <= limits.MAP_SIDE):
        raise faulty("map-size", width=width, height=height, limit=limits.MAP_SIDE)
    for number, row in enumerate(rows, 1):
        with faults.at("rows", f"[{number}]"):
            if strange := [mark for mark in row if mark not in MARKS]:
                raise faulty("map-mark", mark=strange[0], column=row.index(strange[0]) + 1)
            if len(row) != width:
                raise faulty("ragged-row", length=len(row), width=width)
    faults.raise_any()
    return Board(
        form.grid, tuple(rows or ["." * width] * height), form.diagonals or rules.diagonals, form.fall
    )


def _require_places(entrants: Iterable[Entrant], board: Board | None) -> None:
    faults = Faults()
    taken: dict[tuple[int, int], str] = {}
    for entrant in entrants:
        with faults.at(f"[{entrant.name}]", "at"):
            if entrant.at is None:
                continue
            if board is None:
                raise faulty("no-map")
            if not grid_of(board).is_standable(entrant.at):
                raise faulty("cannot-stand", cell=spell_cell(entrant.at))
            if (other := taken.setdefault(entrant.at, entrant.name)) != entrant.name:
                raise faulty("cell-taken", cell=spell_cell(entrant.at), name=other)
    faults.raise_any()
