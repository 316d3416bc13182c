"""From whatever was pasted to plain lines, and from wrapped lines to prose."""

import html
import re
import unicodedata
from collections.abc import Iterable

_INVISIBLE = "\0\u00ad\ufeff\u200b\u200e\u200f\u2060"
_PLAIN_MARKS = str.maketrans("−–‑‐’‘“”|", "----''\"\" ", _INVISIBLE + "*_`§\\")
_SOFT_BREAK = re.compile("\u00ad\r?\n")
_BREAK = re.compile(r"<(?:br|/p|/li|/h[1-6])[ /]{0,2}>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,200}>|\x1b\[[0-9;]{0,20}m")  # or a terminal's colour
_LINK = re.compile(r"\[([^\[\]]{1,100})\]\([^()]{1,300}\)")
_MARGIN = re.compile(r"(?:[#>•]++ ?|[-+] (?![0-9]{1,3}\)))*+")  # not the end of wrapped dice
_KEEPS_HYPHEN = re.compile(r"(?:[0-9]|foot|\bnon)-$")


def lines_of(text: str) -> list[str]:
    """Without Markdown, HTML, typographer's marks, or the lines that only rule a page."""
    text = _TAG.sub(" ", _BREAK.sub("\n", _LINK.sub(r"\1", _SOFT_BREAK.sub("", text))))
    lines = (unicodedata.normalize("NFKC", html.unescape(line)) for line in text.splitlines())
    spaced = (" ".join(line.translate(_PLAIN_MARKS).split()) for line in lines)
    return [_MARGIN.sub("", line, count=1) for line in spaced if line.strip("-=:>#{} ")]


def unwrapped(lines: Iterable[str]) -> str:
    """A word that the end of a line has broken is joined again."""
    pieces: list[str] = []
    for line in lines:
        last = pieces[-1][-6:] if pieces else ""
        if not last.endswith("-") or last.endswith(" -"):
            pieces.append(" ")
        elif line[:1].islower() and not _KEEPS_HYPHEN.search(last):
            pieces[-1] = pieces[-1][:-1]
        pieces.append(line)
    return "".join(pieces).strip()


def dashed(name: str) -> str:
    """As the game's ids are written."""
    return "-".join(re.findall(r"[^\W_]+", name.lower().replace("'", "")))
