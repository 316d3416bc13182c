"""Narration and the table as plain text, for scripts, pipes and JSON."""

from collections.abc import Iterable

from ..engine import games
from ..engine.rules.scene import spell_cell
from ..events.wording import say
from ..projections.table import Table
from ..replays.telling.phrases import Joined, Told, Wording
from ..replays.telling.standing import headline, in_order, reminders, statuses_of
from .texts import TEXT

_GUTTER = 5


def row_text(row: Told, language: str) -> str:
    """Step numbers stand in a gutter, with what followed from each indented below it."""
    text = row.phrase.say(language)
    if row.style in ("title", "round"):
        return f"{'──' if row.style == 'round' else '══'} {text}"
    if row.style == "block":
        return text
    if row.step is not None:
        return f"{row.step:>{_GUTTER - 1}} {text}"
    return f"{'':{_GUTTER}}{'? ' if row.style == 'question' else '  '}{text}"


def rows_text(rows: Iterable[Told], language: str) -> str:
    return "\n".join(row_text(row, language) for row in rows)


def table_text(table: Table, language: str) -> str:
    words = Wording(games.load(table.setting.rules))
    rows = [[TEXT(f"column.{name}").say(language) for name in _COLUMNS]]
    rows += [[say(cell, language) for cell in _row(table, name, words)] for name in in_order(table)]
    used = [column for column in range(len(_COLUMNS)) if any(row[column] for row in rows[1:])]
    widths = {column: max(len(row[column]) for row in rows) for column in used}
    lines = ["  ".join(row[column].ljust(widths[column]) for column in used).rstrip() for row in rows]
    notes = [reminder.say(language) for reminder in reminders(table, words)]
    return "\n".join([headline(table, words).say(language), *filter(None, lines), *notes])


_COLUMNS = ("active", "initiative", "name", "side", "hp", "at", "holding", "conditions")


def _row(table: Table, name: str, words: Wording) -> list[object]:
    hp, taken, sheet = table.health.hp[name], table.health.damage_taken[name], table.cast.sheets.get(name)
    cell, ammo = table.positions.at.get(name), table.gear.ammo[name]
    return [
        ">" if name == table.initiative.active else "",
        table.initiative.counts.get(name, ""),
        name,
        table.cast.side_of[name],
        f"{hp}/{sheet.max_hp}" if hp is not None and sheet else f"-{taken}" if taken else "",
        spell_cell(cell) if cell else "",
        [
            Joined([words.weapon(w), words.aside([ammo[w]] if w in ammo else [])])
            for w in table.gear.holding[name]
        ],
        statuses_of(table, name, words),
    ]
