"""Text for people, chosen in the reader's language at the last moment.

Events and errors hold ids and figures. A catalogue is a TOML file, or a folder of them, in which each
`section.key` has an `en` and an `es` template. In a template, `{count:round|rounds}` picks by number and
`{names:or}` joins a list with "or" in place of commas.
"""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from string import Formatter
from typing import NamedTuple

LANGUAGES = ("en", "es")
_JOINT = re.compile(r"(?<=\S)[-_](?=\S)")
_CONJUNCTIONS = {"or": {"en": " or ", "es": " o "}, "and": {"en": " and ", "es": " y "}}


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """The text as it is compared: without case or accents, and with inner dashes as spaces."""
    bare = "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not "\u0300" <= c <= "\u036f")
    return " ".join(_JOINT.sub(" ", bare).replace("’", "'").split())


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

    def say(self, language: str) -> str:
        return _Writer(language).vformat(self._templates[language], (), self.facts)


class Term(Phrase):
    """An id's name. Its template lists the spellings that are understood, the one shown first."""

    def __init__(self, spellings: Mapping[str, str]) -> None:
        self._spellings = spellings

    def say(self, language: str) -> str:
        return self._spellings[language].partition("|")[0]


class Spelling(NamedTuple):
    id: str
    language: str
    text: str


class Catalogue:
    """The messages at `name` beside the module `beside`, and then those of `fallback`."""

    def __init__(self, beside: str, name: str, fallback: Catalogue | None = None) -> None:
        self._path = Path(beside).parent / name
        self._fallback = fallback

    @cached_property
    def sections(self) -> dict[str, dict[str, dict[str, str]]]:
        import tomllib  # not at start-up: the quickest commands say nothing

        inherited = self._fallback.sections if self._fallback else {}
        sections = {name: dict(entries) for name, entries in inherited.items()}
        for path in sorted(self._path.glob("*.toml")) if self._path.is_dir() else [self._path]:
            for name, entries in tomllib.loads(path.read_text(encoding="utf-8")).items():
                sections.setdefault(name, {}).update(entries)
        return sections

    def __contains__(self, key: str) -> bool:
        section, _, name = key.partition(".")
        return name in self.sections.get(section, ())

    def __call__(self, key: str, /, **facts: object) -> Message:
        section, _, name = key.partition(".")
        return Message(self.sections[section][name], name, facts)

    def term(self, name: str, *sections: str) -> Term | str:
        """The id's name from the first section that has it. What none has is the table's own word."""
        for section in sections:
            if spellings := self.sections.get(section, {}).get(name):
                return Term(spellings)
        return name

    def spellings(self, section: str) -> Iterator[Spelling]:
        for name, entry in self.sections.get(section, {}).items():
            for language, texts in entry.items():
                yield from (Spelling(name, language, text) for text in texts.split("|"))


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


class _Writer(Formatter):
    def __init__(self, language: str) -> None:
        self._language = language

    def format_field(self, value: object, format_spec: str) -> str:
        if "|" in format_spec:
            one, many = format_spec.split("|")
            count = len(value) if isinstance(value, list | tuple) else value
            return one if count == 1 else many
        return say(value, self._language, format_spec)
