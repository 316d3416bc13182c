"""The effects in force: conditions, labels, and what rules remember."""

from collections.abc import Iterator
from itertools import chain

from attrs import Factory, define
from msgspec.structs import replace

from ...events import Effect, EffectApplied, EffectChanged, EffectEnded, Expiry, Left, MapLaid, MapRemoved
from . import folds


@define
class Conditions:
    by_bearer: dict[str, tuple[Effect, ...]] = Factory(dict)
    last_id: int = 0
    parents: set[int] = Factory(set)  # the effects that have sustained others
    timed_by: dict[str, tuple[str, ...]] = Factory(dict)  # whose effects have counted on each one's turns

    def on(self, bearer: str) -> tuple[Effect, ...]:
        """Oldest first."""
        return self.by_bearer.get(bearer, ())

    def listed_kinds(self, bearer: str) -> tuple[str, ...]:
        """Its conditions and labels, each once, sorted."""
        return tuple(sorted({effect.kind for effect in self.on(bearer) if effect.listed}))

    def all(self) -> Iterator[Effect]:
        return chain.from_iterable(self.by_bearer.values())

    @folds(EffectApplied)
    def _applied(self, event: EffectApplied) -> None:
        effect = event.effect
        self.by_bearer[effect.bearer] = (*self.by_bearer.get(effect.bearer, ()), effect)
        self.last_id = effect.id
        self._note_timing(effect.bearer, effect.expiry)
        if effect.parent:
            self.parents.add(effect.parent)

    @folds(EffectChanged)
    def _changed(self, event: EffectChanged) -> None:
        self.by_bearer[event.bearer] = tuple(
            replace(effect, value=event.value, expiry=event.expiry) if effect.id == event.id else effect
            for effect in self.by_bearer[event.bearer]
        )
        self._note_timing(event.bearer, event.expiry)

    @folds(EffectEnded)
    def _ended(self, event: EffectEnded) -> None:
        self.by_bearer[event.bearer] = tuple([e for e in self.by_bearer[event.bearer] if e.id != event.id])

    @folds(MapLaid, MapRemoved)
    def _map_gone(self, event: MapLaid | MapRemoved) -> None:
        for bearer, effects in self.by_bearer.items():
            self.by_bearer[bearer] = tuple([replace(effect, cell=None) for effect in effects])

    @folds(Left)
    def _left(self, event: Left) -> None:
        self.by_bearer.pop(event.target, None)

    def _note_timing(self, bearer: str, expiry: Expiry | None) -> None:
        if expiry and expiry.of and bearer not in (bearers := self.timed_by.get(expiry.of, ())):
            self.timed_by[expiry.of] = (*bearers, bearer)
