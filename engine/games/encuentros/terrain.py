"""What follows from where and how one stands: cover, high ground, being flanked, and being off guard."""

from collections.abc import Iterable

from ....events import Edge, Effect
from ...rules import effects
from ...rules.checks import ATTACK, Check
from ...rules.cover import Cover
from ...rules.play import Play
from ...rules.scene import Scene
from ...rules.units import ADVANTAGE, DEAD, MOUNTED, NO_TURN, Factor, Veto, modifier_of
from .hooks import CONCEALING, LYING, MELEE, OUT_OF_SIGHT, RANGED, Rule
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
    grid = scene.grid
    if grid and grid.elevation(scene.cell(attacker)) - grid.elevation(scene.cell(target)) >= HIGH_ENOUGH:
        return [Edge(HighGround.id, ADVANTAGE)]
    return []


def derive(play: Play, name: str) -> None:
    grid, cell, lives = play.grid, play.table.positions.at.get(name), not play.has(name, DEAD)
    held = (play.table.gear.weapons.get(weapon) for weapon in play.table.gear.holding[name])
    stumbles = bool(grid and cell and grid.is_difficult(cell, play.has(name, MOUNTED)))
    off_guard = (
        stumbles or play.has(name, LYING) or any(weapon and weapon.kind == "ranged" for weapon in held)
    )
    effects.derive(play, name, OffGuard, lives and off_guard)
    if grid and cell:
        threats = {
            play.cell(n): n
            for n in play.beside(cell)
            if play.are_enemies(name, n) and not play.has(n, NO_TURN)
        }
        pairs = [
            {one, threats[facing]}
            for near, one in threats.items()
            if (facing := grid.opposite(cell, near)) in threats
        ]
        only_in_secret = all(pair & play.table.cast.secret for pair in pairs)
        effects.derive(play, name, Flanked, lives and bool(pairs), secret=only_in_secret)
