"""What a simulated combatant does with its turn.

It only proposes, in order of preference. Whether something is allowed, and what it costs, is for the game's
rules to say; a verb that the game lacks is passed over.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile

from ...engine.dice import parse
from ...engine.rules import DOWN, MOUNTED, UNARMED, costs_for, distance_to, rounds_in
from ...engine.space.grid import CELL
from ...engine.space.paths import measure
from ...events import Action, Damaged, Weapon
from .approach import can_strike, way_towards
from .simulated_fight import Plan, SimulatedFight

_FISTS = Weapon(UNARMED, "melee", "0")
_BLASTS = {"area": "area", "explosive": "throw"}  # by kind, the verbs of weapons that may catch a friend
_USED_UP = "explosive"
_ANY_DISTANCE = 10**9


def play_turn(fight: SimulatedFight, name: str) -> None:
    if not fight.has(name, DOWN) and _enemies(fight, name):
        _Turn(fight, name).play()


class _Turn:
    def __init__(self, fight: SimulatedFight, name: str) -> None:
        self.fight, self.name = fight, name
        gear = fight.state.gear
        carried = (gear.weapons[weapon] for weapon in dict.fromkeys(gear.carried[name]))
        self.weapons = [*sorted(carried, key=lambda w: -_damage_a_turn(w.damage, w.ammo)), _FISTS]
        self.best = next(weapon for weapon in self.weapons if weapon.kind != _USED_UP)

    def play(self) -> None:
        fight, name, best = self.fight, self.name, self.best
        if any(effect.listed and not effect.derived for effect in fight.state.conditions.on(name)):
            fight.do_first([[Action("stand", name)], [Action("escape", name)]])
        if not self._holds(best):
            draw = Action("draw", name, weapon=best.name)
            drops = [Action("drop", name, weapon=held) for held in fight.state.gear.holding[name]]
            fight.do_first([[draw], [*drops, draw]])
        if best.ammo and not rounds_in(fight, name, best):
            fight.do_first([[Action("reload", name, weapon=best.name)]])
        fight.do_first([move] for move in self._moves())
        if not fight.do_first(self._strikes()):
            dash = Action("dash", name)
            fight.do_first(plan for move in self._moves() for plan in ([dash, move], [move]))

    def _holds(self, weapon: Weapon) -> bool:
        return weapon is _FISTS or weapon.name in self.fight.state.gear.holding[self.name]

    def _moves(self) -> Iterator[Action]:
        """Towards where the best weapon can be used, furthest first. None if it can be used from here."""
        fight, name, grid, reach = self.fight, self.name, self.fight.grid, _reach_of(self.best)
        if grid is None:
            return
        here, targets = fight.cell(name), [fight.cell(enemy) for enemy in _enemies(fight, name)]
        if not targets or any(can_strike(grid, here, target, reach) for target in targets):
            return
        path, costs, speed = (
            way_towards(fight, grid, name, targets, reach),
            costs_for(fight, name),
            self._speed(),
        )
        ends = takewhile(
            lambda end: measure(grid, here, path[:end], costs).cost <= speed, range(len(path) + 1)
        )
        for cell in reversed(path[: max(ends)]):
            if fight.occupant(cell) is None:
                yield Action("move", name, cell=cell)

    def _speed(self) -> int:
        """Only a first guess, which saves proposing moves that are far too long."""
        fields = self.fight.rules.sheet_fields(**self.fight.sheet(self.name).traits)
        return getattr(
            fields, "mount_speed" if self.fight.has(self.name, MOUNTED) else "speed", _ANY_DISTANCE
        )

    def _strikes(self) -> Iterator[Plan]:
        """The best weapon first, and with each the nearest enemy first."""
        fight, name, enemies = self.fight, self.name, _enemies(self.fight, self.name)
        for weapon in self.weapons:
            draw = not self._holds(weapon) and "draw" in fight.rules.verbs
            for enemy in enemies:
                if weapon.kind == "melee" and distance_to(fight, name, enemy) > weapon.reach:
                    break
                plan = [*[Action("draw", name, weapon=weapon.name)] * draw, self._strike(weapon, enemy)]
                if weapon.kind not in _BLASTS or not self._hurts_friends(plan):
                    yield plan

    def _strike(self, weapon: Weapon, enemy: str) -> Action:
        verb = _BLASTS.get(weapon.kind, "attack")
        if weapon.kind in _BLASTS and self.fight.grid:
            return Action(verb, self.name, weapon=weapon.name, cell=self.fight.cell(enemy))
        return Action(verb, self.name, (enemy,), weapon=weapon.name)

    def _hurts_friends(self, plan: Plan) -> bool:
        return any(
            isinstance(event, Damaged)
            and event.source == self.name
            and not self.fight.are_enemies(self.name, event.target)
            for event in self.fight.imagine(plan)
        )


def _enemies(fight: SimulatedFight, name: str) -> list[str]:
    """Those still standing: the nearest first, and among those the one with the fewest hit points."""

    def order(enemy: str) -> tuple[int, bool, int]:
        hp = fight.state.health.hp[enemy]
        return distance_to(fight, name, enemy), hp is None, hp or 0

    return sorted((enemy for enemy in fight.enemies_of(name) if not fight.has(enemy, DOWN)), key=order)


def _reach_of(weapon: Weapon) -> int:
    return max(CELL, weapon.reach if weapon.kind == "melee" else weapon.range or _ANY_DISTANCE)


@lru_cache(maxsize=256)
def _damage_a_turn(damage: str, ammo: int | None) -> float:
    """Midway between its least and its most, allowing a turn to reload each time it runs empty."""
    dice = parse(damage)
    middle = (dice.total([1] * len(dice.sizes)) + dice.total(dice.sizes)) / 2
    return middle if ammo is None else middle * ammo / (ammo + 1)
