"""Lines of text measured in terminal cells. A span says what it is, and a renderer how that looks."""

import re
from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from rich.cells import cell_len

from ...events.text import Phrase
from ..texts import harmless

WIDTH = 80
_WORD = re.compile(r"( *)([^ ]+(?: [0-9]+[,.]?(?![^ ]))?)")  # "Bandido 4" stays on one row


class Span(NamedTuple):
    text: str
    role: str = ""


Line: TypeAlias = list[Span]


class Screen(Phrase):
    """A phrase that lays itself out for a width."""

    def lines(self, language: str, width: int) -> list[Line]:
        raise NotImplementedError

    def say(self, language: str) -> str:
        return text_of(self.lines(language, WIDTH))


def text_of(lines: Iterable[Line]) -> str:
    return "\n".join("".join(span.text for span in line).rstrip() for line in lines)


def one_line(text: str) -> str:
    return harmless(text).replace("\n", " ")


def _head(text: str, width: int) -> str:
    """As much as fits, and never nothing."""
    head = text[: max(width, 1)]
    while len(head) > 1 and cell_len(head) > width:
        head = head[:-1]
    return head


def clipped(text: str, width: int) -> str:
    """A cut text keeps its last characters too: they are what tells Bandido 1 from Bandido 2."""
    if cell_len(text) <= width:
        return text
    tail = _head(text[::-1], width // 4)[::-1]
    return f"{_head(text, width - cell_len(tail) - 1)}…{tail}"


def wrapped(text: str, width: int) -> list[str]:
    rows = [""]
    for gap, word in _WORD.findall(one_line(text)):
        if cell_len(rows[-1] + gap + word) <= width:
            rows[-1] += gap + word
            continue
        rows = rows if rows[-1] else rows[:-1]
        while word:
            start = word[: 4 * width + 1]  # with room for accents; measuring all the rest would be quadratic
            rows.append(start if cell_len(start) <= width else _head(word, width))
            word = word[len(rows[-1]) :]
    return rows


def hanging(lead: Span, text: str, role: str, width: int, indent: int | None = None) -> list[Line]:
    """A text after a lead. Its further rows are indented, by default as far as the lead reaches."""
    indent = cell_len(lead.text) if indent is None else indent
    first, *rest = wrapped(text, width - max(indent, cell_len(lead.text)))
    return [[lead, Span(first, role)], *([Span(" " * indent), Span(row, role)] for row in rest)]


def paragraph(text: str, role: str, width: int) -> list[Line]:
    return [[Span(row, role)] for row in wrapped(text, width)]
