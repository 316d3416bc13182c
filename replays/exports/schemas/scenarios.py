"""The schema of a scenario, from the forms that read one. Its `rules` pick the game's own fields.

It keeps to what Ajv's strict mode and TypeScript's generators take: alternatives are `anyOf`, never a list
of types, and `if` only says which keys are needed.
"""

from collections.abc import Iterable
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from ....engine import limits, registry
from ....engine.content import (
    MapForm,
    OptionsForm,
    PowerForm,
    ScenarioForm,
    Score,
    SheetForm,
    TokenForm,
    WeaponForm,
)
from ....engine.rules import (
    Dice,
    KindName,
    Length,
    Name,
    Natural,
    Objective,
    Place,
    Positive,
    PowerName,
    Ruleset,
    SkillName,
    WeaponName,
    field_types,
)
from ....events.text import Catalogue, plain, spellings_of
from . import DIALECT, Schema

TEXT = Catalogue(__file__, "fields.toml")


def _whole(least: int) -> Schema:
    return {"type": "integer", "minimum": least, "maximum": limits.NUMBER}


_TEXT: Schema = {"type": "string"}
_NAME: Schema = {"type": "string", "minLength": 1, "maxLength": limits.NAME_LENGTH}
_LEAVES: dict[Any, Schema] = {
    object: {},
    NoneType: {"type": "null"},
    str: _TEXT,
    bool: {"type": "boolean"},
    int: _whole(-limits.NUMBER),
    Natural: _whole(0),
    Positive: _whole(1),
    Score: _whole(0),
    Length: {"anyOf": [_whole(0) | {"type": "number"}, _TEXT]},
    Dice: {"anyOf": [_TEXT, {"type": "integer"}]},
    Place: {
        "anyOf": [
            {"type": "array", "items": _whole(1), "minItems": 2, "maxItems": 2},
            _TEXT | {"pattern": r"^\s*[0-9]+\s*[,x×]\s*[0-9]+\s*$"},
        ]
    },
    **dict.fromkeys((Name, WeaponName, PowerName, SkillName, KindName, Objective), _NAME),
}


def scenario_schema(language: str) -> Schema:
    games = registry.working()
    rules = {"enum": [game.id for game in games], "description": TEXT("about-scenario.rules").say(language)}
    return {
        "$schema": DIALECT,
        "title": "asalto",
        "description": TEXT("about-scenario.itself").say(language),
        "type": "object",
        "properties": {"rules": rules},
        "anyOf": [{"$ref": f"#/$defs/{game.id}.scenario"} for game in games],
        "$defs": {
            f"{game.id}.{table}": schema
            for game in games
            for table, schema in _Game(game, language).tables().items()
        },
    }


def _spellings(text: Catalogue, ids: Iterable[str]) -> list[str]:
    """The ids, and their words in both languages, also without accents and with `_` or `-` for spaces."""
    ids = list(ids)
    words = [form for word in spellings_of(text, "word", ids)[len(ids) :] for form in (word, plain(word))]
    return list(dict.fromkeys([*ids, *(word.replace(" ", joint) for word in words for joint in " _-")]))


def _requiring(fields: list[list[str]]) -> Schema:
    """Each field, under any of its spellings: without the others, the first is asked for."""
    if not fields:
        return {}
    (name, *others), *rest = fields
    return {
        "if": {"properties": dict.fromkeys(others, False)},
        "then": {"required": [name], "properties": {name: True}, **_requiring(rest)},
        **({"else": _requiring(rest)} if rest else {}),
    }


class _Game:
    def __init__(self, rules: Ruleset, language: str) -> None:
        self._rules, self._language = rules, language
        self._record_names: dict[type, str] = {}
        self._records: dict[str, Schema] = {}

    def tables(self) -> dict[str, Schema]:
        rules = self._rules
        scenario = self._fields("scenario", ScenarioForm)
        options = self._fields("options", OptionsForm, rules.option_fields)
        weapon = self._fields("weapon", WeaponForm, rules.weapon_fields)
        sheet = self._fields("sheet", SheetForm, TokenForm, rules.sheet_fields)
        power = self._fields("power", PowerForm, rules.power_fields)

        power["then"]["items"] = self._reference("power")
        weapon["kind"] |= {"enum": _spellings(rules.text, rules.weapon_kinds)}
        scenario["rules"] |= {"const": rules.id}
        scenario["$schema"] = self._about("scenario", "schema") | _TEXT
        scenario["options"] = self._about("scenario", "options") | self._reference("options")
        scenario["map"]["anyOf"][0] = self._reference("map")
        scenario["weapons"]["additionalProperties"] = self._reference("weapon")
        scenario["powers"]["additionalProperties"] = self._reference("power")
        scenario["combatants"]["items"] = self._reference("sheet")
        scenario |= {name: options[name] for name in ("players", "table_dice", *rules.top_level_options)}
        return {
            "scenario": self._table("scenario", scenario, ScenarioForm),
            "options": self._table("options", options, OptionsForm),
            "map": self._table("map", self._fields("map", MapForm), MapForm),
            "weapon": self._table("weapon", weapon, WeaponForm),
            "power": self._table("power", power, PowerForm),
            "sheet": self._table("sheet", sheet, SheetForm),
            **self._records,
        }

    def _table(self, table: str, fields: dict[str, Schema], form: type) -> Schema:
        keys = {name: _spellings(self._rules.text, [name]) for name in fields}
        other_spellings = {
            key: self._reference(f"{table}/properties/{name}") | {"description": f"= {name}"}
            for name in fields
            for key in keys[name]
            if key not in fields
        }
        needed = [field.name for field in attrs.fields(form) if field.default is attrs.NOTHING]
        return {
            **self._about(table, "itself"),
            "type": "object",
            "properties": fields | other_spellings,
            "additionalProperties": False,
            **_requiring([keys[name] for name in needed]),
        }

    def _fields(self, table: str, *classes: type) -> dict[str, Schema]:
        fields = {}
        for form in classes:
            for field in attrs.fields(form):
                kind, default = field_types(form)[field.name], field.default
                fields[field.name] = self._about(table, field.name) | self._value(kind)
                if isinstance(default, int):
                    default = self._rules.unit.of(default) if kind is Length else default
                if isinstance(default, int | float | str):
                    fields[field.name]["default"] = default
        return fields

    def _value(self, kind: Any) -> Schema:
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Literal:
            is_word = isinstance(parts[0], str)
            return _TEXT | {"enum": _spellings(self._rules.text, parts)} if is_word else {"enum": list(parts)}
        if origin in (Union, UnionType):
            return {"anyOf": [self._value(part) for part in parts]}
        if origin is tuple:  # one word stands for a list of one
            item = self._value(parts[0])
            words = [each for each in item.get("anyOf", [item]) if each.get("type") == "string"]
            listed = {"type": "array", "items": item}
            return {"anyOf": [listed, *words]} if words else listed
        if origin is dict:
            keys, values = map(self._value, parts)
            return {"type": "object", "propertyNames": keys, "additionalProperties": values}
        return self._record(kind) if attrs.has(kind) else _LEAVES[kind]

    def _record(self, kind: type) -> Schema:
        """Each is defined once and referred to, since one may hold others of its own kind."""
        if kind not in self._record_names:
            name = self._record_names[kind] = f"record-{len(self._record_names) + 1}"
            fields = {field: self._value(its) for field, its in field_types(kind).items()}
            self._records[name] = self._table(name, fields, kind)
        return self._reference(self._record_names[kind])

    def _about(self, table: str, field: str) -> Schema:
        key = f"about-{table}.{field}"
        for text in (self._rules.text, TEXT):
            if key in text:
                return {"description": text(key).say(self._language)}
        return {}

    def _reference(self, path: str) -> Schema:
        return {"$ref": f"#/$defs/{self._rules.id}.{path}"}
