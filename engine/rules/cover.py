"""Cover, for the games in which only the best counts, and moving loses it."""

from typing import ClassVar

from . import effects
from .conditions import Condition
from .moments import AfterMove, Defence
from .play import Play
from .scene import Scene
from .triggers import on


class Cover(Condition):
    worth: ClassVar[int]  # to defence

    @on(Defence)
    def shelter(self, scene: Scene, moment: Defence) -> None:
        best = max(scene.conditions_of_kind(self.bearer, Cover), key=lambda cover: cover.worth)
        if best.effect.id == self.effect.id:
            moment.parts.append(self.modifier(self.worth))

    @on(AfterMove)
    def leave_behind(self, play: Play, moment: AfterMove) -> None:
        effects.end_all(play, self.bearer, type(self))
