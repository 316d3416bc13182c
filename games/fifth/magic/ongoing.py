"""Powers that go on after their first use: they can be used again, or linger in a place."""

from collections.abc import Sequence

from attrs import frozen

from ....engine.rules import Condition, Contents, Play, Scene, actor_of, aiming, effects, from_data, to_data
from ....events import Action, Effect, Expiry, Power


@frozen
class Running:
    power: str
    level: int | None
    named: tuple[str, ...] = ()  # those caught, where there is no map


class Ongoing(Condition):
    """A power that can be used again, or that lingers around its cell."""

    id = "ongoing"
    listed = False
    stacks = True


def running_of(effect: Effect) -> Running:
    return from_data(effect.data, Running)


def _uses_of(scene: Scene, name: str, power: str | None) -> list[Effect]:
    return [each for each in scene.find_all(name, Ongoing) if running_of(each).power == power]


def running(scene: Scene, action: Action) -> Effect | None:
    """The earlier use that a line may carry on, unless it names a level and so casts anew."""
    uses = _uses_of(scene, actor_of(action), action.power) if action.number is None else ()
    return next(iter(uses), None)


def keep_running(
    play: Play,
    action: Action,
    power: Power,
    level: int | None,
    targets: Sequence[str],
    expiry: Expiry | None,
    sustainer: int | None,
) -> None:
    """In place of any earlier use."""
    name = actor_of(action)
    former = _uses_of(play, name, power.name)
    data = to_data(Running(power.name, level, () if play.grid else tuple(targets)))
    cell = aiming.point_of(play, action, power)
    effects.apply(play, name, Ongoing, source=name, cell=cell, parent=sustainer, expiry=expiry, data=data)
    for effect in former:
        effects.end(play, effect, "replaced")


CONTENTS: Contents = (Ongoing,)
