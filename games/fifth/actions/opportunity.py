"""Opportunity attacks, and disengaging."""

from ....engine.rules import (
    CELL,
    DOWN,
    LYING,
    Condition,
    Contents,
    LeavingCell,
    Play,
    Rule,
    Scene,
    actor_of,
    effects,
    movement,
    on,
    reveal,
    verb,
)
from ....events import Action
from .. import arms
from ..conditions import TotalCover, is_charmed_by, sees
from ..reactions import OPPORTUNITY, agrees, might_react, spend_reaction
from ..sheet import has_feature
from ..speed import FLY, speed_of
from ..tags import ACTION, NO_OPPORTUNITY
from .attack import strike
from .grappling import held_by


class Disengaged(Condition):
    id = "disengaged"
    traits = (NO_OPPORTUNITY,)


class OffGuard(Condition):
    """It can make no opportunity attack."""

    id = "off-guard"


@verb("disengage", f"[{ACTION}]", ACTION)
def disengage(play: Play, action: Action) -> None:
    effects.apply(play, actor_of(action), Disengaged, expiry=effects.until_this_turn_ends(play))


def _provoked(scene: Scene, moment: LeavingCell) -> list[str]:
    """Those whose reach it is about to leave, and who could strike."""
    name = moment.subject
    is_safe = scene.has(name, NO_OPPORTUNITY) or (moment.manner == FLY and has_feature(scene, name, "flyby"))
    if is_safe or moment.manner == movement.PUSHED or scene.find(name, TotalCover):
        return []
    grid, here, onward = scene.require_grid(), scene.cells(name, moment.start), scene.cells(name, moment.end)

    def is_left(enemy: str) -> bool:
        own, reach = scene.cells(enemy), arms.first_melee(scene, enemy).reach
        return grid.gap(own, here) <= reach < grid.gap(own, onward) and grid.has_line(own, here)

    longest = max([CELL, *(weapon.reach for weapon in scene.state.gear.weapons.values())])
    enemies = (other for other in scene.within(here, longest) if scene.are_enemies(name, other))
    return [enemy for enemy in enemies if is_left(enemy) and _would_strike(scene, enemy, name)]


def _would_strike(scene: Scene, enemy: str, name: str) -> bool:
    is_dragged = enemy in held_by(scene, name)
    is_held_back = is_dragged or is_charmed_by(scene, enemy, name) or scene.find(enemy, OffGuard)
    return might_react(scene, enemy) and sees(scene, enemy, name) and not is_held_back


class OpportunityAttacks(Rule):
    @on(LeavingCell, when=lambda _, scene, moment: bool(_provoked(scene, moment)))
    def offer(self, play: Play, moment: LeavingCell) -> None:
        name, was_lying = moment.subject, play.has(moment.subject, LYING)
        for enemy in _provoked(play, moment):
            is_there = play.cell(name) == moment.start and not play.has(name, DOWN)
            if is_there and enemy in _provoked(play, moment) and agrees(play, OPPORTUNITY, enemy, name):
                with play.forcing(False):
                    spend_reaction(play, enemy)
                    reveal(play, enemy)
                    strike(play, Action("attack", enemy, (name,)), arms.first_melee(play, enemy), name)
                moment.stopped |= not speed_of(play, name) or play.has(name, LYING) != was_lying


CONTENTS: Contents = (Disengaged, OffGuard, disengage, OpportunityAttacks)
