"""`asalto roster`."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
from rich.cells import cell_len, set_cell_size

from ....engine import registry
from ....engine.language import side_name
from ....engine.rosters import WrittenSheet, load_roster
from ....engine.rules import ABILITIES
from ....events.text import common_name, say
from ...screens.spans import WIDTH, wrapped
from ...texts import TEXT, harmless
from ..base import FILE, complain, json_option, show, subcommand, write_json
from ..fights import fight_place, given_store, store_option

_NARROWEST_NAME = 8
_WIDEST_CELL = {"name": 24, "side": 12}
_SECTIONS = {
    **dict.fromkeys(("powers", "spells", "features"), "power"),
    **dict.fromkeys(("masteries", "weapons", "holding", "ammo"), "weapon"),
    "conditions": "condition",
    "resistant": "kind",
}
_FIGURES = ("hp", "defence", "speed", *ABILITIES)


@subcommand("roster")
@click.argument("file", type=FILE)
@store_option
@click.option("--rules", type=click.Choice(registry.names(), case_sensitive=False))
@click.option("--strict", is_flag=True)
@click.option("--actions", is_flag=True)
@json_option
def command(file: Path, rules: str | None, strict: bool, actions: bool, as_json: bool, language: str) -> int:
    is_stored = given_store() and not file.exists()
    source = fight_place(str(file)) if is_stored else file
    roster = load_roster(source, registry.load(rules) if rules else None)
    notes = [*(roster.on_actions if actions else ()), *roster.notes]
    told = "\n".join(_wrapped(note.say(language), "", "  ") for note in notes)
    if as_json:
        complain(told)
        write_json(json.dumps(roster.sheets, ensure_ascii=False, indent=2).encode())
    else:
        show("\n".join([*_listing(roster.sheets, language), "", told]))
    if strict and not roster.is_exact:
        complain(TEXT("roster-command.not-exact", path=file).say(language))
        return 1
    return 0


def _listing(sheets: Sequence[WrittenSheet], language: str) -> Iterator[str]:
    """The main figures in columns, and under each row the rest of its sheet."""
    rows = [_main_figures(sheet, language) for sheet in sheets]
    columns = [name for name in ("name", "side", *_FIGURES) if any(name in row for row in rows)]
    heads = {
        name: say(_term(name) if name in ABILITIES else TEXT(f"roster-column.{name}"), language)
        for name in columns
    }
    widths = _widths([heads, *rows])
    yield _aligned(heads, widths)
    for sheet, row in zip(sheets, rows, strict=True):
        yield _aligned(row, widths)
        whole = {name for name in columns if cell_len(row.get(name, "")) <= widths[name]}
        rest = [name for name in sheet if name not in (*whole, "max_hp", "abilities")]
        if rest:
            yield _wrapped("; ".join(_part(name, sheet[name], language) for name in rest), "    ", "    ")


def _widths(rows: Sequence[dict[str, str]]) -> dict[str, int]:
    """For the columns of the first row. Names give way to figures."""
    needed = {name: max(cell_len(row.get(name, "")) for row in rows) for name in rows[0]}
    widths = {name: min(width, _WIDEST_CELL.get(name, width)) for name, width in needed.items()}
    room = WIDTH - sum(width + 1 for name, width in widths.items() if name != "name")
    return widths | {"name": max(_NARROWEST_NAME, min(widths["name"], room))}


def _main_figures(sheet: WrittenSheet, language: str) -> dict[str, str]:
    row = {name: say(value, language) for name, value in (sheet | sheet.get("abilities", {})).items()}
    if "side" in sheet:
        row["side"] = say(side_name(sheet["side"]), language)
    if sheet.get("max_hp", sheet.get("hp")) != sheet.get("hp"):
        row["hp"] = f"{sheet['hp']}/{sheet['max_hp']}"
    return {name: harmless(text) for name, text in row.items()}


def _aligned(row: dict[str, str], widths: dict[str, int]) -> str:
    def fitted(name: str, width: int) -> str:
        text = row.get(name, "")
        if name in _FIGURES:
            return text.rjust(width)
        return set_cell_size(text, width - 1) + "…" if cell_len(text) > width else set_cell_size(text, width)

    return " ".join(fitted(name, width) for name, width in widths.items()).rstrip()


def _term(name: str, section: str = "word") -> object:
    """As whichever game has the word says it."""
    terms = (game.text.term(name, section) for game in registry.working())
    return next((term for term in terms if not isinstance(term, str)), common_name(name))


def _part(name: str, value: object, language: str) -> str:
    def said(item: object) -> str:
        if isinstance(item, bool):
            item = "yes" if item else "no"
        is_id = isinstance(item, str) and name not in ("name", "side")
        return say(_term(str(item), _SECTIONS.get(name, "word")) if is_id else item, language)

    if isinstance(value, dict) and all(type(part) is int for part in value.values()):
        items = [f"{said(key)} {figure:{'' if name == 'ammo' else '+'}}" for key, figure in value.items()]
    elif isinstance(value, dict):  # one of the game's own records
        items = [_part(key, part, language) for key, part in value.items()]
    elif isinstance(value, list):
        items = [said(item) for item in value] or [say(_term("none"), language)]
    else:
        items = [f"{value:+}" if name in ("initiative", "attack") else said(value)]
    return f"{say(_term(name), language)} {', '.join(items)}"


def _wrapped(text: str, first: str, later: str) -> str:
    """With these indents."""
    rows = (row for line in text.split("\n") for row in wrapped(line, WIDTH - len(later)))
    return first + f"\n{later}".join(rows)
