"""What follows from where and how one stands: cover, high ground, being flanked, and being off guard."""

from collections.abc import Iterable

from ...engine.rules import effects
from ...engine.rules.checks import ATTACK, Check
from ...engine.rules.conditions import ADVANTAGE, DEAD, MOUNTED, Factor, Veto, modifier_of
from ...engine.rules.cover import Cover
from ...engine.rules.play import Play
from ...engine.rules.scene import Scene
from ...engine.space.grid import Grid
from ...events import Edge, Effect
from .hands import weapons_in_hand
from .hooks import CONCEALING, LYING, MELEE, OUT_OF_SIGHT, RANGED, Rule, is_able
from .sheet import FOOT

HIGH_ENOUGH = 15 * FOOT
FLANKING = 2


class MinorCover(Cover):
    id = "minor-cover"
    defence = 2


class MajorCover(Cover):
    id = "major-cover"
    traits = (CONCEALING,)
    defence = 5


class TotalCover(Cover):
    id = "total-cover"
    traits = (CONCEALING, OUT_OF_SIGHT)
    defence = 5

    def shields(self, scene: Scene, effect: Effect, check: Check) -> Veto:
        return scene.reason("total-cover", name=effect.bearer) if RANGED in check.tags else None


class HighGround(Rule):
    id = "high-ground"
    edge = {ATTACK: ADVANTAGE}

    def refuses_ruling(self, scene: Scene, bearer: str) -> Veto:
        return scene.reason("high-ground-on-map") if scene.grid else None


class OffGuard(Rule):
    id = "off-guard"
    exposes = {MELEE: ADVANTAGE}


class Flanked(Rule):
    id = "flanked"

    def roll_against(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if ATTACK in check.tags:
            yield modifier_of(effect, FLANKING)


def from_above(scene: Scene, attacker: str, target: str) -> list[Edge]:
    """High ground on a map."""
    if scene.grid is None:
        return []
    above = scene.grid.elevation(scene.cell(attacker)) - scene.grid.elevation(scene.cell(target))
    return [Edge(HighGround.id, ADVANTAGE)] if above >= HIGH_ENOUGH else []


def derive(play: Play, name: str) -> None:
    lives = not play.has(name, DEAD)
    effects.derive(play, name, OffGuard, lives and _is_off_guard(play, name))
    if play.grid:
        pairs = _flanking_pairs(play, play.grid, name)
        # The players are not told of it while only a secret combatant could explain it.
        is_secret = all(pair & play.state.combatants.secret for pair in pairs)
        effects.derive(play, name, Flanked, lives and bool(pairs), secret=is_secret)


def _is_off_guard(scene: Scene, name: str) -> bool:
    """Prone, on difficult ground, or holding a ranged weapon."""
    if scene.has(name, LYING):
        return True
    if scene.grid and scene.grid.is_difficult(scene.cell(name), scene.has(name, MOUNTED)):
        return True
    return any(weapon.kind == RANGED for weapon in weapons_in_hand(scene, name))


def _flanking_pairs(scene: Scene, grid: Grid, name: str) -> list[set[str]]:
    """Able enemies, adjacent on opposite sides."""
    cell = scene.cell(name)
    beside = [other for other in scene.beside(cell) if scene.are_enemies(name, other)]
    threats = {scene.cell(enemy): enemy for enemy in beside if is_able(scene, enemy)}
    facing = {near: grid.opposite(cell, near) for near in threats}
    return [{threats[near], threats[far]} for near, far in facing.items() if far in threats]
