"""The attacks and the uses of powers that a combatant might declare, each aimed and weighed."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import islice
from math import ceil
from typing import NamedTuple

from ....engine.rules import (
    AT_A_POINT,
    CELL,
    DEAD,
    DOWN,
    Cell,
    Scene,
    areas,
    counters,
    gear,
    health,
    powers,
    ways,
)
from ....events import Action, Power, Weapon
from .. import arms
from ..arms import ANY_DISTANCE
from ..concentration import Concentrating
from ..economy import deed_of_power
from ..magic import casting, ongoing, slots, smites
from ..magic.figures import caster_of, figures_for
from ..power_fields import traits_of
from ..resources import SLOT_LEVELS, slot
from ..routines import Deed
from ..sheet import FOOT, has_feature
from ..tags import ACTION, BONUS, MELEE, NO_SPELLS
from .worth import ROUNDS_AHEAD, Appraiser

SLOT_LEVEL_WORTH = 2  # so that a slot is not spent on what a cantrip does as well
_FEET_FOR_EACH = {"cone": 10, "line": 30}  # of an area's size, for each one caught without a map; else 5


class Option(NamedTuple):
    worth: float
    action: Action
    deed: Deed
    target: str  # who must be within `reach`
    reach: int
    weapon: Weapon | None = None


class Aim(NamedTuple):
    worth: float
    target: str
    reach: int
    named: tuple[str, ...] = ()
    cell: Cell | None = None


class Options:
    def __init__(self, scene: Scene, name: str, in_mind: Sequence[str]) -> None:
        """It aims only at those `in_mind`."""
        self.scene, self.name, self._in_mind = scene, name, in_mind
        self.appraiser = Appraiser(scene, name)

    @cached_property
    def deeds(self) -> list[Option]:
        """All that an action, or a place in a routine, may be spent on."""
        return [*self.attacks(), *self.powers((ACTION,))]

    def attacks(self) -> Iterator[Option]:
        scene, name = self.scene, self.name
        weapons = arms.carried_by(scene, name)
        if has_feature(scene, name, "martial-arts") or all(each.kind != MELEE for each in weapons):
            weapons.append(arms.weapon_named(scene, name, gear.UNARMED))
        enemies = self._standing_enemies()
        for weapon in weapons:
            deed = arms.deed_of(weapon)
            reach = weapon.reach if weapon.kind == MELEE else weapon.range or ANY_DISTANCE
            for enemy, worth in zip(enemies, self.appraiser.of_attacks(weapon, enemies), strict=True):
                words = ("sneak",) * (not scene.grid and self.appraiser.can_sneak(weapon, enemy))
                action = Action("attack", name, (enemy,), words, weapon.name)
                option = Option(worth, action, deed, enemy, reach, weapon)
                yield option
                if weapon.kind == MELEE and weapon.range and scene.distance(name, enemy) > reach:
                    yield option._replace(worth=option.worth / 2, reach=weapon.range)  # thrown

    def powers(self, costs: Collection[str], when: str | None = None) -> Iterator[Option]:
        """Those that have one of these costs now, and wait for this trigger or for none."""
        scene, name = self.scene, self.name
        for power in powers.of(scene, name):
            traits, use = traits_of(power), Action(powers.CAST, name, power=power.name)
            if traits.when != when or casting.cost_of(scene, use) not in costs:
                continue
            deed = deed_of_power(power)
            is_running = ongoing.running(scene, use) is not None
            uses = ROUNDS_AHEAD if traits.again == BONUS and power.damage and not is_running else 1
            for level in [None] if is_running else self._levels_for(power):
                price = SLOT_LEVEL_WORTH * (level or 0)
                figures = figures_for(
                    power, caster_of(scene, name, power, level or traits.innate or traits.level)
                )
                for aim in self._aims(figures):
                    action = Action(use.verb, name, aim.named, cell=aim.cell, number=level, power=power.name)
                    yield Option(uses * aim.worth - price, action, deed, aim.target, aim.reach)

    def _levels_for(self, power: Power) -> Sequence[int | None]:
        """The lowest and the highest slot that it may take, or None for no slot. Empty if it is of no use."""
        scene, name, traits = self.scene, self.name, traits_of(power)
        price = powers.price_of(scene, name, power)
        if (
            any(counters.left(scene, name, counter) < amount for counter, amount in price.items())
            or (traits.item and not price)  # nobody has counted how many it carries
            or (traits.concentration and scene.find(name, Concentrating))
            or (traits.level is not None and scene.has(name, NO_SPELLS))
        ):
            return []
        if not traits.level or slot(traits.level) not in slots.price_of(scene, name, power, traits.level):
            return [None]
        left = [
            each for each in SLOT_LEVELS if each >= traits.level and counters.left(scene, name, slot(each))
        ]
        if not left or scene.find(name, slots.SlotSpent):
            return []
        return sorted({left[0], left[-1]}) if traits.upcast or traits.more_targets else left[:1]

    def _aims(self, power: Power) -> Iterator[Aim]:
        scene, name, traits = self.scene, self.name, traits_of(power)
        if traits.when:
            hit = scene.find(name, smites.JustHit)
            if hit and hit.target:
                yield Aim(self.appraiser.of_power(power, hit.target), name, 0)
        elif traits.affects == "user":
            yield Aim(self.appraiser.of_power(power, name), name, 0)
        elif power.area:
            yield from self._aims_of_area(power)
        elif not (traits.delayed or traits.teleport or traits.grants):
            yield from self._aims_at_names(power)

    def _aims_at_names(self, power: Power) -> Iterator[Aim]:
        """At each one alone; and, if it may have several targets, at the best of those in range."""
        scene, reach = self.scene, ANY_DISTANCE if power.range is None else power.range
        worths = self._worths(power)
        ranked = sorted((each for each in worths if worths[each] > 0), key=lambda each: -worths[each])
        rays = power.targets if traits_of(power).rays else 1
        yield from (Aim(rays * worths[each], each, reach, (each,)) for each in ranked)
        near = [each for each in ranked if scene.distance(self.name, each) <= reach][: power.targets]
        if len(near) > 1:
            yield Aim(sum(map(worths.__getitem__, near)), near[0], reach, tuple(near))

    def _aims_of_area(self, power: Power) -> Iterator[Aim]:
        """Never where it would hurt a friend."""
        scene, name, traits = self.scene, self.name, traits_of(power)
        worths = self._worths(power)
        wanted = sorted((each for each in worths if worths[each] > 0), key=lambda each: -worths[each])
        if not scene.grid:
            named = wanted[: ceil(power.size / FOOT / _FEET_FOR_EACH.get(power.area or "", 5))]
            if named and not traits.delayed:
                yield Aim(sum(map(worths.__getitem__, named)), name, 0, tuple(named))
            return
        lasting = ROUNDS_AHEAD if traits.lingers else 1
        is_remote = power.area in AT_A_POINT
        reach = (power.range or ANY_DISTANCE) if is_remote else power.size
        for target in wanted:
            if scene.distance(name, target) > reach:  # a guess, to be made anew from nearer by
                crowd = (each for each in wanted if scene.distance(target, each) <= power.size // 2)
                yield Aim(sum(map(worths.__getitem__, crowd)), target, max(CELL, reach // 2), (target,))
                continue
            for point in self._points_for(power, target):
                cells = areas.inside(scene, scene.cells(name), power.area or "", power.size, point)
                inside = dict.fromkeys(each for cell in sorted(cells) for each in scene.occupants(cell))
                caught = [
                    worths[each] if each in worths else self.appraiser.of_power(power, each)
                    for each in inside
                    if (is_remote or each != name) and not scene.has(each, DEAD)
                ]
                if caught and min(caught) >= 0:
                    yield Aim(
                        lasting * sum(caught), name, 0, cell=None if power.area == "emanation" else point
                    )
                    break

    def _points_for(self, power: Power, target: str) -> Iterator[Cell]:
        """The target's own cell; then, to spare those who fight it, the cells behind it."""
        scene = self.scene
        yield scene.cell(self.name if power.area == "emanation" else target)
        if power.area in AT_A_POINT and target != self.name:
            behind = islice(ways.line_away(scene, target, self.name), power.size // CELL)
            yield from (cell for cell in behind if cell in scene.require_grid())

    def _worths(self, power: Power) -> dict[str, float]:
        scene, appraiser = self.scene, self.appraiser
        living = [each for each in self._in_mind if not scene.has(each, DEAD)]
        if label := traits_of(power).pool:  # its figure is what is left of that
            pool = counters.left(scene, self.name, counters.label_of(scene, self.name, label))
            return {
                each: appraiser.of_healing(min(pool, health.missing(scene, each)), each) for each in living
            }
        return {each: appraiser.of_power(power, each) for each in living}

    def _standing_enemies(self) -> list[str]:
        scene = self.scene
        return [
            each for each in self._in_mind if scene.are_enemies(self.name, each) and not scene.has(each, DOWN)
        ]
