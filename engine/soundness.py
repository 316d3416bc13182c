"""What is checked of a game as it loads, so that it does not fail later, with a line already recorded."""

from collections.abc import Iterator
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

import attrs

from .content.validation import ValidationError
from .content.weapons import catalogue_of
from .errors import TEXT
from .language.actions import slots_of
from .language.grammar import compile_grammar, slots_in
from .language.slots import SLOTS
from .rules.choices import Choice
from .rules.fields import PLAIN_TYPES
from .rules.records import field_types, to_data
from .rules.ruleset import Ruleset, placeholders
from .rules.triggers import Rule
from .rules.verbs import Verb

# What narration hands to a game's own messages, by section.
FACTS = {
    "question": {"to", "about", "dice", "purpose", "situation"},
    "verdict": {"actor", "target", "length", "place"},
    "reminder": {"actor", "target", "amount", "text", "power"},
    "memory": {"bearer", "source", "target", "details", "place", "text", "action", "left"},
    "manner": {"target", "length", "place"},
    "harm": {"target", "amount", "kind", "changes", "health"},
    "round": {"round", "side", "count"},
    "budget": {"length"},
    "bars": {"name"},
    "unit": {"number", "symbol"},
    "game": set(),
    "slot": set(),
    "help": set(),
    "about": set(),
    "example": set(),
}


def require_sound(rules: Ruleset, name: str) -> None:
    """Raises ValueError with all that is wrong."""
    faults = [] if rules.id == name else [f"its id is {rules.id}, but its entry point is {name}"]
    faults += [*_in_contents(rules), *_in_grammars(rules), *_in_messages(rules), *_in_fields(rules)]
    if faults:
        raise ValueError("; ".join(faults))


def _in_contents(rules: Ruleset) -> Iterator[str]:
    yield from (f"it has no {name}" for name in ("unit", "turns") if not hasattr(rules, name))
    for each in rules.contents:
        if not (isinstance(each, Verb | Choice) or (isinstance(each, type) and issubclass(each, Rule))):
            yield f"{each!r} is no verb, rule or choice"
    for choice in rules.choices.values():
        if choice.default not in choice.options:
            yield f"the default of {choice.id} is not among its options"
        if f"question.{choice.id}" not in rules.text:
            yield f"the message question.{choice.id} is missing"
    if list(dict.fromkeys(each.number for each in rules.revisions)) != list(range(2, rules.revision + 1)):
        yield "its revisions are not numbered from 2 without a gap"


def _in_grammars(rules: Ruleset) -> Iterator[str]:
    grammars = [(verb.id, verb.grammar, slots_of(verb)) for verb in rules.verbs.values()]
    grammars += [(name, kind.takes, SLOTS) for name, kind in rules.conditions.items()]
    grammars += [("a clause", clause, SLOTS) for clause in rules.clauses]
    for name, grammar, slots in grammars:
        try:
            compile_grammar(grammar)
        except ValueError as error:
            yield f"the grammar of {name}: {error}"
        for slot in slots_in(grammar):
            if slot not in slots:
                yield f"the grammar of {name} has the unknown slot {slot}"
            elif f"slot.{slot}" not in rules.text:
                yield f"the message slot.{slot} is missing"


def _in_messages(rules: Ruleset) -> Iterator[str]:
    """One that replaces a common message may name only what that one does."""
    for section, entries in rules.text.own.items():
        for name, texts in entries.items():
            common = TEXT.sections.get(section, {}).get(name) if section != "refused" else None
            known = FACTS.get(section, common and placeholders(common["en"]))
            for language, text in texts.items():
                try:
                    named = placeholders(text)
                except ValueError as error:
                    yield f"the message {section}.{name}.{language}: {error}"
                    continue
                if known is not None and (unknown := named - {*known}):
                    yield f"the message {section}.{name}.{language} is not given {min(unknown)}"


def _in_fields(rules: Ruleset) -> Iterator[str]:
    records = [rules.sheet_fields, rules.weapon_fields, rules.power_fields, rules.option_fields]
    if faults := list(_in_types(records)):
        yield from faults
        return
    for kind in records:
        to_data(kind())  # each field needs a default that an event can hold
    try:
        catalogue_of(rules)
    except ValidationError as error:
        yield from (f"weapons.toml: {fault.worded().say('en')}" for fault in error.faults)


def _in_types(outermost: list[type]) -> Iterator[str]:
    """Schemas and rosters go through every game's fields, so one that they cannot read would stop them."""
    records = list(dict.fromkeys(outermost))

    def is_readable(kind: Any) -> bool:
        origin, parts = get_origin(kind), get_args(kind)
        if origin in (Union, UnionType):
            return len(parts) == 2 and parts[1] is NoneType and is_readable(parts[0])
        if origin is tuple:
            return parts[1:] == (...,) and is_readable(parts[0])
        if origin is dict:
            return all(map(is_readable, parts))
        if attrs.has(kind) and kind not in records:
            records.append(kind)
        return origin is Literal or kind in PLAIN_TYPES or kind in records

    for record in records:  # which grows as inner ones are met
        for name, kind in field_types(record).items():
            if not is_readable(kind):
                yield f"the field {record.__name__}.{name} has a type that a scenario cannot give: {kind}"
