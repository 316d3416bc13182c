"""Which field a header names: `Hit Points:`, `hp_number`, `PG máx.`, `Speed (ft)`, `Abilities.Str`."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, get_origin

from attrs import evolve, frozen

from ...events.text import id_of, plain
from .. import registry
from ..content.field_paths import keys_of
from ..errors import TEXT
from ..language.words.lengths import UNITS
from ..rules.fields import ABILITIES
from ..rules.ruleset import Ruleset
from .targets import TargetGames, fields_of

PLAYER = "player"
"""Not a field: whether the sheet is a player's, which gives it a side."""

TEMPORARY = "temp-hp"
"""Not a field: temporary hit points, which are a condition."""

BEYOND_DEX = "InitiativeModifier + DEX"
"""The header given to Improved Initiative's modifier, which leaves DEX out."""

_LONGEST_HEADER = 80
_CAMEL_JOINT = re.compile(r"(?<=[a-z]{2})(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W_]+")
_WITH_PART = re.compile(r"(.+)\.([^\W\d]+)")
_NAME_OF = (["nombre", "de"], ["nombre", "del"])

# The fields that a word in a header, such as "max", can be said of.
_QUALIFIES = {
    "max": ("hp", "max_hp"),
    "current": ("hp",),
    "rolled": ("initiative",),
    "score": ("abilities",),
    "save": ("abilities", "saves"),
    "modifier": ("initiative", "attack", "abilities", "modifiers", "skills", "saves"),
}


@frozen
class Column:
    header: str
    path: tuple[str, ...]  # a field, and a key within it
    qualifiers: frozenset[str] = frozenset()
    unit: int | None = None  # of its bare lengths, in centimetres

    @property
    def field(self) -> str:
        return self.path[0]


class Headers:
    """Knows every game's fields, so that one which this game lacks can be reported as that."""

    def __init__(self, targets: TargetGames) -> None:
        self._targets = targets
        self._fields = fields_of([*targets.games, *targets.every_game])
        self._keys = {
            key: (name, key)
            for name, field in reversed(self._fields.items())
            for key in self._keys_of(field.kind)
        }

    def columns(self, headers: Sequence[str]) -> dict[int, Column]:
        """Those that name a field, by their place."""
        found = {place: column for place, text in enumerate(headers) if (column := self._column(text))}
        if not any(column.field == "name" for column in found.values()):
            found |= _stand_in_for_name(headers)
        if any(
            "current" in column.qualifiers for column in found.values()
        ):  # so a plain `hp` is the full one
            plain_hp = [place for place, c in found.items() if c.field == "hp" and not c.qualifiers]
            found |= {place: evolve(found[place], path=("max_hp",)) for place in plain_hp}
        return dict(sorted(found.items()))

    def _keys_of(self, kind: Any) -> Iterable[str]:
        return [key for game in self._targets.every_game for key in keys_of(kind, game)]

    def _column(self, header: str) -> Column | None:
        if header == BEYOND_DEX:
            return Column("InitiativeModifier", ("initiative",), frozenset({"beyond-dex"}))
        words = words_of(header)
        if id_of(TEXT, "header", " ".join(words)) == "gear":
            return Column(header, ("weapons",), frozenset({"gear"}))
        unit = UNITS.get(words[-1]) if len(words) > 1 else None
        words = words[:-1] if unit else words
        if path := self._path(words) or self._nested_path(header):
            return Column(header, path, unit=unit)
        outer, _, inner = header.partition(".")
        if words and inner and is_section(outer) and (column := self._column(inner)):
            return None if column.field in ("name", PLAYER) else evolve(column, header=header)
        marks = [id_of(TEXT, "qualifier", word) for word in words]
        qualifiers = frozenset(mark for mark in marks if mark and mark != "filler")
        with_fillers = [word for word, mark in zip(words, marks, strict=True) if mark not in qualifiers]
        bare = [word for word, mark in zip(words, marks, strict=True) if not mark]
        path = self._path(with_fillers) or self._path(bare)
        if path is None or any(path[0] not in _QUALIFIES[mark] for mark in qualifiers):
            return None
        path = self._qualified(path, qualifiers)
        return Column(header, path, qualifiers, unit) if path else None

    def _path(self, words: Sequence[str]) -> tuple[str, ...] | None:
        phrase = " ".join(words)
        if alias := id_of(TEXT, "header", phrase):
            return None if alias in ("none", "gear") else (alias,)
        if name := self._targets.id_of("word", phrase, self._fields):
            return (name,)
        return self._keys.get(self._targets.id_of("word", phrase, self._keys) or "") or self._save(phrase)

    def _nested_path(self, header: str) -> tuple[str, ...] | None:
        """`skills.History`, `saves.dex.bonus` or `ammo.revolver`, as JSON nests them."""
        outer, _, key = header.partition(".")
        part = None
        if found := _WITH_PART.fullmatch(key):
            key, part = found[1], id_of(TEXT, "qualifier", found[2])
            if part not in ("filler", "score", "modifier"):  # such as `proficient`
                return None
        path = self._path(words_of(outer)) if key.strip() and len(header) <= _LONGEST_HEADER else None
        if path is None or path[0] not in self._fields or get_origin(self._fields[path[0]].kind) is not dict:
            return None
        if path[0] == "saves" and (save := self._save(key)):
            return save
        if path[0] in ("skills", "ammo"):
            return (path[0], key.strip())
        known = self._targets.id_of("word", key, list(self._keys_of(self._fields[path[0]].kind)))
        field = "modifiers" if (path[0], part) == ("abilities", "modifier") else path[0]
        return (field, known) if known else None

    def _save(self, name: str) -> tuple[str, ...] | None:
        """A game may keep its saves by ability."""
        ability = id_of(TEXT, "word", name, ABILITIES)
        is_its_own = "saves" in self._fields and ability in {*self._keys_of(self._fields["saves"].kind)}
        return ("saves", ability) if ability and is_its_own else save_of(name)

    def _qualified(self, path: tuple[str, ...], qualifiers: frozenset[str]) -> tuple[str, ...] | None:
        if "max" in qualifiers:
            return ("max_hp",)
        if path[0] == "abilities" and "save" in qualifiers:
            return self._save(path[-1])
        if path[0] == "abilities" and "modifier" in qualifiers:
            return ("modifiers", *path[1:])
        return path


def fields_named(headers: Sequence[str]) -> list[str]:
    """In whichever game, with an entry for each header that names one."""
    return [column.field for column in _headers_of(*registry.working()).columns(headers).values()]


@cache
def _headers_of(*_installed: Ruleset) -> Headers:
    return Headers(TargetGames(None, {}))


def words_of(header: str) -> list[str]:
    return _WORD.findall(plain(_CAMEL_JOINT.sub(" ", header))) if len(header) <= _LONGEST_HEADER else []


def is_section(key: str) -> bool:
    """A key such as `combat`, which only gathers some of a sheet's fields."""
    return bool(id_of(TEXT, "roster-cell", " ".join(words_of(key)), ["section"]))


def save_of(name: str) -> tuple[str, ...] | None:
    """Stat blocks name a save by its ability, or for short."""
    save = id_of(TEXT, "save-alias", id_of(TEXT, "word", name, ABILITIES) or name)
    return ("saves", save) if save else None


def _stand_in_for_name(headers: Sequence[str]) -> dict[int, Column]:
    """Such as `Monster`, in the catalogue's order, or else `Party Member Name` or `Nombre del héroe`."""
    phrases = [words_of(header) for header in headers]
    usual = [words_of(spelling.text) for spelling in TEXT.spellings("name-header")]
    places = [phrases.index(words) for words in usual if words in phrases]
    places += [
        place for place, words in enumerate(phrases) if words[-1:] == ["name"] or words[:2] in _NAME_OF
    ]
    return {place: Column(headers[place], ("name",)) for place in places[:1]}
