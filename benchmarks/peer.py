"""The same events kept by `eventsourcing`, a row an event, and folded by the same code."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

import msgspec
from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event
from eventsourcing.persistence import Mapper, StoredEvent

from asalto.events import Event
from asalto.events.codec import EVENT_TYPES, encode
from asalto.projections import State
from asalto.projections.fold import FightState
from asalto.projections.outlines import OUTLINED_TYPES
from asalto.projections.state import state_of

from .timing import Side, seconds

_FIGHT = UUID(int=1)
_DECODERS = {tag: msgspec.json.Decoder(kind) for tag, kind in OUTLINED_TYPES.items()}


class Peer(ABC):
    def __init__(self, path: Path, events: Sequence[Event]) -> None:
        self._settings = {"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)}
        application = self._open()
        self._store(application, events)
        application.close()

    def rebuild(self) -> State:
        """From the closed file to the state, as `asalto.replays.rebuild` goes."""
        application = self._open()
        state = self._load(application)
        application.close()
        return state_of(state)

    @abstractmethod
    def _open(self) -> Application[UUID]: ...

    @abstractmethod
    def _store(self, application: Application[UUID], events: Sequence[Event]) -> None: ...

    @abstractmethod
    def _load(self, application: Application[UUID]) -> FightState: ...


class Fight(Aggregate):
    def __init__(self) -> None:
        self.state = FightState()

    @staticmethod
    def create_id() -> UUID:
        return _FIGHT

    @event("Recorded")
    def record(self, fields: dict[str, Any]) -> None:
        self.state.fold((msgspec.convert(fields, EVENT_TYPES[fields["type"]]),))


class DefaultPeer(Peer):
    """As its tutorial has it: an aggregate, and the library's own mapper and JSON transcoder."""

    def _open(self) -> Application[UUID]:
        return Application(self._settings)

    def _store(self, application: Application[UUID], events: Sequence[Event]) -> None:
        fight = Fight()
        for each in events:
            fight.record(msgspec.json.decode(encode(each)))
        application.save(fight)

    def _load(self, application: Application[UUID]) -> FightState:
        fight: Fight = application.repository.get(_FIGHT)
        return fight.state


class _Bare(Aggregate):
    @event("Recorded")
    def record(self, fields: dict[str, Any]) -> None:
        """It runs no rule, and folds nothing."""


@contextmanager
def saver(database: str, events: Sequence[Event]) -> Iterator[Side]:
    """Times `save` alone on PostgreSQL, each time with these events pending."""
    url, fields = urlsplit(database), msgspec.json.decode(encode(events))
    parts = {"DBNAME": url.path[1:], "HOST": url.hostname, "PORT": url.port}
    parts |= {"USER": url.username, "PASSWORD": url.password}
    settings = {f"POSTGRES_{name}": str(value) for name, value in parts.items()}
    application: Application[UUID] = Application({"PERSISTENCE_MODULE": "eventsourcing.postgres", **settings})
    application.save(fight := _Bare())

    def save() -> float:
        for each in fields:
            fight.record(each)
        return seconds(application.save, fight)

    try:
        yield save
    finally:
        application.close()


class _MsgspecMapper(Mapper[UUID]):
    def to_stored_event(self, domain_event: Any) -> StoredEvent:
        return StoredEvent(_FIGHT, domain_event.seq, domain_event.type, encode(domain_event))

    def to_domain_event(self, stored_event: StoredEvent) -> Any:
        return _DECODERS[stored_event.topic].decode(stored_event.state)


class _MsgspecApplication(Application[UUID]):
    def construct_mapper(self) -> Mapper[UUID]:
        return _MsgspecMapper(self.factory.transcoder())


class FastestPeer(Peer):
    """A mapper that decodes straight into the structs that `rebuild` uses, and its fold as the projector."""

    def _open(self) -> Application[UUID]:
        return _MsgspecApplication(self._settings)

    def _store(self, application: Application[UUID], events: Sequence[Any]) -> None:
        application.events.put(events)

    def _load(self, application: Application[UUID]) -> FightState:
        def project(_: object, events: Iterable[Any]) -> Any:
            state = FightState()
            state.fold(events)
            return state

        state: FightState = application.repository.get(_FIGHT, projector_func=project)
        return state
