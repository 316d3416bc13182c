"""What a simulated combatant does with its turn.

Tactics only propose, in order of preference. Whether something is allowed, and what it costs, is for the
game's rules to say.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from math import inf
from typing import TypeAlias

from ...events import Action, Damaged, Event, Weapon
from ..dice.notation import parse
from ..space.grid import CELL
from .conditions import DOWN
from .gear import UNARMED
from .routing import Mover
from .scene import Scene
from .ways import costs_for, is_free_for

Plan: TypeAlias = Sequence[Action]

_FISTS = Weapon(UNARMED, "melee", "0")
_ANY_DISTANCE = 10**9
_FEW = 20  # combatants, who are soon looked through


class Sandbox(Scene, ABC):
    """A fight in which tactics can try things."""

    @abstractmethod
    def do_first(self, plans: Iterable[Plan]) -> bool:
        """Plays the first plan that the rules allow whole, and says whether there was one."""

    @abstractmethod
    def imagine(self, plan: Plan) -> list[Event]:
        """What a plan would do with average dice. Nothing if it is not allowed."""


class Tactics:
    """One turn: get ready, `move` within reach, and `attack` the nearest enemy with the best weapon."""

    fight: Sandbox
    name: str

    def __init__(self, fight: Sandbox, name: str) -> None:
        self.fight, self.name = fight, name
        gear = fight.state.gear
        carried = (gear.weapons[weapon] for weapon in dict.fromkeys(gear.carried[name]))
        self.weapons = [*sorted(carried, key=lambda w: -_damage_a_turn(w.damage, w.ammo)), _FISTS]
        self.best = next(weapon for weapon in self.weapons if not self.is_used_up(weapon))

    def play(self) -> None:
        self.get_ready()
        self.fight.do_first([move] for move in self.moves())
        if not self.fight.do_first(self.strikes()):
            self.fight.do_first(self.ways_to_close_in())

    # What a game overrides

    @classmethod
    def between_turns(cls, fight: Sandbox) -> None:
        """What others do as a turn is about to end."""

    @classmethod
    def wind_up(cls, fight: Sandbox) -> None:
        """What is played once a side has won, before the dead are counted."""

    def get_ready(self) -> None:
        """Such as standing up, or drawing the best weapon."""

    def speed(self) -> int:
        """Only a first guess, which saves proposing moves that are far too long."""
        return _ANY_DISTANCE

    def strike(self, weapon: Weapon, enemy: str) -> Plan:
        return [Action("attack", self.name, (enemy,), weapon=weapon.name)]

    def ways_to_close_in(self) -> Iterator[Plan]:
        """For a turn in which nobody could be struck."""
        return ([move] for move in self.moves())

    def is_used_up(self, weapon: Weapon) -> bool:
        return False

    def is_blast(self, weapon: Weapon) -> bool:
        """Whether it may catch a friend, in which case it is not used."""
        return False

    # What they are built from

    def enemies(self) -> list[str]:
        """Those still standing: the nearest first, and among those the one with the fewest hit points."""
        return self._in_order(self.fight.enemies_of(self.name))

    def nearest_first(self) -> Iterator[str]:
        """The same, one by one. In a crowd it looks ever further around, which beats looking at everyone."""
        fight, name, found, cells = self.fight, self.name, 0, 1
        while fight.grid and cells**2 < len(fight.state.combatants.side_of) - _FEW:
            near = fight.within(fight.cells(name), cells * CELL)
            ranked = self._in_order(other for other in near if fight.are_enemies(name, other))
            yield from ranked[found:]
            found, cells = len(ranked), 2 * cells
        yield from self.enemies()[found:]

    def _in_order(self, enemies: Iterable[str]) -> list[str]:
        fight, health = self.fight, self.fight.state.health.hp
        grid = fight.grid
        own = fight.cells(self.name) if grid else ()

        def order(enemy: str) -> tuple[int, bool, int]:
            hp = health[enemy]
            return grid.gap(own, fight.cells(enemy)) if grid else 0, hp is None, hp or 0

        return sorted([enemy for enemy in enemies if not fight.has(enemy, DOWN)], key=order)

    def is_hindered(self) -> bool:
        return any(
            effect.listed and not effect.derived for effect in self.fight.state.conditions.on(self.name)
        )

    def holds(self, weapon: Weapon) -> bool:
        return weapon is _FISTS or weapon.name in self.fight.state.gear.holding[self.name]

    def blast_at(self, verb: str, weapon: Weapon, enemy: str) -> Action:
        if self.fight.grid:
            return Action(verb, self.name, weapon=weapon.name, cell=self.fight.cell(enemy))
        return Action(verb, self.name, (enemy,), weapon=weapon.name)

    def moves(self) -> Iterator[Action]:
        """Towards where the best weapon can be used, furthest first. None if it can be used from here."""
        fight, name, reach = self.fight, self.name, _reach_of(self.best)
        if (grid := fight.grid) and (nearest := next(self.nearest_first(), None)):
            own, theirs = fight.cells(name), fight.cells(nearest)
            if grid.gap(own, theirs) > reach or not grid.has_line(own, theirs):
                yield from self.moves_to(self.enemies(), reach)

    def moves_to(self, others: Sequence[str], reach: int) -> Iterator[Action]:
        """The same, until any of these is within a reach."""
        fight, name = self.fight, self.name
        if fight.grid and (targets := [fight.cells(other) for other in others]):
            mover = Mover(fight, name, costs_for(fight, name))
            way = mover.within(mover.into_reach(targets, reach), inf, self.speed())
            stops = (cell for cell in reversed(way.path) if is_free_for(fight, name, cell))
            yield from (Action("move", name, cell=cell) for cell in stops)

    def strikes(self) -> Iterator[Plan]:
        """The best weapon first, and with each the nearest enemy first."""
        for weapon in self.weapons:
            for enemy in self.nearest_first():
                if weapon.kind == "melee" and self.fight.distance(self.name, enemy) > weapon.reach:
                    break
                plan = self.strike(weapon, enemy)
                if not (self.is_blast(weapon) and self._hurts_friends(plan)):
                    yield plan

    def _hurts_friends(self, plan: Plan) -> bool:
        return any(
            isinstance(event, Damaged)
            and event.source == self.name
            and not self.fight.are_enemies(self.name, event.target)
            for event in self.fight.imagine(plan)
        )


def tactics_of(fight: Sandbox) -> type[Tactics]:
    return fight.rules.tactics or Tactics


def play_turn(fight: Sandbox, name: str) -> None:
    if not fight.has(name, DOWN) and not all(fight.has(enemy, DOWN) for enemy in fight.enemies_of(name)):
        tactics_of(fight)(fight, name).play()


def _reach_of(weapon: Weapon) -> int:
    return max(CELL, weapon.reach if weapon.kind == "melee" else weapon.range or _ANY_DISTANCE)


@lru_cache(maxsize=256)
def _damage_a_turn(damage: str, ammo: int | None) -> float:
    """Midway between its least and its most, allowing a turn to reload each time it runs empty."""
    middle = parse(damage).middle
    return middle if ammo is None else middle * ammo / (ammo + 1)
