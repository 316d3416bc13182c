"""Cover, as both games have it: only the best counts, and moving loses it."""

from collections.abc import Iterable

from ...events import Effect, Modifier, Moved
from ...events.vocabulary.base import Cell
from . import effects
from .checks import Check
from .conditions import Condition, modifier_of
from .play import Play
from .scene import Scene


class Cover(Condition):
    def defence_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Modifier]:
        _, best = max(scene.effects_of_kind(effect.bearer, Cover), key=lambda pair: pair[0].defence)
        if best is effect:
            yield modifier_of(effect, self.defence)

    def moved(self, play: Play, effect: Effect, move: Moved, start: Cell | None) -> None:
        effects.end_all(play, effect.bearer, type(self))
