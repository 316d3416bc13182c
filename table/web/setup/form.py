"""The form that adds a combatant, from the game's own fields, and the words that set-up lines are made of."""

from collections.abc import Iterator
from typing import Any, Literal, get_args, get_origin

import attrs
from msgspec import Struct

from ....engine import limits
from ....engine.content import sheet_types, short_paths
from ....engine.language import Scope, WrittenValue
from ....engine.rules import Natural, Positive, Ruleset, common_name, required
from ....events.text import say
from ....replays.exports.schemas.scenarios import TEXT as ABOUT_FIELDS
from ..scenes import as_typed

_ON_SHORT_FORM = ("side", "hp", "defence")
_VERBS = ("add", "remove", "set", "map", "paint", "door", "place", "start")
_WORDS = (
    *(*_ON_SHORT_FORM, "with", "secret", "to", "hex", "line", "none", "closed", "surprise"),
    *("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"),
)


class Field(Struct):
    word: str  # that names it, in a line too
    about: str
    is_number: bool
    choices: list[str]


class Form(Struct):
    fields: list[Field]  # beyond the short form's
    weapons: list[tuple[str, str]]  # each one's name, and that name as a line must spell it
    words: dict[str, str]
    grounds: dict[str, str]
    longest_side: int
    reads_stat_blocks: bool


def form_of(scope: Scope, language: str) -> Form:
    rules = scope.rules

    def said(name: str, section: str) -> str:
        return say(rules.text.term(name, section), language)

    # A creature's own weapons, such as its bite, are not for others.
    weapons = sorted({said(name, "weapon") for name in scope.weapons if common_name(name) == name})
    return Form(
        fields=[*_fields(rules, language)],
        weapons=[(name, as_typed(name)) for name in weapons],
        words={name: said(name, "verb") for name in _VERBS} | {name: said(name, "word") for name in _WORDS},
        grounds={name: said(name, "ground") for name in ("open", *rules.text.sections["ground"])},
        longest_side=limits.MAP_SIDE,
        reads_stat_blocks=rules.stat_blocks is not None,
    )


def about(rules: Ruleset, key: str, language: str) -> str:
    """What a field is for, as a scenario's schema says it."""
    return next((text(key).say(language) for text in (rules.text, ABOUT_FIELDS) if key in text), "")


def _fields(rules: Ruleset, language: str) -> Iterator[Field]:
    """Those that one word names and one value fills. The others can be set on the sheet."""
    types = sheet_types(rules)
    for word, (name, *keys) in short_paths(rules, types).items():
        kind = required(get_args(types[name])[1] if keys else types[name])
        if name not in _ON_SHORT_FORM and not _has_parts(kind):
            choices = (True, False) if kind is bool else get_args(kind) if get_origin(kind) is Literal else ()
            yield Field(
                say(rules.text.term(word, "word"), language),
                "" if keys else about(rules, f"about-sheet.{name}", language),
                kind in (int, Natural, Positive),
                [WrittenValue(name, choice, rules).say(language) for choice in choices],
            )


def _has_parts(kind: Any) -> bool:
    return get_origin(kind) is dict or any(map(attrs.has, (kind, *get_args(kind))))
