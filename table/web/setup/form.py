"""The form that adds a combatant, from the game's own fields, and the words that set-up lines are made of."""

from collections.abc import Iterator
from typing import Any, Literal, TypeAlias, get_args, get_origin

import attrs
from msgspec import Struct

from ....engine import limits
from ....engine.content import Score, sheet_types, short_paths
from ....engine.language import Scope, WrittenValue
from ....engine.rules import (
    KindName,
    Natural,
    Positive,
    PowerName,
    Ruleset,
    WeaponName,
    common_name,
    required,
)
from ....events.text import plain, say
from ....replays.exports.schemas.scenarios import TEXT as ABOUT_FIELDS
from ..scenes import as_typed

_ON_SHORT_FORM = ("side", "hp", "defence")
_VERBS = ("add", "remove", "set", "map", "paint", "door", "place", "start")
_WORDS = (
    *(*_ON_SHORT_FORM, "with", "secret", "to", "hex", "line", "none", "closed", "surprise"),
    *("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"),
)
_NUMBERS = (int, Natural, Positive, Score)
_FIGURES = "4 3 2"

Item: TypeAlias = tuple[str, str]
"""A name, and that name as a line must spell it."""


class Field(Struct):
    word: str  # that names it, in a line too
    about: str
    group: Literal["scores", "everyday", "more"]
    is_number: bool
    choices: list[str]
    items: list[Item]  # to pick from, if it is a list
    example: str


class Form(Struct):
    fields: list[Field]  # beyond the short form's
    weapons: list[Item]
    words: dict[str, str]
    grounds: dict[str, str]
    longest_side: int
    reads_stat_blocks: bool


def form_of(scope: Scope, language: str) -> Form:
    rules = scope.rules

    def said(name: str, section: str) -> str:
        return say(rules.text.term(name, section), language)

    return Form(
        fields=[*_fields(scope, language)],
        weapons=_items(scope, "weapons", WeaponName, language),
        words={name: said(name, "verb") for name in _VERBS} | {name: said(name, "word") for name in _WORDS},
        grounds={name: said(name, "ground") for name in ("open", *rules.text.sections["ground"])},
        longest_side=limits.MAP_SIDE,
        reads_stat_blocks=rules.stat_blocks is not None,
    )


def about(rules: Ruleset, key: str, language: str) -> str:
    """What a field is for, as a scenario's schema says it."""
    return next((text(key).say(language) for text in (rules.text, ABOUT_FIELDS) if key in text), "")


def _fields(scope: Scope, language: str) -> Iterator[Field]:
    """Those that one word names and one value fills. The others can be set on the sheet."""
    rules = scope.rules
    types, everyday = sheet_types(rules), {name: place for place, name in enumerate(rules.everyday_fields)}
    paths = sorted(short_paths(rules, types).items(), key=lambda its: everyday.get(its[1][0], len(everyday)))
    for word, (name, *keys) in paths:
        kind = required(get_args(types[name])[1] if keys else types[name])
        if name not in _ON_SHORT_FORM and not _has_parts(kind):
            item = get_args(kind)[0] if get_origin(kind) is tuple else None
            yield Field(
                say(rules.text.term(word, "word"), language),
                "" if keys else about(rules, f"about-sheet.{name}", language),
                "more" if name not in everyday else "scores" if keys else "everyday",
                kind in _NUMBERS,
                [WrittenValue(name, choice, rules).say(language) for choice in choices_of(kind)],
                _items(scope, name, item, language),
                _FIGURES if item in _NUMBERS else "",
            )


def choices_of(kind: Any) -> tuple[Any, ...]:
    return (True, False) if kind is bool else get_args(kind) if get_origin(kind) is Literal else ()


def _items(scope: Scope, field: str, kind: Any, language: str) -> list[Item]:
    """What a list of this kind may hold. A creature's own weapons and powers are not for others."""
    rules = scope.rules
    if kind is WeaponName:
        known = [name for name in scope.weapons if common_name(name) == name]
    elif kind is PowerName:
        common = (name for name in scope.powers if common_name(name) == name)
        known = [name for name in common if rules.belongs_in(field, scope.powers[name])]
    else:
        known = [*(rules.text.sections.get("kind", ()) if kind is KindName else choices_of(kind))]
    section = {WeaponName: "weapon", PowerName: "power", KindName: "kind"}.get(kind, "word")
    names = {say(rules.text.term(str(name), section), language) for name in known}
    return [(name, as_typed(name)) for name in sorted(names, key=plain)]


def _has_parts(kind: Any) -> bool:
    return get_origin(kind) is dict or any(map(attrs.has, (kind, *get_args(kind))))
