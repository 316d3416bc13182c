"""What a cell puts on a sheet, by the field that its column names."""

from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple, TypeAlias, get_args, get_origin

from ...events import AsaltoError, Unit
from ...events.text import id_of
from .. import limits
from ..content.convert import converter_for
from ..content.sheets import read_condition
from ..content.validation import ValidationError, invalid
from ..errors import TEXT, refusal
from ..rules.fields import Dice, KindName, Length, Name, Natural, Positive
from ..rules.gear import UNARMED
from ..rules.records import required
from . import cells
from .columns import PLAYER, TEMPORARY, Column, save_of
from .raw import Doubt, clipped
from .targets import TargetGames
from .writing import spell_status


class FieldValue(NamedTuple):
    path: tuple[str, ...]
    value: Any


Reading: TypeAlias = Iterator[FieldValue | Doubt]


class Values:
    def __init__(self, targets: TargetGames, unit: Unit | None) -> None:
        self._targets, self._unit = targets, unit
        self._words: dict[tuple[str, str], Any] = {}

    def read(self, column: Column, cell: str) -> Reading:
        """Raises ValidationError."""
        if len(cell) > limits.LINE_LENGTH:
            raise invalid("long-text", limit=limits.LINE_LENGTH)
        if column.field == PLAYER:  # a yes, or the player's name
            return iter([FieldValue(column.path, cells.word(cell) not in ("no", "none"))])
        if column.field == TEMPORARY:
            points = self._checked("hp", cells.figure(cell).value, Natural)
            return iter([FieldValue(("conditions",), [f"{TEMPORARY} {points}"])] if points else [])
        kind = required(self._targets.fields[column.field].kind)
        if column.field in ("hp", "max_hp"):
            return self._health(column, cell)
        if column.field in ("weapons", "holding"):
            return self._weapons(column, cell)
        if get_origin(kind) is dict:
            return self._keyed(column, cell)
        if get_origin(kind) is tuple:
            return self._list(column, cell, get_args(kind)[0])
        return self._single(column, cell, kind)

    def _checked(self, field: str, raw: object, kind: Any) -> Any:
        return converter_for(self._targets.fields[field].game).value(raw, kind)

    def _word(self, field: str, text: str, kind: Any) -> Any:
        """None if it is not known. A roster repeats its words, and guessing at a slip is slow."""
        if (key := (field, text)) not in self._words:
            self._words[key] = None
            with suppress(ValidationError, AsaltoError):
                is_condition = field == "conditions"
                self._words[key] = self._condition(text) if is_condition else self._checked(field, text, kind)
        return self._words[key]

    def _condition(self, text: str) -> str | None:
        for game in self._targets.games:
            with suppress(AsaltoError):
                return spell_status(read_condition(text, game))
        return None

    def _health(self, column: Column, cell: str) -> Reading:
        if average := cells.average_roll(cell):
            yield Doubt(cell, "averaged")
        figures = [average] if average else [figure.value for figure in cells.health(cell)]
        for field, figure in zip(("hp", "max_hp") if figures[1:] else (column.field,), figures, strict=True):
            yield FieldValue((field,), self._checked(field, figure, self._targets.fields[field].kind))

    def _single(self, column: Column, cell: str, kind: Any) -> Reading:
        if kind is Length:
            yield from self._speed(column, cell)
        elif kind is bool:
            if (answer := cells.word(cell)) not in ("yes", "no"):
                raise invalid("not-yes-or-no", value=clipped(cell))
            yield FieldValue(column.path, answer == "yes")
        elif column.field == "defence" and (first := cells.first_figure(cell)):
            yield FieldValue(column.path, first)
            yield Doubt(cell, "first")
        elif kind in (int, Natural, Positive):
            yield FieldValue(column.path, self._checked(column.field, cells.figure(cell).value, kind))
        elif kind in (Name, Dice):
            yield FieldValue(column.path, self._checked(column.field, cell, kind))
        else:
            yield from self._choice(column, cell, kind)

    def _choice(self, column: Column, cell: str, kind: Any) -> Reading:
        """`Large`, `L`, or the first of `Medium or Small`."""
        if column.field == "size":
            cell = id_of(TEXT, "size-letter", cell) or cell
        words = cell.split()
        has_several = len(words) > 2 and cells.word(words[-2]) == "or"
        found = self._word(column.field, words[0].rstrip(",") if has_several else cell, kind)
        if found:
            yield FieldValue(column.path, found)
        if has_several or not found:
            yield Doubt(cell, "choice" if found else "unknown")

    def _speed(self, column: Column, cell: str) -> Reading:
        if (measure := cells.speed(cell)) is None:
            yield Doubt(cell, "no-walk")
        number, unit = measure or (Decimal(0), None)
        if self._unit and (unit := unit or column.unit):
            number = round(number * unit / Decimal(self._unit.centimetres), 2)
        yield FieldValue(column.path, int(number) if number == int(number) else float(number))

    def _list(self, column: Column, cell: str, kind: Any) -> Reading:
        found = []
        for item in (each for listed in cells.items(cell) for each in cells.conjoined(listed)):
            if cells.word(item) == "none" or (kind is KindName and cells.is_denial(item)):
                continue
            name, has_proviso = self._damage_type(item) if kind is KindName else (item, False)
            if word := self._word(column.field, name, kind):
                found.append(word)
            if has_proviso or not word:
                yield Doubt(item, "proviso" if word else "unknown")
        if found:
            yield FieldValue(column.path, found)

    def _damage_type(self, item: str) -> tuple[str, bool]:
        """The type in `fire damage` or `slashing from nonmagical attacks`, and whether more is said of it."""
        words = [each for each in item.split() if not cells.word(each, "damage")]
        if known := next((each for each in words if self._targets.id_of("kind", each)), None):
            return known, len(words) > 1
        return " ".join(words) if len(words) <= 2 else "", False  # the table's own, unless it is a sentence

    def _weapons(self, column: Column, cell: str) -> Reading:
        targets = self._targets
        found: list[str] = []
        for name, number in self._counted(cell):
            if cells.word(name) == "none" or targets.id_of("weapon", name) == UNARMED:
                continue
            # Gear is more than weapons, so there only the known ones count.
            if weapon := self._weapon(name) if "gear" not in column.qualifiers else targets.weapon_id(name):
                found += [weapon] * number
            else:
                yield Doubt(name)
            if len(found) > limits.WEAPONS_CARRIED:
                raise refusal("too-many-weapons", limit=limits.WEAPONS_CARRIED)
        if found or column.field == "holding":
            yield FieldValue(column.path, found)

    def _counted(self, cell: str) -> Iterator[tuple[str, int]]:
        """`knife and rifle` are two, but `Smith & Wesson`, of which no part is known, is one."""
        is_known = self._targets.weapon_id
        for item in cells.items(cell):
            parts = [cells.copies(part) for part in cells.conjoined(item)]
            if is_known(item):
                yield item, 1
            else:
                yield from parts if any(is_known(name) for name, _ in parts) else [cells.copies(item)]

    def _weapon(self, name: str) -> str | None:
        """While the game is not known, any name may be one that the fight will define."""
        known = self._targets.weapon_id(name)
        return known if known or self._targets.rules else self._checked("weapons", name, Name)

    def _keyed(self, column: Column, cell: str) -> Reading:
        """A column for one key, or a cell that lists keys with their figures."""
        field = column.field
        key_kind, value_kind = get_args(self._targets.fields[field].kind)
        if field == "ammo" and len(column.path) == 1 and cell[0].isdigit():
            yield FieldValue(("ammo", ""), cells.figure(cell).value)  # of its one gun
            return
        for name, text in [(column.path[1], cell)] if len(column.path) == 2 else cells.pairs(cell):
            key = self._weapon(name) if field == "ammo" else self._word(field, name, key_kind)
            if field == "saves" and not key and (save := save_of(name)):
                key = self._word(field, save[1], key_kind)
            if key is None or text is None:
                yield Doubt(name)
            elif field == "abilities":
                yield from self._ability(key, cells.figure(text))
            else:
                yield FieldValue((field, key), self._checked(field, cells.figure(text).value, value_kind))

    def _ability(self, ability: str, figure: cells.Figure) -> Reading:
        """`16`, `+3`, `16 (+3)` or `+3 (16)`."""
        figures = [figure, cells.figure(figure.aside)] if figure.aside else [figure]
        score = next((its.value for its in figures if not its.signed), None)
        if score is not None:
            yield FieldValue(("abilities", ability), score)
        for its in figures:
            if its.signed and (score is None or its.value != (score - 10) // 2):
                yield FieldValue(("modifiers", ability), its.value)
