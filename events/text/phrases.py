"""Phrases: ids and figures that can be said in any language.

In a template, `{count:round|rounds}` picks by number and `{names:or}` joins a list with "or" in place of
commas.
"""

import re
from collections.abc import Mapping, Sequence
from string import Formatter

from .comparing import plain

LANGUAGES = ("en", "es")


_CONJUNCTIONS = {"or": {"en": " or ", "es": " o "}, "and": {"en": " and ", "es": " y "}}


class Phrase:
    """Something that can be said in any of the languages."""

    def say(self, language: str) -> str:
        raise NotImplementedError


class Message(Phrase):
    """One template of a catalogue, with the facts that fill it."""

    def __init__(self, templates: Mapping[str, str], key: str, facts: Mapping[str, object]) -> None:
        self._templates = templates
        self.key = key
        self.facts = facts

    def with_facts(self, facts: Mapping[str, object]) -> "Message":
        return Message(self._templates, self.key, facts)

    def say(self, language: str) -> str:
        return _Formatter(language).vformat(self._templates[language], (), self.facts)


class Term(Phrase):
    """An id's name. Its template lists the spellings that are understood, the one shown first."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._spellings = spellings

    def say(self, language: str) -> str:
        return self._spellings[language].partition("|")[0]


def say(fact: object, language: str, joiner: str = "") -> str:
    """Any fact in words: a phrase, a number, a list of them, or the table's own text."""
    if isinstance(fact, Phrase):
        return fact.say(language)
    if isinstance(fact, list | tuple):
        *most, last = [say(item, language) for item in fact] or [""]
        return ", ".join(most) + _before_last(last, joiner, language) + last if most else last
    if isinstance(fact, float) and language == "es":
        return str(fact).replace(".", ",")
    if isinstance(fact, int) and fact < 0:
        return f"−{-fact}"
    return str(fact)


def _before_last(last: str, joiner: str, language: str) -> str:
    if not joiner:
        return ", "
    if language == "es" and re.match({"or": "h?o", "and": "h?i(?![aeo])"}[joiner], plain(last)):
        return {"or": " u ", "and": " e "}[joiner]  # "siete u ocho", "padre e hijo"
    return _CONJUNCTIONS[joiner][language]


class _Formatter(Formatter):
    def __init__(self, language: str) -> None:
        self._language = language

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            count = len(value) if isinstance(value, list | tuple) else value
            return one if count == 1 else many
        return say(value, self._language, format_spec)


class Lines(Phrase):
    """Several phrases, one to a line."""

    def __init__(self, phrases: Sequence[Phrase], indent: str = "  ") -> None:
        self._phrases = phrases
        self._indent = indent

    def say(self, language: str) -> str:
        return "\n".join(self._indent + phrase.say(language) for phrase in self._phrases)
