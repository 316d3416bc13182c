"""The dodge bonus to defence, and losing it."""

from attrs import Factory, define

from ...engine.rules import Check, Condition, Moment, Scene, defence_against, on
from ...events import Modifier
from .sheet import fields_of


@define
class Dodging(Moment):
    """Does the subject get its dodge against this attacker? Listeners get a `Scene`."""

    subject: str
    attacker: str | None
    extra: list[Modifier] = Factory(list)  # which is lost along with the sheet's
    lost_to: list[Condition] = Factory(list)
    fixed_defence: Modifier | None = None  # which stands in for everything else


class LosesDodge(Condition):
    @on(Dodging)
    def lose_dodge(self, scene: Scene, moment: Dodging) -> None:
        moment.lost_to.append(self)


def whole_defence(scene: Scene, check: Check, target: str) -> tuple[Modifier, ...]:
    dodging = scene.announce(Dodging(target, check.roller))
    if dodging.fixed_defence:
        return (dodging.fixed_defence,)
    defence = (*defence_against(scene, check, target), *dodging.extra)
    dodge = fields_of(scene, target).dodge + sum(part.value for part in dodging.extra)
    if dodge and dodging.lost_to:
        return (*defence, dodging.lost_to[0].modifier(-dodge, "dodge"))
    return defence
