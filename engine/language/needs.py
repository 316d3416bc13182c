"""What a line could go on with, for those who build it by pointing. The real parser says so."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ...events.text import say
from ..errors import Refused
from ..rules.checks import ADVANTAGE, DISADVANTAGE
from .commands import Declare
from .grammar import PLACING
from .parser import read_command
from .reader import Reader, Want
from .scope import Scope

_SET_APART = ("dice", ADVANTAGE, DISADVANTAGE)  # any action may close with them
_POINTED = ("NAME", "CELL")
_GIVEN = ("COUNT", "TEXT")


class Need(NamedTuple):
    slot: str | None  # None for keywords
    options: tuple[str, ...] = ()  # in the reader's language; none where there is no list to choose from
    lead: str = ""  # what must be written before it, such as `at` or a comma
    verb: str = ""  # whose argument it is


class _Reading(NamedTuple):
    verb: str
    wants: list[Want]
    named: tuple[str, ...]  # its targets so far


def read_begun(line: str, scope: Scope) -> Declare | None:
    """Exactly, and never as a sentence. None if more must be said. Raises Refused."""
    reader = Reader(line, scope)
    try:
        command = read_command(reader)
    except Refused as refused:
        if refused.code == "incomplete":
            return None
        raise
    return command if isinstance(command, Declare) else None


def needs_after(line: str, scope: Scope, language: str) -> list[Need]:
    """A keyword that only leads up to a name, a cell, a count or a text is given as the lead of that."""

    def spelled(want: Want) -> tuple[str, ...]:
        options = [each for each in want.options if want.section != "verb" or _is_an_action(each, scope)]
        section = want.section
        return tuple([say(text.term(each, section), language) if section else each for each in options])

    def led_by(lead: str, slots: tuple[str, ...]) -> Iterator[Need]:
        wants = _reading(f"{line} {lead}", scope).wants
        return (Need(want.slot, spelled(want), lead, verb) for want in wants if want.slot in slots)

    def unsaid(want: Want) -> tuple[str, ...]:
        return tuple([each for each in spelled(want) if want.slot != "NAME" or each not in named])

    text, (verb, wants, named) = scope.rules.text, _reading(line, scope)
    needs = [
        Need(want.slot, options, "", verb)
        for want in wants
        if want.slot and ((options := unsaid(want)) or want.slot != "NAME")
    ]
    keywords, has_map = [], scope.state.terrain.layout is not None
    for keyword in dict.fromkeys(each for want in wants if not want.slot for each in want.options):
        word = say(text.term(keyword, "word"), language)
        if (
            keyword in _SET_APART
            or (keyword == "range" and has_map)
            or f" {word} " in f"{line.partition(': ')[2]} "
        ):
            continue
        if led := list(led_by(word, _POINTED if keyword in PLACING else _GIVEN)):
            needs += led
        elif keyword != "all" or not any(need.slot == "NAME" for need in needs):
            keywords.append(word)
    needs += [Need(None, tuple(keywords), "", verb)] if keywords else []
    return [need for need in dict.fromkeys(needs) if has_map or need.slot != "CELL"]


def more_names_after(line: str, scope: Scope) -> list[Need]:
    """Where the line ends in a list that may go on."""
    verb, wants, _ = _reading(f"{line},", scope)
    return [Need("NAME", tuple(want.options), ",", verb) for want in wants if want.slot == "NAME"]


def _is_an_action(verb: str, scope: Scope) -> bool:
    return verb in scope.rules.verbs and scope.rules.verbs[verb].cost is not None


def _reading(line: str, scope: Scope) -> _Reading:
    try:
        reader = Reader(line, scope)
    except Refused:
        return _Reading("", [], ())
    with suppress(Refused):
        read_command(reader)
    fields, wants = reader.fields, reader.wants if reader.furthest == len(reader.tokens) else []
    named = fields["inner"].targets if fields.get("inner") else fields.get("targets", ())
    return _Reading(fields.get("verb", ""), wants, named)
