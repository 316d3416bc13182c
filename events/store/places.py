"""From what a user gives (a path, or a name and a store) to the fight that is meant."""

import re
from contextlib import AbstractContextManager
from os import PathLike, fspath
from pathlib import Path
from typing import TypeAlias

import msgspec

from ..errors import log_error
from .folder import FolderStore, OneFile
from .log import Log
from .store import Store
from .watchers import OnChange

FilePath: TypeAlias = str | PathLike[str]

_DATABASE = re.compile("postgres(ql)?://")
# What is meant for an address must never be quoted as a path, since it may hold a password.
_MISPLACED_DATABASE = re.compile(r"\s*postgres[\w+]*:[/\\]", re.IGNORECASE)
_OTHER_ADDRESS = re.compile(r"\w\w:[/\\]|password\s*=", re.IGNORECASE)


class Place(msgspec.Struct, frozen=True):
    """Where a fight is, or is to be. Its methods are the store's."""

    store: Store
    name: str

    def create(self) -> AbstractContextManager[Log]:
        return self.store.create(self.name)

    def open(self, verify: bool = True) -> Log:
        return self.store.open(self.name, verify)

    def exists(self) -> bool:
        return self.store.has(self.name)

    def watch(self, on_change: OnChange) -> AbstractContextManager[None]:
        return self.store.watch(self.name, on_change)

    @property
    def file(self) -> Path | None:
        return self.store.file_of(self.name)

    def __str__(self) -> str:
        return self.store.describe(self.name)


def locate(fight: FilePath | Place, store: FilePath | None = None) -> Place:
    """With a store, `fight` is a name there; without, a file's path."""
    if isinstance(fight, Place):
        return fight
    if store is not None:
        return Place(store_at(store), fspath(fight))
    if _MISPLACED_DATABASE.match(fspath(fight)):
        raise log_error("store-for-fight")
    return Place(OneFile(Path(fight)), fspath(fight))


def store_at(address: FilePath) -> Store:
    """A folder, or a `postgresql://` address. Nothing is touched until the store is used."""
    text = fspath(address)
    if not _DATABASE.match(text):
        if _OTHER_ADDRESS.search(text):
            raise log_error("bad-store")
        return FolderStore(Path(text))
    try:
        from .postgres import database_at
    except ImportError as error:
        raise log_error("no-driver") from error
    return database_at(text)


def own_folder() -> Path:
    """Where the user's fights are kept when no other place is named. It is made if need be."""
    from platformdirs import user_data_path

    return user_data_path("asalto", appauthor=False, ensure_exists=True)
