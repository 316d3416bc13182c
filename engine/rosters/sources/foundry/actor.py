"""An actor's document, and the figures that all its totals are made from."""

import re
from typing import Any

from ...raw import Doubt

_INTEGER = re.compile(r"[-+]?[0-9]{1,6}")


def integer(text: str) -> int | None:
    found = _INTEGER.fullmatch(text.replace(" ", ""))
    return int(found[0]) if found else None


class Part:
    """A piece of a document. What is missing, or of another shape than is asked for, is empty."""

    def __init__(self, value: Any, path: str = "") -> None:
        self.value, self.path, self.is_table = value, path, isinstance(value, dict)
        self.text = "" if value is None or isinstance(value, dict | list) else str(value)

    def __bool__(self) -> bool:
        return bool(self.value)

    def __getitem__(self, path: str) -> "Part":
        value = self.value
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return Part(value, path)

    @property
    def system(self) -> "Part":
        return self["system"] or self["data"]  # its name before Foundry 10

    @property
    def members(self) -> list["Part"]:
        values = self.value.values() if self.is_table else self.value if isinstance(self.value, list) else ()
        return [Part(value, self.path) for value in values]


class Actor:
    def __init__(self, document: Part) -> None:
        self.document, self.system, self.items = document, document.system, document["items"].members
        self.doubts: list[Doubt] = []
        self.level = sum(self.number(each.system["levels"]) for each in self.of_type("class"))
        self.proficiency = ((self.level or integer(self.system["details.cr"].text) or 1) + 7) // 4

    def of_type(self, kind: str) -> list[Part]:
        return [each for each in self.items if each["type"].text == kind]

    def number(self, part: Part) -> int:
        """Most figures may be formulas, which are never evaluated."""
        number = integer(part.text) if part else 0
        if number is None:
            self.doubts.append(Doubt(part.text, "formula", part.path))
        return number or 0

    def modifier(self, ability: str) -> int:
        return ((integer(self.system[f"abilities.{ability}.value"].text) or 10) - 10) // 2
