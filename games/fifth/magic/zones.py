"""Areas that linger, and catch those who enter them or start or end a turn there, once a turn."""

from collections.abc import Iterator
from itertools import pairwise

from attrs import evolve
from msgspec.structs import replace

from ....engine.rules import (
    DEAD,
    AfterMove,
    Cell,
    Condition,
    Contents,
    LeavingCell,
    Play,
    Rule,
    Scene,
    TurnEnd,
    TurnStart,
    areas,
    effects,
    movement,
    on,
    powers,
)
from ....events import Action, Effect, Power
from ..power_fields import traits_of
from ..tags import ROOTED
from .moments import Cast
from .ongoing import Ongoing, running_of
from .parts import Parts, is_eligible


class Caught(Condition):
    """In this turn, by the power in its details, of its source."""

    id = "caught"
    listed = False
    stacks = True


def _zones(scene: Scene, when: str) -> Iterator[tuple[Effect, Power]]:
    for effect in [
        each for each in scene.state.conditions.all() if each.kind == Ongoing.id and not each.label
    ]:
        power = powers.named(scene, running_of(effect).power)
        if when in traits_of(power).lingers and scene.current(effect):
            yield effect, power


def _cells(scene: Scene, zone: Effect, power: Power, user_at: Cell | None = None) -> set[Cell]:
    """An emanation goes with its user."""
    point = scene.cell(zone.bearer) if power.area == "emanation" else zone.cell
    if not (point and power.area):
        return set()
    return areas.inside(scene, scene.cells(zone.bearer, user_at), power.area, power.size, point)


def _catch(play: Play, zone: Effect, power: Power, name: str) -> None:
    user = zone.bearer
    is_again = any(
        (each.source, each.details) == (user, (power.name,)) for each in play.find_all(name, Caught)
    )
    is_its_centre = name == user and power.area == "emanation"
    if is_again or is_its_centre or play.has(name, DEAD) or not is_eligible(play, user, power, name):
        return
    _mark(play, user, power, name)
    with play.forcing(False):
        parts = Parts(play, Action(powers.CAST, user, power=power.name), running_of(zone).level)
        parts.origin = evolve(parts.origin, sustainer=zone.parent)
        parts.power = replace(parts.power, text=None)  # it was shown as the zone was made
        parts.resolve([name])


def _mark(play: Play, user: str, power: Power, name: str) -> None:
    effects.apply(
        play, name, Caught, source=user, details=(power.name,), expiry=effects.until_this_turn_ends(play)
    )


def _halts(scene: Scene, moment: LeavingCell) -> bool:
    """Asked ahead of the mover: whether it enters a zone by that cell. Asked there: whether it is held."""
    name = moment.subject
    for zone, power in _zones(scene, "enter") if moment.manner != movement.PUSHED else ():
        if name != zone.bearer or power.area != "emanation":
            inside = _cells(scene, zone, power)
            is_new = inside.isdisjoint(scene.cells(name)) or scene.has(name, ROOTED)
            if is_new and not inside.isdisjoint(scene.cells(name, moment.start)):
                return True
    return False


class Zones(Rule):
    @on(LeavingCell, when=lambda _, scene, moment: _halts(scene, moment))
    def halt(self, play: Play, moment: LeavingCell) -> None:
        """Being heard breaks the move where it enters, so that the zone catches the mover there."""
        moment.stopped |= not play.forced

    @on(Cast)
    def count_the_first(self, play: Play, moment: Cast) -> None:
        traits = traits_of(moment.power)
        for target in moment.targets if traits.lingers and not traits.delayed else ():
            _mark(play, moment.subject, moment.power, target)

    @on(TurnStart)
    @on(TurnEnd, priority=-1)
    def stand_in(self, play: Play, moment: TurnStart | TurnEnd) -> None:
        name = moment.subject
        for zone, power in _zones(play, "start" if isinstance(moment, TurnStart) else "end"):
            if not play.is_present(name):
                return
            if play.grid and not _cells(play, zone, power).isdisjoint(play.cells(name)):
                _catch(play, zone, power, name)
            elif name in running_of(zone).named and not play.has(name, DEAD):
                play.remind("if-near", zone.bearer, name, text=power.name)

    @on(AfterMove)
    def enter(self, play: Play, moment: AfterMove) -> None:
        mover, start = moment.subject, moment.start
        for zone, power in _zones(play, "enter") if play.grid and start and moment.move.path else ():
            if mover == zone.bearer and power.area == "emanation":
                swept = {cell for at in moment.move.path for cell in _cells(play, zone, power, at)}
                before = _cells(play, zone, power, start)
                for other in list(play.state.combatants.side_of):
                    if before.isdisjoint(play.cells(other)) and not swept.isdisjoint(play.cells(other)):
                        _catch(play, zone, power, other)
                continue
            inside = _cells(play, zone, power)
            is_in = [not inside.isdisjoint(play.cells(mover, at)) for at in (start, *moment.move.path)]
            if any(now and not then for then, now in pairwise(is_in)):
                _catch(play, zone, power, mover)


CONTENTS: Contents = (Caught, Zones)
