"""Whom a line aims a power at: those whom it names, or on a map those in its area."""

from collections.abc import Sequence

from ...events import Action, Power
from ...events.text import Message
from ...events.vocabulary.base import Cell
from ..space.areas import AT_A_POINT
from . import areas, ranges
from .conditions import DEAD
from .play import Play, actor_of
from .scene import Scene, spell_cell

_UNAIMED = (*AT_A_POINT, "emanation")  # the areas that point nowhere


def is_harmful(power: Power) -> bool:
    is_rolled = power.save or power.to_hit is not None
    return bool(power.damage or power.push or is_rolled or any(map(is_harmful, power.then)))


def targets_of(play: Play, action: Action, power: Power) -> Sequence[str]:
    """A power that harms nobody is for its user, unless the line says otherwise."""
    name, called = actor_of(action), play.power_name(power.name)
    if point := point_of(play, action, power):
        caught = _in_area(play, name, power, point)
        if caught and action.targets and action.target not in (name, *caught):
            play.remind("not-caught", name, action.target)
        return caught
    if action.cell and not (standing := play.occupants(action.cell)):
        play.refuse("nobody-there", cell=spell_cell(action.cell), power=called)
    targets = standing if action.cell else action.targets
    if not targets:
        if is_harmful(power):
            play.refuse("name-the-point" if play.grid and power.area else "name-the-targets", power=called)
        return [name]
    if len(targets) > power.targets and not (power.area or play.forced):
        play.refuse("too-many-targets", power=called, most=power.targets)
    for target in targets:
        if target != name:
            distance = ranges.distance_to(play, name, target, action)
            ranges.reach_for(play, name, target, _farthest(power, distance), action, range_rule(play, power))
    return targets


def point_of(scene: Scene, action: Action, power: Power) -> Cell | None:
    """Where an area is aimed on a map. One name is a point; several say outright who is caught."""
    name, grid = actor_of(action), scene.grid
    if not (grid and power.area) or len(action.targets) > 1:
        return None
    if action.targets:
        own, point = grid.nearest(scene.cells(name), scene.cells(action.target))
        return point if point != own or power.area in _UNAIMED else None
    return action.cell or (scene.cell(name) if power.area == "emanation" else None)


def range_rule(scene: Scene, power: Power) -> Message:
    return scene.rules.text("phrase.power-range", power=scene.power_name(power.name))


def _in_area(play: Play, name: str, power: Power, point: Cell) -> list[str]:
    assert power.area is not None
    if power.area in AT_A_POINT:
        ranges.reach_for_cell(play, name, point, power.range, range_rule(play, power))
    elif power.area not in _UNAIMED and point in play.cells(name):
        play.refuse("name-the-point", power=play.power_name(power.name))
    spares_allies = is_harmful(power) and not play.rules.has_friendly_fire(play)
    caught = [
        other
        for other in areas.shaped(play, name, power.area, power.size, point)
        if not play.has(other, DEAD) and (play.are_enemies(name, other) or not spares_allies)
    ]
    if not caught:
        play.remind("empty-area", name)
    return caught


def _farthest(power: Power, unlimited: int) -> int:
    """Some areas lie around a point in range. The others start at their user."""
    if power.area not in (None, *AT_A_POINT):
        return power.size
    return unlimited if power.range is None else power.range + power.size
