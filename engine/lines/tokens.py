"""A line cut into words, quoted literals, commas and colons."""

import re
from typing import NamedTuple

from .. import limits
from ..dice.notation import MINUSES
from ..errors import refusal

QUOTES = "\"“”„«»'‘’‚‹›"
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
        inside = found[found.lastgroup] if found.lastgroup else None
        tokens.append(Token(found[0] if inside is None else inside, *found.span(), inside is not None))
    return line, tokens


def _stands_alone(line: str, found: re.Match[str]) -> bool:
    return found[0] == "#" and line[found.start() - 1].isspace() and line[found.end() :][:1].isspace()


def is_text(text: str) -> bool:
    """False if it holds the lone surrogates that undecodable bytes turn into."""
    return text.isascii() or not re.search("[\ud800-\udfff]", text)


def integer(text: str, signed: bool = False) -> int | None:
    """A whole number. With `signed`, it must have its sign; otherwise it may."""
    found = _INTEGER.fullmatch(text)
    if not found or (signed and not found[1]):
        return None
    if len(found[2]) > 18 or int(found[2]) > limits.NUMBER:
        raise refusal("number-too-large", limit=limits.NUMBER)
    return int(found[2]) if found[1] in ("", "+") else -int(found[2])
