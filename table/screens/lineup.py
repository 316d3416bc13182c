"""The table: a row for each combatant in the order of play, the map, and what to keep in mind."""

from collections.abc import Set
from math import ceil
from typing import TypeAlias

from rich.cells import cell_len

from ...engine import registry
from ...engine.rules import Scene, spell_cell
from ...events.text import say
from ...events.vocabulary.base import Cell
from ...projections.fold import FightState
from ...projections.renaming import as_shown
from ...replays.narration.phrases import Together, Wording
from ...replays.narration.standing import headline, in_order, on_the_ground, reminders, statuses_of
from ..texts import TEXT
from .battle_map import map_lines
from .marks import role_of, tokens_of
from .spans import Line, Screen, Span, clipped, hanging, one_line, paragraph

_Row: TypeAlias = dict[str, Span]

_FOOTNOTE = "*"
_BAR_LENGTH = 6
_BAR_ROLES = ("failing", "hurt", "hale")  # by thirds of full health
_RIGHT = ("initiative", "hp")
_CLOSE = ("active", "hp", "token")  # one space, not two, from the next column
_SHORTEST = {"side": 6, "holding": 12, "name": 12}  # the columns that give way, and how far


class StateScreen(Screen):
    def __init__(self, state: FightState, area: Set[Cell] = frozenset()) -> None:
        state = as_shown(state)
        self._state, self._area = state, area
        self._scene = Scene(state, registry.load_for_reading(state.setting.rules, state.setting.unit))
        self._words = Wording(self._scene.rules)
        self._tokens = tokens_of(state) if state.terrain.board else {}

    def lines(self, language: str, width: int) -> list[Line]:
        notes = [reminder.say(language) for reminder in reminders(self._state, self._words)]
        return [
            *paragraph(headline(self._state, self._words).say(language), "title", width),
            *self.body(language, width),
            *(line for note in notes for line in paragraph(note, "reminder", width)),
        ]

    def body(self, language: str, width: int) -> list[Line]:
        """Without the headline and the reminders, which the prompt keeps in its bar."""
        lines = self._combatants(language, width)
        if self._scene.grid:
            lines += [[], *map_lines(self._scene, self._tokens, self._area, language, width)]
        if dropped := on_the_ground(self._state, self._words):
            lines += paragraph(TEXT("screen.ground", weapons=dropped).say(language), "faint", width)
        return lines

    def _combatants(self, language: str, width: int) -> list[Line]:
        names = in_order(self._state)
        if not names:
            return []
        rows = [self._row(name, language) for name in names]
        used = [column for column in rows[0] if any(row[column].text for row in rows)]
        titles = {
            c: Span(TEXT(f"column.{c}").say(language) if f"column.{c}" in TEXT else "", "faint") for c in used
        }
        widths = _widths([titles, *rows], width)
        room = width - _extent(widths)
        statuses = spelled_out = self._statuses(names, language)
        if any(cell_len(text) > room for text in statuses):
            statuses = self._statuses(names, language, _FOOTNOTE)

        lines = [_aligned(titles, widths)]
        if any(0 < cell_len(text) <= room for text in statuses):
            lines[0].append(Span(clipped(TEXT("column.conditions").say(language), room), "faint"))
        below = Span(" " * (2 + _extent({c: widths[c] for c in used[: used.index("name")]})))
        for row, text in zip(rows, statuses, strict=True):
            lines.append(_aligned(row, widths))
            if cell_len(text) <= room:
                lines[-1].append(Span(text, "condition"))
            elif text:
                lines += hanging(below, text, "condition", width)
        if statuses != spelled_out:
            footnote = self._words.text("phrase.own-turn_start").say(language)
            lines.append([below, Span(f"{_FOOTNOTE} {footnote}", "faint")])
        return lines

    def _statuses(self, names: list[str], language: str, own_turn: str | None = None) -> list[str]:
        return [one_line(say(statuses_of(self._state, n, self._words, own_turn), language)) for n in names]

    def _row(self, name: str, language: str) -> _Row:
        state, words, role = self._state, self._words, role_of(self._scene, name)
        cell, ammo = state.positions.at.get(name), state.gear.ammo[name]
        held = [
            Together([words.weapon(weapon), words.aside([ammo[weapon]] if weapon in ammo else [])])
            for weapon in state.gear.holding[name]
        ]
        row = {
            "active": Span(">" if name == state.initiative.active else "", "title"),
            "initiative": Span(str(state.initiative.counts.get(name, ""))),
            "name": Span(name, role),
            "side": Span(say(words.side(state.combatants.side_of[name]), language), "faint"),
            **self._health(name, language),
            "token": Span(self._tokens[name] if cell else "", role),
            "at": Span(spell_cell(cell) if cell else ""),
            "holding": Span(say(held, language)),
        }
        return {column: Span(one_line(span.text), span.role) for column, span in row.items()}

    def _health(self, name: str, language: str) -> _Row:
        """Where hit points are unknown, the damage taken."""
        health, sheet = self._state.health, self._state.combatants.sheets.get(name)
        hp, taken = health.hp[name], health.damage_taken[name]
        if hp is None or sheet is None or not sheet.max_hp:
            return {
                "hp": Span(TEXT("screen.taken", amount=taken).say(language) if taken else ""),
                "bar": Span(""),
            }
        share = min(1, max(0, hp / sheet.max_hp))
        # Any wound shows, and so does the last hit point.
        filled = min(ceil(share * _BAR_LENGTH), _BAR_LENGTH - (share < 1))
        role = _BAR_ROLES[max(0, ceil(share * len(_BAR_ROLES)) - 1)]
        return {"hp": Span(f"{hp}/{sheet.max_hp}"), "bar": Span(("■" * filled).ljust(_BAR_LENGTH, "·"), role)}


def _gap(column: str) -> str:
    return " " if column in _CLOSE else "  "


def _extent(widths: dict[str, int]) -> int:
    return sum(width + len(_gap(column)) for column, width in widths.items())


def _widths(rows: list[_Row], width: int) -> dict[str, int]:
    """Each as wide as its widest entry. Then texts are shortened, and last of all columns are left out."""
    widths = {column: max(cell_len(row[column].text) for row in rows) for column in rows[0]}
    while _extent(widths) > width and (long := [c for c in _SHORTEST if widths.get(c, 0) > _SHORTEST[c]]):
        widths[max(long, key=lambda column: widths[column] / _SHORTEST[column])] -= 1
    for column in ("side", "holding", "bar"):
        if _extent(widths) > width:
            widths.pop(column, None)
    return widths


def _aligned(row: _Row, widths: dict[str, int]) -> Line:
    line: Line = []
    for column, width in widths.items():
        text = clipped(row[column].text, width)
        entry, blank = Span(text, row[column].role), Span(" " * (width - cell_len(text)))
        line += [*([blank, entry] if column in _RIGHT else [entry, blank]), Span(_gap(column))]
    return line
