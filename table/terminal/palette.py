"""How each role looks. The colours are the terminal's own, so they suit light and dark themes alike."""

from collections.abc import Iterable

from prompt_toolkit.styles import Style
from rich.console import Console
from rich.text import Text

from ..screens.marks import SIDE_ROLES
from ..screens.spans import Line

_PRINTED = {
    "title": "bold",
    "round": "bold",
    "line": "bold",
    "revision": "bold yellow",
    "turn": "bold cyan",
    "harm": "magenta",
    "question": "bold yellow",
    "reminder": "yellow",
    "note": "italic",
    "refusal": "red",
    "part": "dim",
    "faint": "dim",
    "term": "cyan",
    "active": "bold reverse",
    "condition": "yellow",
    "hale": "green",
    "hurt": "yellow",
    "failing": "red",
    "wall": "dim reverse",
    "door": "bold yellow",
    "area": "bold red",
    "drop": "red",
    "terrain": "green",
    **dict(zip(SIDE_ROLES, ("cyan", "magenta", "green", "yellow", "blue"), strict=True)),
}

EDITOR_STYLE = Style.from_dict(
    {
        "bar": "reverse",
        "reminder": "ansiyellow",
        "question": "bold ansiyellow",
        "caret": "bold ansicyan",
        "hint": "italic ansibrightblack",
    }
)


def paint(console: Console, lines: Iterable[Line]) -> None:
    """A span's text goes in as text: none of it is ever read as markup."""
    for line in lines:
        text = Text()
        for span in line:
            text.append(span.text, " ".join(_PRINTED.get(role, "") for role in span.role.split()).strip())
        text.rstrip()
        console.print(text, soft_wrap=True)
