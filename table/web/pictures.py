"""The pictures that an audience may have: those whose hashes its own view has shown."""

from collections.abc import Callable
from typing import TypeAlias

from ...events import Entrant, Joined, MapImageSet
from ...events.store.log import Log
from ...projections.fold import FightState

ImageStore: TypeAlias = Callable[[str], bytes | None]

MEDIA_TYPE = "image/webp"


class Pictures:
    def __init__(self, view: Log, store: ImageStore) -> None:
        self._view, self._store = view, store
        self._shown: set[str] = set()
        self._read = 0  # steps

    def get(self, digest: str, now: FightState) -> bytes | None:
        """The view is read through only for one that is no longer on its table."""
        layout = now.terrain.layout
        is_there = digest in now.combatants.images.values() or (layout and layout.image == digest)
        return self._store(digest) if is_there or self._was_shown(digest) else None

    def _was_shown(self, digest: str) -> bool:
        for step in self._view.steps(self._read):
            if b'"image"' in step.body:  # most steps need not be decoded
                for event in step.events():
                    match event:
                        case MapImageSet(image=image) | Joined(entrant=Entrant(image=str(image))):
                            self._shown.add(image)
            self._read = step.number
        return digest in self._shown
