"""Catalogues: a TOML file, or a folder of them, where each `section.key` has an `en` and an `es` text."""

from __future__ import annotations

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from .owners import common_name
from .phrases import LANGUAGES, Message, Term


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
    def own(self) -> dict[str, dict[str, dict[str, str]]]:
        """Without the fallback's. English stands in for a missing language; without it, raises ValueError."""
        import tomllib  # not at start-up: the quickest commands say nothing

        sections: dict[str, dict[str, dict[str, str]]] = {}
        for path in [self._path] if self._path.suffix else sorted(self._path.glob("*.toml")):
            try:
                written = tomllib.loads(path.read_text(encoding="utf-8"))
            except ValueError as error:
                raise ValueError(f"{path.name}: {error}") from error
            for section, entries in written.items():
                for name, texts in entries.items():
                    if not (isinstance(texts, dict) and isinstance(texts.get("en"), str)):
                        raise ValueError(f"{path.name}: {section}.{name}.en is missing")
                    both = {language: str(texts.get(language, texts["en"])) for language in LANGUAGES}
                    sections.setdefault(section, {})[name] = both
        return sections

    @cached_property
    def sections(self) -> dict[str, dict[str, dict[str, str]]]:
        inherited = self._fallback.sections if self._fallback else {}
        return {name: inherited.get(name, {}) | self.own.get(name, {}) for name in inherited | self.own}

    def __contains__(self, key: str) -> bool:
        section, _, name = key.partition(".")
        return name in self.sections.get(section, ())

    def __call__(self, key: str, /, **facts: object) -> Message:
        section, _, name = key.partition(".")
        return Message(self.sections[section][name], name, facts)

    def term(self, name: str, *sections: str) -> Term | str:
        """The id's name from the first section that has it. What none has is the table's own word."""
        if "weapon" in sections or "power" in sections:
            name = common_name(name)
        for section in sections:
            if spellings := self.sections.get(section, {}).get(name):
                return Term(spellings)
        return name

    def spellings(self, section: str) -> Iterator[Spelling]:
        for name, entry in self.sections.get(section, {}).items():
            for language, texts in entry.items():
                yield from (Spelling(name, language, text) for text in texts.split("|"))
