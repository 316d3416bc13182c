"""Narration as Discord shows it. Whatever a name or a note holds, it stays text."""

import re
import textwrap
from collections.abc import Iterable, Iterator

from ...replays.narration.phrases import Told
from ..texts import harmless

LONGEST_MESSAGE = 2000
_LONGEST_PIECE = 900  # escaped, or as two UTF-16 units, a character counts twice at most

_MARKUP = re.compile(r"[\\*_~`|\[<]|^[-+#>]|(?<=^\d)\.|(?<=^\d\d)\.")
# Brackets belong to a link only in pairs, and the punctuation after it never.
_LINK = re.compile(r"(https?://(?:[\w~.,:;!?/#@$&'*+=%-]|\([\w~.,%-]*\)|\[[\w-]*\])+(?<![.,:;!?'*]))")
_BOLD = "**{}**"
_FORMS = {"title": _BOLD, "round": "__**{}**__", "line": _BOLD, "revision": _BOLD, "question": "*{}*"}


def pieces_of(rows: Iterable[Told], language: str) -> Iterator[str]:
    """Lines of markup, each whole in itself and short enough for a message."""
    for row in rows:
        said = harmless(row.phrase.say(language))
        for line in (said if row.step is None else f"{row.step} · {said}").split("\n"):
            for text in textwrap.wrap(line.strip(), _LONGEST_PIECE, break_on_hyphens=False):
                yield _FORMS.get(row.style, "{}").format(_as_text(text))


def _as_text(text: str) -> str:
    """Between angle brackets a link is read as it is, where a backslash would become part of it."""
    parts = _LINK.split(text)
    return "".join(f"<{part}>" if place % 2 else _escaped(part) for place, part in enumerate(parts))


def _escaped(text: str) -> str:
    # `allowed_mentions` keeps "@everyone" from ringing. The space of no width keeps it from looking live.
    return _MARKUP.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def length_of(text: str) -> int:
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2
