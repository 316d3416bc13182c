"""A game's own files of powers and creatures. Each entry is read when it is first asked for."""

import tomllib
from collections.abc import Callable, Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

Entry = TypeVar("Entry")


class Shipped(Mapping[str, Entry]):
    """The tables of every TOML file in a folder, by their keys."""

    def __init__(self, folder: Path, read: Callable[[str, Any], Entry]) -> None:
        self._folder, self._read = folder, read
        self._entries: dict[str, Entry] = {}

    @cached_property
    def written(self) -> dict[str, Any]:
        texts = (path.read_text(encoding="utf-8") for path in sorted(self._folder.glob("*.toml")))
        return {name: raw for text in texts for name, raw in tomllib.loads(text).items()}

    def __getitem__(self, name: str) -> Entry:
        if name not in self._entries:
            self._entries[name] = self._read(name, self.written[name])
        return self._entries[name]

    def __contains__(self, name: object) -> bool:
        return name in self.written

    def __iter__(self) -> Iterator[str]:
        return iter(self.written)

    def __len__(self) -> int:
        return len(self.written)
