"""Pages of labelled entries, as `help` and `sheet` show them."""

from typing import NamedTuple

from rich.cells import cell_len

from .spans import Line, Screen, Span, hanging, paragraph


class Page(NamedTuple):
    title: str
    text: str
    entries: dict[str, str]  # by their labels


class PagesScreen(Screen):
    def __init__(self, pages: list[Page]) -> None:
        self._pages = pages

    def lines(self, language: str, width: int) -> list[Line]:
        lines: list[Line] = []
        for title, text, entries in self._pages:
            lines += [[], *hanging(Span(""), title, "title", width, 4), *paragraph(text, "", width)]
            margin = max(map(cell_len, entries), default=0)
            for label, entry in entries.items():
                for row in entry.split("\n"):
                    lines += hanging(Span(f"  {label:{margin}}  ", "faint"), row, "term", width)
                    label = ""
        return lines[1:]
