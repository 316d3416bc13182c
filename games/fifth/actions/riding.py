"""Mounted combat. A rider shares its mount's space, and goes where that goes."""

from ....engine.rules import (
    CELL,
    DEAD,
    ITSELF,
    LYING,
    MOUNTED,
    NO_TURN,
    PREPARES,
    AfterChange,
    AfterMove,
    BeforeAction,
    Condition,
    Contents,
    EffectEnd,
    EffectStart,
    Play,
    Scene,
    TurnStart,
    actor_of,
    deployment,
    effects,
    movement,
    on,
    ranges,
    roll_save,
    verb,
)
from ....events import Action, Effect, Save
from .. import grants
from ..conditions import Prone
from ..grants import Grant
from ..speed import Leeway, give_movement, has_open_turn, speed_of, spend_half_speed
from ..tags import INCAPACITATED, MOVEMENT, OWN_TURN

STAY_ON = Save("dex", 10)
RIDE, LEAN = "carried", "leaning"
LONGEST_REACH = 2 * CELL


class Mounted(Condition):
    """Its target is the mount."""

    id = "mounted"
    traits = (MOUNTED,)

    @classmethod
    def require_rulable(cls, scene: Scene, bearer: str) -> None:
        scene.refuse("mount-by-name", name=bearer)

    @on(TurnStart)
    def take_the_reins(self, play: Play, moment: TurnStart) -> None:
        _spur(play, self.bearer)

    @on(BeforeAction)
    def lean(self, play: Play, moment: BeforeAction) -> None:
        """To that side of a large mount on which its target stands."""
        name, mount, action = self.bearer, self.effect.target or "", moment.action
        if not (action.targets and (grid := play.grid) and play.span(name) == 1):
            return
        gap = play.distance(mount, action.target)
        if gap < play.distance(name, action.target) and gap <= LONGEST_REACH:
            movement.put(play, name, grid.nearest(play.cells(mount), play.cells(action.target))[0], LEAN)

    @on(EffectStart)
    def sway(self, play: Play, moment: EffectStart) -> None:
        if moment.effect.kind == Prone.id and _keeps_its_seat(play, self.effect):
            effects.end(play, moment.effect)

    @on(AfterChange)
    def part(self, play: Play, moment: AfterChange) -> None:
        """If something has put it elsewhere."""
        mount = self.effect.target or ""
        if not play.is_present(mount) or play.distance(self.bearer, mount):
            effects.end(play, self.effect)

    @on(EffectEnd, ITSELF)
    def alight(self, play: Play, moment: EffectEnd) -> None:
        if play.grid and play.is_present(self.bearer):
            deployment.step_aside(play, self.bearer)


class Bearing(Condition):
    """The mount's end. Its source is the rider."""

    id = "bearing"
    listed = False

    @on(AfterMove, priority=-1)
    def carry(self, play: Play, moment: AfterMove) -> None:
        if seat := self._seat(play):
            if moment.move.to and moment.move.path:
                movement.take_along(play, moment, {seat.bearer: moment.move.to}, RIDE)
            if moment.move.manner == movement.PUSHED:
                _keeps_its_seat(play, seat)

    @on(EffectStart)
    def stumble(self, play: Play, moment: EffectStart) -> None:
        if (seat := self._seat(play)) and moment.effect.kind in (Prone.id, DEAD):
            _keeps_its_seat(play, seat)
            if moment.effect.kind == DEAD:
                effects.end(play, seat)

    @on(EffectEnd, ITSELF)
    def throw(self, play: Play, moment: EffectEnd) -> None:
        if seat := self._seat(play):
            effects.end(play, seat)

    def _seat(self, scene: Scene) -> Effect | None:
        return scene.find(self.effect.source or "", Mounted, self.bearer)


class Controlled(Condition):
    """A mount that moves in its rider's turn, in place of its own."""

    id = "controlled"
    listed = False
    traits = (NO_TURN,)


def _keeps_its_seat(play: Play, seat: Effect) -> bool:
    rider = seat.bearer
    if not play.has(rider, DEAD) and roll_save(play, rider, STAY_ON, purpose="stay-mounted"):
        return True
    effects.end(play, seat)
    effects.ensure(play, rider, Prone)
    return False


def rider_of(scene: Scene, name: str) -> str | None:
    bearing = scene.find(name, Bearing)
    return bearing.source if bearing else None


def steered_by(scene: Scene, name: str) -> str | None:
    """The mount that it controls."""
    seat = scene.find(name, Mounted)
    return seat.target if seat and seat.target and scene.find(seat.target, Controlled) else None


def _spur(play: Play, rider: str) -> None:
    """Once a turn."""
    if (mount := steered_by(play, rider)) and not (
        play.has(mount, INCAPACITATED) or play.find(mount, Leeway)
    ):
        give_movement(play, mount, speed_of(play, mount))
        grants.give(play, mount, Grant(("dash|disengage|dodge",)))


@verb("mount", "NAME [independent]", MOVEMENT, PREPARES, OWN_TURN)
def mount(play: Play, action: Action) -> None:
    name, steed = actor_of(action), action.target
    if play.has(name, MOUNTED) or rider_of(play, name):
        play.refuse("already-mounted", name=name)
    is_fit = not (play.has(steed, INCAPACITATED) or play.has(steed, MOUNTED) or rider_of(play, steed))
    is_willing = play.size(steed) > play.size(name) and not play.are_enemies(name, steed)
    if not (is_fit and (is_willing or play.forced)) or play.has(name, LYING):
        play.refuse("cannot-mount", name=name, target=steed)
    ranges.reach_for(play, name, steed, CELL, action)
    spend_half_speed(play, name)
    if play.grid:
        movement.put(play, name, play.cell(steed), RIDE)
    seat = effects.apply(play, name, Mounted, target=steed)
    for kind in (Bearing,) if action.words else (Bearing, Controlled):
        effects.apply(play, steed, kind, source=name, parent=seat and seat.id)
    if has_open_turn(play, name):
        _spur(play, name)


@verb("dismount", "", MOVEMENT, PREPARES, OWN_TURN)
def dismount(play: Play, action: Action) -> None:
    name = actor_of(action)
    if not play.has(name, MOUNTED):
        play.refuse("not-mounted", name=name)
    spend_half_speed(play, name)
    effects.end_all(play, name, Mounted, "cleared")


CONTENTS: Contents = (Mounted, Bearing, Controlled, mount, dismount)
