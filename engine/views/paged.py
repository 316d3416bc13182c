"""A list that grows with the fight, of which only the end need be at hand."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Generic, TypeVar

from msgspec import Struct

Item = TypeVar("Item")

PAGE = 32
_PAGES_AT_HAND = 4


class PagedList(Struct, Generic[Item], dict=True):
    """Its fields are all that is not in a page. A page never changes once it has been cut off."""

    pages: int = 0
    tail: list[Item] = []
    changed: dict[int, Item] = {}  # since their pages were cut off

    def read_with(self, fetch: Callable[[int], list[Item]]) -> None:
        self._page = lru_cache(_PAGES_AT_HAND)(fetch)

    def cut_pages(self) -> Iterator[tuple[int, list[Item]]]:
        """Each full page with its number. From then on it is fetched."""
        while len(self.tail) >= PAGE:
            yield self.pages, self.tail[:PAGE]
            self.pages += 1
            del self.tail[:PAGE]

    def __len__(self) -> int:
        return self.pages * PAGE + len(self.tail)

    def __getitem__(self, index: int) -> Item:
        if (place := index - self.pages * PAGE) >= 0:
            return self.tail[place]
        return self.changed[index] if index in self.changed else self._page(index // PAGE)[index % PAGE]

    def __setitem__(self, index: int, item: Item) -> None:
        if (place := index - self.pages * PAGE) >= 0:
            self.tail[place] = item
        elif item != self[index]:
            self.changed[index] = item

    def append(self, item: Item) -> None:
        self.tail.append(item)

    def pop(self) -> Item:
        return self.tail.pop()
