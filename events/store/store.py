"""What every store of fights can do."""

from contextlib import AbstractContextManager
from datetime import datetime
from pathlib import Path
from typing import NamedTuple, Protocol

from ..chain import Step
from ..errors import log_error
from ..vocabulary.lines import FightOpened
from .log import Log
from .watchers import OnChange


class Summary(NamedTuple):
    name: str
    game: str | None  # None, as is `steps`, for a file that cannot be read
    steps: int | None
    written: datetime


class Store(Protocol):
    """Fights by name. Threads may share a store, and programs what it keeps. It raises only LogError."""

    def create(self, name: str) -> AbstractContextManager[Log]:
        """An empty log to fill. The fight appears whole once the block has finished, or not at all."""

    def open(self, name: str, verify: bool = True) -> Log:
        """Steps are checked as they are read, unless `verify` is off: an audit reports on that itself."""

    def has(self, name: str) -> bool: ...

    def list(self) -> list[Summary]:
        """In order of name."""

    def watch(self, name: str, on_change: OnChange) -> AbstractContextManager[None]:
        """Inside the block, `on_change` is called after anyone commits steps or changes a key.

        One call may stand for several changes, or for none. It comes on any thread, maybe the writer's
        own, so it should only signal: set an event, and read the log elsewhere.
        """

    def host_key(self, renew: bool = False) -> str:
        """The key to every fight here, made when it is first asked for."""

    def file_of(self, name: str) -> Path | None:
        """The fight's own file, in a store that has one for each."""

    def describe(self, name: str) -> str:
        """Where the fight is, for people. It holds no password."""


def game_in(opening: Step) -> str:
    opened = opening.events()[0]
    if not isinstance(opened, FightOpened):
        raise log_error("damaged-step", step=opening.number)
    return opened.rules
