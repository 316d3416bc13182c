"""The players' view as it is kept beside the log: a ledger, and the pages that were cut from its lists.

Each part is bound to the hash of the step after which it was made, and comes out the same whoever makes it.
So a ledger that was read a while ago still fits the pages that other programs have kept since.
"""

import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from hashlib import blake2b
from types import GenericAlias
from typing import Any, get_args

import msgspec

from ...events import LogError
from ...events.chain import Step
from ...events.store.log import Log
from ...projections import snapshots
from ..rules.ruleset import Ruleset
from .ledger import Ledger
from .paged import PAGE, PagedList

VERSION = b"2"
"""Raise this whenever the ledger changes, or what the view shows of a step that is already written."""

_LEDGER = "ledger"
_FIELDS: dict[str, Any] = Ledger.__annotations__
_PAGE_TYPES = {
    name: GenericAlias(list, get_args(kind))
    for name, kind in _FIELDS.items()
    if getattr(kind, "__origin__", None) is PagedList
}
_NUMBER_SIZE, _DIGEST_SIZE = 4, 16


class ViewCache:
    def __init__(self, log: Log, rules: Ruleset) -> None:
        self._log = log
        self._version = b"%s %s %d" % (VERSION, snapshots.VERSION, rules.revision)
        self.unsaved: dict[str, bytes] = {}  # the pages that the log lacks, for the next writer to keep

    def reach(self) -> int:
        """The fight's step up to which the view is kept, or 0."""
        return self._checked(_LEDGER)[0]

    def ledger(self) -> Ledger | None:
        """None, as for any part, if it is gone or damaged, or from another history or version."""
        step, body = self._checked(_LEDGER)
        ledger: Ledger | None = _decoded(body, Ledger)
        return ledger if ledger and ledger.taken == step else None

    def page(self, name: str, number: int) -> list[Any] | None:
        items: list[Any] | None = _decoded(self._checked(f"{name} {number}")[1], _PAGE_TYPES[name])
        return items if items and len(items) == PAGE else None

    def cut_pages(self, ledger: Ledger, after: Step) -> None:
        for name, items in lists_of(ledger):
            for number, page in items.cut_pages():
                key = f"{name} {number}"
                self.unsaved[key] = self._packed(key, page, after)

    def keep(self, ledger: Ledger) -> None:
        parts = self.unsaved | {_LEDGER: self._packed(_LEDGER, ledger, self._log.step(ledger.taken))}
        with self._log.writing():
            self._log.keep_view_parts(parts)
        self.unsaved = {}

    def _packed(self, key: str, value: object, after: Step) -> bytes:
        body = zlib.compress(msgspec.msgpack.encode(value), level=1)
        return after.number.to_bytes(_NUMBER_SIZE) + self._digest(key, after, body) + body

    def _checked(self, key: str) -> tuple[int, bytes]:
        """The step that a sound part is bound to, and its body."""
        packed = self.unsaved.get(key) or self._log.view_part(key) or b""
        number, rest = int.from_bytes(packed[:_NUMBER_SIZE]), packed[_NUMBER_SIZE:]
        digest, body = rest[:_DIGEST_SIZE], rest[_DIGEST_SIZE:]
        try:
            is_sound = number and digest == self._digest(key, self._log.step(number), body)
        except LogError as error:
            if error.code != "no-such-step":
                raise
            is_sound = False
        return (number, body) if is_sound else (0, b"")

    def _digest(self, key: str, after: Step, body: bytes) -> bytes:
        bound = b"%s %s %s" % (self._version, key.encode(), after.hash.encode())
        return blake2b(bound + body, digest_size=_DIGEST_SIZE).digest()


def _decoded(body: bytes, kind: Any) -> Any:
    with suppress(zlib.error, msgspec.DecodeError):
        return msgspec.msgpack.decode(zlib.decompress(body), type=kind)
    return None


def read_pages_with(ledger: Ledger, fetch: Callable[[str, int], list[Any]]) -> None:
    for name, items in lists_of(ledger):
        items.read_with(partial(fetch, name))


def lists_of(ledger: Ledger) -> Iterator[tuple[str, PagedList[Any]]]:
    return ((name, getattr(ledger, name)) for name in _PAGE_TYPES)
