"""Strict cattrs hooks: nothing is rounded, guessed or dropped, and keys and words may be Spanish."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import attrs
import cattrs

from ...events.wording import plain
from .. import limits
from ..dice.notation import parse
from ..errors import did_you_mean, nearest
from ..lines.lengths import centimetres
from ..lines.tokens import integer, is_text
from ..lines.vocabulary import id_of, spellings_of
from ..rules.ruleset import Ruleset
from . import forms
from .faults import Faults, Faulty, faulty


@cache
def field_types(form: type) -> dict[str, Any]:
    hints = get_type_hints(form)
    return {field.name: hints[field.name] for field in attrs.fields(form)}


def required(kind: Any) -> Any:
    """The type of a field that may be left out, for when it is not."""
    if get_origin(kind) in (Union, UnionType):
        return next(option for option in get_args(kind) if option is not NoneType)
    return kind


def shown(value: object) -> str:
    text = repr(value) if not isinstance(value, dict | list) else type(value).__name__
    return text if len(text) < 60 else f"{text[:60]}…"


class Converter:
    """Reads one game's values. `typed` is for those from a line, where numbers too arrive as words."""

    def __init__(self, rules: Ruleset, typed: bool) -> None:
        self.rules, self._typed = rules, typed
        self._cattrs = cattrs.Converter(detailed_validation=False)
        leaves: dict[Any, Callable[[Any], object]] = {
            str: self._text,
            int: self._integer,
            bool: self._boolean,
            forms.Natural: lambda raw: self._integer(raw, least=0),
            forms.Positive: lambda raw: self._integer(raw, least=1),
            forms.Length: self._length,
            forms.Name: self._name,
            forms.Dice: lambda raw: parse(str(raw) if type(raw) is int else self._text(raw)).text,
            forms.Place: self._place,
            forms.WeaponName: lambda raw: id_of(rules.text, "weapon", self._name(raw)) or self._name(raw),
            forms.KindName: lambda raw: id_of(rules.text, "kind", self._name(raw)) or plain(raw),
            forms.SkillName: self._skill,
            forms.Objective: self._objective,
        }
        for leaf in leaves:  # by type: a predicate would lose to cattrs' lax `int` and `str`
            self._cattrs.register_structure_hook(leaf, lambda raw, kind: leaves[kind](raw))
        self._cattrs.register_structure_hook_func(lambda kind: kind is object, lambda raw, _: raw)
        for origin, hook in ((Literal, self._literal), (tuple, self._list), (dict, self._table)):
            self._cattrs.register_structure_hook_func(lambda kind, its=origin: get_origin(kind) is its, hook)  # type: ignore[misc]

    def value(self, raw: object, kind: Any) -> Any:
        """Raises Faulty."""
        return self._cattrs.structure(raw, kind)

    def fields(self, raw: object, types: Mapping[str, Any], faults: Faults) -> dict[str, Any]:
        """The fields of a table that can be read. What is wrong with the others goes to `faults`."""
        values: dict[str, Any] = {}
        for key, value in self.table_of(raw).items():
            with faults.at(str(key)):
                name = self.word(key, types, "unknown-key")
                if name in values:
                    raise faulty("repeated-key")
                values[name] = self.value(value, types[name])
        return values

    def forms(self, raw: object, faults: Faults, *classes: type) -> list[Any]:
        """One table's fields shared out among attrs classes. Raises if one that they need is lacking."""
        values = self.fields(raw, {k: v for form in classes for k, v in field_types(form).items()}, faults)
        given = {id_of(self.rules.text, "word", key, field_types(classes[0])) for key in self.table_of(raw)}
        needed = [field.name for field in attrs.fields(classes[0]) if field.default is attrs.NOTHING]
        for name in needed:
            with faults.at():
                if name not in given:
                    raise faulty("missing-key", key=self.rules.text.term(name, "word"))
        if not values.keys() >= set(needed):
            faults.raise_any()
        return [form(**{k: v for k, v in values.items() if k in field_types(form)}) for form in classes]

    def word(self, raw: object, among: Collection[str], code: str = "unknown-word") -> str:
        text = self.rules.text
        if found := id_of(text, "word", spelled := self._text(raw), among):
            return found
        guess = did_you_mean(spelled, spellings_of(text, "word", among))
        raise faulty(code, word=spelled[:60], guess=guess, known=[text.term(name, "word") for name in among])

    def table_of(self, raw: object) -> dict[str, object]:
        if not isinstance(raw, dict):
            raise _expected("table", raw)
        return raw

    def _text(self, raw: object) -> str:
        if not isinstance(raw, str) or not is_text(raw):
            raise _expected("text", raw)
        return raw

    def _name(self, raw: object) -> str:
        name = " ".join(self._text(raw).split())
        if not 0 < len(name) <= limits.NAME_LENGTH:
            raise faulty("name-length", limit=limits.NAME_LENGTH)
        return name

    def _integer(self, raw: object, least: int = -limits.NUMBER) -> int:
        number = integer(raw) if self._typed and isinstance(raw, str) else raw
        if isinstance(number, float) and number.is_integer():
            number = int(number)
        if type(number) is not int:
            raise _expected("integer", raw)
        if not least <= number <= limits.NUMBER:
            raise faulty("out-of-bounds", value=shown(raw), least=least, most=limits.NUMBER)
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
            [integer(part) for part in re.split(r"\s*[,x×]\s*", raw.strip())] if isinstance(raw, str) else raw
        )
        if not isinstance(pair, list | tuple) or len(pair) != 2 or None in pair:
            raise _expected("pair", raw)
        return self._integer(pair[0], least=1), self._integer(pair[1], least=1)

    def _skill(self, raw: object) -> str:
        """A skill that the game lacks is the sheet's own, unless it looks like a slip for one it has."""
        text, skills, name = self.rules.text, self.rules.skills, self._name(raw)
        if id_of(text, "word", name, skills) or nearest(
            name, spellings_of(text, "word", skills), cutoff=0.85
        ):
            return self.word(name, skills, "unknown-key")
        return plain(name)

    def _objective(self, raw: object) -> str:
        word, cell = re.fullmatch(r"(.*?)\s*([0-9]+\s*,\s*[0-9]+)?", self._name(raw)).groups()  # type: ignore[union-attr]
        objective = self.word(word, self.rules.objectives)
        if self.rules.objectives[objective] != bool(cell):
            raise faulty("objective-cell")
        return "{} {},{}".format(objective, *self._place(cell)) if cell else objective

    def _literal(self, raw: object, kind: Any) -> object:
        options = get_args(kind)
        if isinstance(options[0], str):
            return self.word(raw, options)
        if (number := self._integer(raw)) not in options:
            raise faulty("out-of-bounds", value=number, least=options[0], most=options[-1])
        return number

    def _list(self, raw: object, kind: Any) -> tuple[object, ...]:
        items = [raw] if isinstance(raw, str) else raw
        if not isinstance(items, list | tuple):
            raise _expected("list", raw)
        faults, values = Faults(), []
        for place, item in enumerate(items, 1):
            with faults.at(f"[{place}]"):
                values.append(self.value(item, get_args(kind)[0]))
        faults.raise_any()
        return tuple(values)

    def _table(self, raw: object, kind: Any) -> dict[object, object]:
        faults, values = Faults(), {}
        key_type, value_type = get_args(kind)
        for key, item in self.table_of(raw).items():
            with faults.at(str(key)):
                if (name := self.value(key, key_type)) in values:
                    raise faulty("repeated-key")
                values[name] = self.value(item, value_type)
        faults.raise_any()
        return values


def _expected(what: str, raw: object) -> Faulty:
    return faulty(f"not-{what}", value=shown(raw))


@cache
def converter_for(rules: Ruleset, typed: bool = False) -> Converter:
    return Converter(rules, typed)
