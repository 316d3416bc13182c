"""Strict cattrs hooks: nothing is rounded, guessed or dropped, and keys and words may be Spanish."""

import json
import re
import unicodedata
from collections.abc import Callable, Collection, Mapping
from functools import cache, lru_cache
from typing import Any, Literal, get_args, get_origin

import attrs
import cattrs

from ...events.text import id_of, plain, spellings_of
from .. import limits
from ..dice.notation import parse
from ..errors import TEXT, did_you_mean, nearest
from ..language.words.lengths import centimetres
from ..language.words.names import name_key
from ..language.words.tokens import integer, is_text
from ..rules.fields import (
    Dice,
    KindName,
    Length,
    Name,
    Natural,
    Objective,
    Place,
    Positive,
    PowerName,
    SkillName,
    WeaponName,
)
from ..rules.records import field_types
from ..rules.ruleset import Ruleset
from .forms import Score
from .validation import Faults, ValidationError, invalid


def _shown(value: object) -> object:
    """A wrong value, as the file had it."""
    if isinstance(value, dict | list | tuple):
        return TEXT("fault.a-table" if isinstance(value, dict) else "fault.a-list")
    if isinstance(value, int) and value.bit_length() > 200:  # Python refuses to write out a huge one
        return "…"
    text = json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool | None) else str(value)
    return text if len(text) < 60 else f"{text[:60]}…"


class Converter:
    """Reads one game's values. `typed` is for those from a line, where yes and no arrive as words."""

    def __init__(self, rules: Ruleset, typed: bool) -> None:
        self.rules, self._typed = rules, typed
        self._cattrs = cattrs.Converter(detailed_validation=False)
        leaves: dict[Any, Callable[[Any], object]] = {
            str: self._text,
            int: self._integer,
            bool: self._boolean,
            Natural: lambda raw: self._integer(raw, least=0),
            Positive: lambda raw: self._integer(raw, least=1),
            Score: lambda raw: self._integer(raw, *rules.ability_scores),
            Length: self._length,
            Name: self._name,
            Dice: self._dice,
            Place: self._place,
            WeaponName: self._weapon,
            PowerName: self._power,
            KindName: self._kind,
            SkillName: self._skill,
            Objective: self._objective,
        }
        for leaf in leaves:  # by type: a predicate would lose to cattrs' lax `int` and `str`
            self._cattrs.register_structure_hook(leaf, lambda raw, kind: leaves[kind](raw))
        self._cattrs.register_structure_hook_func(lambda kind: kind is object, lambda raw, _: raw)
        self._cattrs.register_structure_hook_func(attrs.has, self._record)
        for origin, hook in ((Literal, self._literal), (tuple, self._list), (dict, self._table)):
            self._cattrs.register_structure_hook_func(lambda kind, its=origin: get_origin(kind) is its, hook)  # type: ignore[misc]

    def value(self, raw: object, kind: Any) -> Any:
        """Raises ValidationError."""
        return self._cattrs.structure(raw, kind)

    def fields(self, raw: object, types: Mapping[str, Any], faults: Faults) -> dict[str, Any]:
        """The fields of a table that can be read. What is wrong with the others goes to `faults`."""
        values: dict[str, Any] = {}
        for key, value in self._table_of(raw).items():
            with faults.at(str(key)):
                name = self._key(key, types)
                if name in values:
                    raise invalid("repeated-key")
                faults.spellings[name] = str(key)
                values[name] = self.value(value, types[name])
        return values

    def forms(self, raw: object, faults: Faults, *classes: type) -> list[Any]:
        """One table's fields shared out among attrs classes. One that is needed and lacking stands empty."""
        types = {name: kind for form in classes for name, kind in field_types(form).items()}
        values = self.fields(raw, types, faults)
        given = {id_of(self.rules.text, "word", str(key), types) for key in self._table_of(raw)}
        for name in (field.name for field in attrs.fields(classes[0]) if field.default is attrs.NOTHING):
            values.setdefault(name, "")
            with faults.at():
                if name not in given:
                    raise invalid("missing-key", key=self.rules.text.term(name, "word"))
        return [
            form(**{name: values[name] for name in field_types(form) if name in values}) for form in classes
        ]

    def word(self, raw: object, among: Collection[str]) -> str:
        if found := id_of(self.rules.text, "word", spelled := self._text(raw), among):
            return found
        guess, known = self._alternatives(spelled, among)
        raise invalid("unknown-word", word=spelled[:60], guess=guess, known=known)

    def _key(self, raw: object, among: Collection[str]) -> str:
        if found := id_of(self.rules.text, "word", spelled := self._text(raw), among):
            return found
        guess, known = self._alternatives(spelled, among)
        raise invalid("unknown-key", None if guess else TEXT("fault.keys", known=known), guess=guess)

    def _alternatives(self, spelled: str, among: Collection[str]) -> tuple[object, list[object]]:
        text = self.rules.text
        return did_you_mean(spelled, spellings_of(text, "word", among)), [
            text.term(its, "word") for its in among
        ]

    def _table_of(self, raw: object) -> dict[str, object]:
        if not isinstance(raw, dict):
            raise _expected("table", raw)
        _require_few(raw)
        return raw

    def _text(self, raw: object) -> str:
        if not isinstance(raw, str) or not is_text(raw):
            raise _expected("text", raw)
        return raw

    def _name(self, raw: object) -> str:
        name = " ".join(unicodedata.normalize("NFC", self._text(raw)).split())
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise invalid("name-length", limit=limits.NAME_LENGTH)
        if not name_key(name):
            raise invalid("unsayable-name")
        return name

    def _integer(self, raw: object, least: int = -limits.NUMBER, most: int = limits.NUMBER) -> int:
        number = integer(raw.strip()) if isinstance(raw, str) else raw
        if isinstance(number, float) and number.is_integer():
            number = int(number)
        if type(number) is not int:
            raise _expected("integer", raw)
        if not least <= number <= most:
            raise invalid("out-of-bounds", value=_shown(raw), least=least, most=most)
        return number

    def _boolean(self, raw: object) -> bool:
        if self._typed and isinstance(raw, str):
            return self.word(raw, ("yes", "no")) == "yes"
        if not isinstance(raw, bool):
            raise _expected("boolean", raw)
        return raw

    def _length(self, raw: object) -> int:
        is_number = type(raw) in (int, float, str) and not (isinstance(raw, int) and abs(raw) > limits.NUMBER)
        if (length := centimetres(str(raw), self.rules.unit) if is_number else None) is None:
            raise _expected("length", raw)
        return length

    def _place(self, raw: object) -> tuple[int, int]:
        pair = (
            [integer(part.strip()) for part in re.split("[,x×]", raw, maxsplit=2)]
            if isinstance(raw, str)
            else raw
        )
        if not isinstance(pair, list | tuple) or len(pair) != 2 or None in pair:
            raise _expected("pair", raw)
        return self._integer(pair[0], least=1), self._integer(pair[1], least=1)

    def _weapon(self, raw: object) -> str:
        name = self._name(raw)
        return id_of(self.rules.text, "weapon", name) or name

    def _power(self, raw: object) -> str:
        name = self._name(raw)
        return id_of(self.rules.text, "power", name) or name

    def _kind(self, raw: object) -> str:
        name = self._name(raw)
        return id_of(self.rules.text, "kind", name) or plain(name)

    def _dice(self, raw: object) -> str:
        return parse(str(self._integer(raw)) if type(raw) is int else self._text(raw)).text

    def _skill(self, raw: object) -> str:
        """A skill that the game lacks is the sheet's own, unless it looks like a slip for one it has."""
        name = self._name(raw)
        return self._key(name, self.rules.skills) if _resembles_skill(name, self.rules) else plain(name)

    def _objective(self, raw: object) -> str:
        text = self._name(raw)
        found = re.search(r"[0-9]+ ?, ?[0-9]+$", text)
        word, cell = (text[: found.start()], found[0]) if found else (text, None)
        objective = self.word(word, self.rules.objectives)
        if self.rules.objectives[objective] != bool(cell):
            raise invalid("objective-cell")
        return "{} {},{}".format(objective, *self._place(cell)) if cell else objective

    def _record(self, raw: object, kind: type) -> object:
        """One of a game's own classes, within a sheet, a weapon or an option."""
        faults = Faults()
        (record,) = self.forms(raw, faults, kind)
        faults.raise_any()
        return record

    def _literal(self, raw: object, kind: Any) -> object:
        options = get_args(kind)
        if isinstance(options[0], str):
            return self.word(raw, options)
        if (number := self._integer(raw)) not in options:
            raise invalid("unknown-word", word=number, guess="", known=options)
        return number

    def _list(self, raw: object, kind: Any) -> tuple[object, ...]:
        items = [raw] if isinstance(raw, str) else raw
        if not isinstance(items, list | tuple):
            raise _expected("list", raw)
        _require_few(items)
        faults, values = Faults(), []
        for place, item in enumerate(items, 1):
            with faults.at(f"[{place}]"):
                values.append(self.value(item, get_args(kind)[0]))
        faults.raise_any()
        return tuple(values)

    def _table(self, raw: object, kind: Any) -> dict[object, object]:
        faults, values = Faults(), {}
        key_type, value_type = get_args(kind)
        for key, item in self._table_of(raw).items():
            with faults.at(str(key)):
                is_word = get_origin(key_type) is Literal
                name = self._key(key, get_args(key_type)) if is_word else self.value(key, key_type)
                if name in values:
                    raise invalid("repeated-key")
                values[name] = self.value(item, value_type)
        faults.raise_any()
        return values


@lru_cache(maxsize=1024)
def _resembles_skill(name: str, rules: Ruleset) -> bool:
    return nearest(name, spellings_of(rules.text, "word", rules.skills), cutoff=0.85) is not None


def _require_few(entries: Collection[object]) -> None:
    if len(entries) > limits.COMBATANTS:
        raise invalid("many-entries", count=len(entries), limit=limits.COMBATANTS)


def _expected(what: str, raw: object) -> ValidationError:
    return invalid(f"not-{what}", value=_shown(raw))


@cache
def converter_for(rules: Ruleset, typed: bool = False) -> Converter:
    return Converter(rules, typed)
