"""A verb's arguments, written as its manual would: `NAME [to CELL]`, `WEAPON at (CELL|NAMES)`.

Capitals are slots, and other words are keywords, by their English ids. `[…]` may be left out, `(a|b)` is a
choice, and `{a|b}` takes any of them in any order. One grammar serves reading, completion and `help`.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from ...events.text import Catalogue, Phrase, say
from ..rules.slots import Slot
from .reader import Reader

_PIECE = re.compile(r"[\[\](){}|]|[^\s\[\](){}|]+")
_CLOSERS = {"[": "]", "(": ")", "{": "}"}
JOINERS = frozenset(
    {"to", "at", "against", "by", "when", "dc", "fuse", "push", "surprise", "with", "range", "swap"}
)
"""Keywords that only lead up to a slot, and so are not kept among the action's words."""
PLACING = frozenset({"to", "at", "against"})  # in speech, any preposition stands for these


class Mismatch(Exception):
    """The line stopped fitting. The reader's `wants` say what would have."""


class Group(NamedTuple):
    bracket: str
    choices: tuple[tuple[Piece, ...], ...]


Piece: TypeAlias = str | Group
Slots: TypeAlias = Mapping[str, Slot[Any]]


@cache
def compile_grammar(grammar: str) -> Group:
    """Raises ValueError if it is not well formed."""
    pieces = iter([*_PIECE.findall(grammar), ")"])
    group = _group("(", pieces)
    if next(pieces, None):
        raise ValueError("its brackets do not match")
    return group


def _group(bracket: str, pieces: Iterator[str]) -> Group:
    choices: list[list[Piece]] = [[]]
    while (piece := next(pieces, None)) != _CLOSERS[bracket]:
        if piece is None or piece in _CLOSERS.values():
            raise ValueError("its brackets do not match")
        if piece == "|":
            choices.append([])
        else:
            choices[-1].append(_group(piece, pieces) if piece in _CLOSERS else piece)
    return Group(bracket, tuple(map(tuple, choices)))


@cache
def keywords_in(grammar: str) -> frozenset[str]:
    return frozenset(piece for piece in _PIECE.findall(grammar) if piece[0].islower())


def slots_in(grammar: str) -> list[str]:
    return [piece for piece in _PIECE.findall(grammar) if piece.isupper()]


def read(reader: Reader, grammar: str, slots: Slots) -> None:
    """Raises Mismatch unless the line goes on as the grammar says."""
    outer, reader.slots = reader.slots, slots
    try:
        if not _piece(reader, compile_grammar(grammar)):
            raise Mismatch
    finally:
        reader.slots = outer


def read_to_end(reader: Reader, grammar: str, slots: Slots) -> None:
    """The same, and nothing may be left over."""
    read(reader, grammar, slots)
    reader.skip_fillers()
    if not reader.is_done:
        raise Mismatch


def _piece(reader: Reader, piece: Piece) -> bool:
    if isinstance(piece, Group):
        if piece.bracket == "{":
            while any(_sequence(reader, choice) for choice in piece.choices):
                pass
            return True
        return any(_sequence(reader, choice) for choice in piece.choices) or piece.bracket == "["
    if piece.isupper():
        return reader.read(piece)
    if not reader.keyword(piece):
        return reader.is_spoken and piece in PLACING and reader.phrase("filler", "preposition")
    if piece not in JOINERS:
        reader.add("words", piece)
    return True


def _sequence(reader: Reader, pieces: tuple[Piece, ...]) -> bool:
    """Once a sequence has taken something, there is no going back."""
    start = reader.at
    for piece in pieces:
        if not _piece(reader, piece):
            if reader.at == start or _took_only_fillers(reader, start):
                reader.at = start
                return False
            raise Mismatch
    return True


def _took_only_fillers(reader: Reader, start: int) -> bool:
    """A preposition commits to nothing: `a 20 metros` is not the `to` of `[to CELL]`."""
    return reader.is_spoken and all(reader.at_filler(at - reader.at) for at in range(start, reader.at))


class Usage(Phrase):
    """A verb and its grammar, in the reader's language."""

    def __init__(self, text: Catalogue, verb: str, grammar: str) -> None:
        self._text, self._verb, self.grammar = text, verb, grammar

    def say(self, language: str) -> str:
        def translate(found: re.Match[str]) -> str:
            piece = found[0]
            if not piece[0].isalpha():
                return {"{": "[", "}": "]…"}.get(piece, piece)
            if piece.isupper():  # a slot's text is a small grammar of its own, with bars in it
                return self._text(f"slot.{piece}").say(language)
            return say(self._text.term(piece, "word"), language)

        verb = say(self._text.term(self._verb, "verb"), language)
        return f"{verb} {_PIECE.sub(translate, self.grammar)}".strip()
