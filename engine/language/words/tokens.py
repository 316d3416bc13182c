"""A line cut into words, quoted literals, commas and colons."""

import re
from typing import NamedTuple

from ... import limits
from ...dice.syntax import MINUSES, bounded_number
from ...errors import refusal

QUOTES = "\"“”„«»'‘’‚‹›"
_NO_QUOTES = dict.fromkeys(map(ord, QUOTES))
_DOUBLE, _SINGLE = '"“”„', "'‘’‚"
_ENDS = r"(?=[\s,:]|$)"
_TOKEN = re.compile(
    rf"""[{_DOUBLE}](?P<a>[^{_DOUBLE}]*)[{_DOUBLE}]
       | «(?P<b>[^»]*)» | ‹(?P<c>[^›]*)›
       | [{_SINGLE}](?P<d>.*?)[{_SINGLE}]{_ENDS}
       | [,:]
       | (?:[0-9],(?=[0-9]) | [^\s,:])+""",
    re.VERBOSE,
)
_INTEGER = re.compile(rf"([+{re.escape(MINUSES)}]?)([0-9]+)")


class Token(NamedTuple):
    text: str  # without its quotes
    start: int
    end: int
    quoted: bool


def cut(line: str) -> tuple[str, list[Token]]:
    """The line without its comment, and its tokens."""
    if len(line) > limits.LINE_LENGTH:
        raise refusal("line-too-long", limit=limits.LINE_LENGTH)
    if not is_text(line):
        raise refusal("not-text")
    line = line.lstrip("\ufeff").strip()
    if "\n" in line or "\r" in line:
        raise refusal("several-lines")
    tokens: list[Token] = []
    for found in _TOKEN.finditer(line):
        if found[0].startswith("#") and (not found.start() or _stands_alone(line, found)):
            return line[: found.start()].rstrip(), tokens
        quoted = found.lastgroup  # only the insides of quotes are groups
        tokens.append(Token(found[quoted or 0], found.start(), found.end(), quoted is not None))
    return line, tokens


def _stands_alone(line: str, found: re.Match[str]) -> bool:
    return found[0] == "#" and line[found.start() - 1].isspace() and line[found.end() :][:1].isspace()


def without_quotes(text: str) -> str:
    return text.translate(_NO_QUOTES)


def is_text(text: str) -> bool:
    """False if it holds the lone surrogates that undecodable bytes turn into."""
    return text.isascii() or not re.search("[\ud800-\udfff]", text)


def integer(text: str, signed: bool = False) -> int | None:
    """A whole number. With `signed`, it must have its sign; otherwise it may."""
    found = _INTEGER.fullmatch(text)
    if not found:
        return None
    sign, digits = found.groups()
    if signed and not sign:
        return None
    number = bounded_number(digits)
    return number if sign in ("", "+") else -number
