"""A fight, for programs."""

import json
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, Self

from ..events import Event
from ..events.errors import minding_descriptors
from ..events.store.log import events_after
from ..events.store.places import FilePath, locate
from ..events.text import LANGUAGES
from ..projections import State
from ..projections.state import state_of
from .errors import input_error, refusal
from .following import follow_events
from .language.commands import Query
from .outcome import Outcome
from .referee import Referee
from .requests import Request
from .scenarios import load_scenario, read_scenario

_VIEWS = ("full", "players")


class Encounter:
    """Made by `create` or `open`. Threads may share one, and programs may share its fight."""

    def __init__(self, _referee: Referee) -> None:
        self._referee = _referee
        self._dispatchers: dict[str, Any] = {}  # for `send`, by view

    @classmethod
    @minding_descriptors()
    def create(
        cls,
        scenario: FilePath | Mapping[str, object],
        path: FilePath | None = None,
        *,
        seed: str | None = None,
        store: FilePath | None = None,
    ) -> Self:
        """A new fight from a scenario file, or from the same as a dict. Without a path it is in memory.

        With `store`, a folder or a `postgresql://` address, `path` is the fight's name there.
        The files that a dict names are found from the working folder.
        Raises InputError for a faulty scenario, and LogError if the fight exists or cannot be made.
        """
        place = None if path is None and store is None else locate(path or "", store)
        if isinstance(scenario, Mapping):
            read = read_scenario(dict(scenario), "scenario", with_pictures=True)
        else:
            read = load_scenario(Path(scenario))
        return cls(Referee.create(read, place, seed))

    @classmethod
    @minding_descriptors()
    def open(cls, path: FilePath, *, store: FilePath | None = None) -> Self:
        """A fight file, or a name in `store`. Raises LogError, naming the cause, if it cannot be read."""
        return cls(Referee(locate(path, store)))

    @minding_descriptors()
    def do(
        self,
        line: str,
        *,
        id: str | None = None,
        by: str | None = None,
        as_: Iterable[str] | None = None,
        expect: int | None = None,
    ) -> Outcome:
        """Plays any line that records something. It is on disk when this returns; else Refused is raised.

        A line whose `id` is already recorded gets its first outcome again. `by` is logged. With `as_`, only
        those combatants' actions, answers and `next` are allowed. `expect` is the last `seq` seen.
        """
        done = self._referee.submit(line, Request(id, by, _names(as_), expect))
        if isinstance(done, Query):
            raise refusal("records-nothing")
        return Outcome(done)

    @minding_descriptors()
    def send(
        self,
        line: str,
        *,
        view: str = "full",
        language: str = "en",
        id: str | int | None = None,
        by: str | None = None,
        as_: Iterable[str] | None = None,
        expect: int | None = None,
        strict: bool = False,
    ) -> dict[str, Any]:
        """The protocol's whole reply to any line, also to a query or to one that is refused.

        `view` is `full` or `players`, and `language` is `en` or `es`; else InputError is raised.
        `strict` gives a line with `as_` a seat's rights and limits.
        """
        from ..table.service.dispatch import Dispatcher  # the one import from above the engine

        _require_among("view", view, _VIEWS)
        _require_among("language", language, LANGUAGES)
        request = {"line": line, "id": id, "by": by, "as": _names(as_), "expect": expect, "strict": strict}
        if view not in self._dispatchers:
            self._dispatchers[view] = Dispatcher(self._referee, view)
        reply = self._dispatchers[view].handle_json(json.dumps(request), language)
        answer: dict[str, Any] = json.loads(reply.to_json(language))
        return answer

    def follow(self, after: int = 0, *, view: str = "full") -> Iterator[Event]:
        """The view's events whose `seq` is greater than `after`, and then each as it comes, until `close`.

        It waits out a database that is down, and holds no lock while the caller has an event.
        """
        _require_among("view", view, _VIEWS)
        return follow_events(self._referee, after, view)

    def undo(self, count: int = 1) -> Outcome:
        return self.do(f"undo {count}")

    def redo(self, count: int = 1) -> Outcome:
        return self.do(f"redo {count}")

    @property
    def state(self) -> State:
        """The state now, with what other programs have written."""
        with self._referee.reading() as timeline:
            return state_of(timeline.state)

    def events(self, after: int = 0) -> list[Event]:
        """The events whose `seq` is greater than `after`, also those that were taken back."""
        with self._referee.reading() as timeline:
            return list(events_after(timeline.log, after))

    def close(self) -> None:
        self._referee.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _names(names: Iterable[str] | None) -> tuple[str, ...] | None:
    return None if names is None else (names,) if isinstance(names, str) else tuple(names)


def _require_among(name: str, value: str, options: Collection[str]) -> None:
    if value not in options:
        raise input_error("not-one-of", name=name, options=[f"`{option}`" for option in options])


def referee_of(fight: Encounter) -> Referee:
    """Private: how the rest of asalto gets behind the public face."""
    return fight._referee
