"""What an attack or a power can be expected to do, in hit points, by its figures and never by its name."""

from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache

from ....engine.rules import (
    ADVANTAGE,
    ATTACK,
    DEAD,
    DISADVANTAGE,
    DOWN,
    NO_TURN,
    BeforeEffect,
    Condition,
    Immune,
    Resistant,
    Scene,
    health,
    parse_dice,
    powers,
)
from ....events import Power, Status, Weapon
from .. import arms
from ..conditions import Resisting
from ..features import has_ally_beside, sneak_dice
from ..magic.marks import Empowered, Marked
from ..magic.parts import is_eligible
from ..power_fields import traits_of
from ..rolls import save_of
from ..routines import length_of
from ..sheet import fields_of
from ..tags import HELPLESS, RANGED, ROOTED
from ..vitality import Bloodied

USUAL_CHANCE = 0.6  # of hitting
ROUNDS_AHEAD = 2.5  # that an effect with no earlier end is expected to matter
EDGE = 0.3  # the share of someone's threat that advantage is worth
POINT = 0.08  # and that of +1 to hit or to defence


@lru_cache(maxsize=1024)
def mean(dice: str | None) -> float:
    return parse_dice(dice).middle if dice else 0


def _chance(bonus: int, against: int) -> float:
    return min(0.95, max(0.05, (21 + bonus - against) / 20))


class Appraiser:
    """For one combatant, in one state. What helps its side or hurts another is worth more than nothing."""

    def __init__(self, scene: Scene, name: str) -> None:
        self.scene, self.name = scene, name
        self._threats: dict[str, float] = {}

    def of_attacks(self, weapon: Weapon, targets: Iterable[str]) -> Iterator[float]:
        """On each of them."""
        scene, name = self.scene, self.name
        bonus = sum(each.value for each in arms.attack_bonus(scene, name, weapon))
        damage = self._damage_with(name, weapon)
        for target in targets:
            sneaked = mean(sneak_dice(scene, name, weapon)) if self.can_sneak(weapon, target) else 0
            chance = self._to_hit(bonus, target, weapon.kind == RANGED)
            yield chance * self._of_damage(damage + sneaked, weapon.damage_type, target)

    def can_sneak(self, weapon: Weapon, target: str) -> bool:
        """Without a map, any friend who stands is taken to be beside the target."""
        scene, name = self.scene, self.name
        if not sneak_dice(scene, name, weapon):
            return False
        friends = scene.state.combatants.sides[scene.side(name)]
        is_backed = any(friend != name and not scene.has(friend, NO_TURN) for friend in friends)
        return has_ally_beside(scene, name, target) if scene.grid else is_backed

    def of_power(self, part: Power, target: str, rounds: float = ROUNDS_AHEAD) -> float:
        """On one target, with its further parts. `part` has its caster's figures."""
        scene, traits = self.scene, traits_of(part)
        target = self.name if traits.affects == "user" else target
        if scene.has(target, DEAD) or not is_eligible(scene, self.name, part, target):
            return 0
        chance = 1.0
        if part.save:
            bonus = sum(each.value for each in save_of(scene, target, part.save.stat).base)
            chance -= _chance(bonus, part.save.dc)
        elif part.to_hit is not None:
            chance = self._to_hit(part.to_hit, target, traits.attack == RANGED)
        whole = self._of_damage(mean(part.damage), part.damage_type, target)
        whole += self.of_healing(mean(part.heal), target)
        whole += sum(self.of_power(further, target, rounds) for further in part.then)
        if part.status and "hostility" not in traits.breaks:  # or else the next blow would end it
            is_brief = (traits.until and not traits.renews) or "damage" in traits.breaks
            lasts = 1 if is_brief else 1 + chance if traits.repeats else rounds
            whole += lasts * self._of_status(part.status, target)
        halved = self._of_damage(mean(part.damage) / 2, part.damage_type, target) if part.half else 0
        return chance * whole + (1 - chance) * halved

    def of_healing(self, amount: float, target: str) -> float:
        """Bringing a friend back comes before nearly anything; patching one up, after most things."""
        scene = self.scene
        if not amount or scene.has(target, DEAD):
            return 0
        if scene.state.health.hp[target] == 0:
            worth = amount + 2 * ROUNDS_AHEAD * self.threat_of(target)
        else:
            worth = min(amount, health.missing(scene, target)) / 2 if scene.find(target, Bloodied) else 0
        return self._for(target) * worth

    def threat_of(self, name: str) -> float:
        """Roughly the damage that it deals in a round."""
        if name not in self._threats:
            scene, own = self.scene, fields_of(self.scene, name)
            blows = max([own.attacks, *map(length_of, own.multiattack)])
            armed = [blows * self._damage_with(name, each) for each in arms.carried_by(scene, name)]
            cast = [mean(power.damage) for power in powers.of(scene, name) if not power.uses]
            self._threats[name] = USUAL_CHANCE * max([2, *armed, *cast])
        return self._threats[name]

    def _for(self, target: str) -> int:
        return -1 if self.scene.are_enemies(self.name, target) else 1

    def _damage_with(self, name: str, weapon: Weapon) -> float:
        ability = self.scene.ability(name, arms.ability_for(self.scene, name, weapon))
        return max(
            1, mean(arms.damage_dice(self.scene, name, weapon, False)) + (weapon.to_hit is None) * ability
        )

    def _to_hit(self, bonus: int, target: str, is_ranged: bool) -> float:
        scene = self.scene
        chance = _chance(bonus, scene.sheet(target).defence or 10)
        if is_ranged and self.is_engaged:
            return chance**2
        return 1 - (1 - chance) ** 2 if scene.has(target, HELPLESS) else chance

    @cached_property
    def is_engaged(self) -> bool:
        scene, name = self.scene, self.name
        return any(
            scene.are_enemies(name, each) and not scene.has(each, NO_TURN) for each in scene.beside(name)
        )

    def _of_damage(self, amount: float, kind: str | None, target: str) -> float:
        """The nearer it comes to felling its target, the more of that one's threat it takes away too."""
        scene, hp = self.scene, self.scene.state.health.hp[target]
        is_enemy = scene.are_enemies(self.name, target)
        if not amount or Immune.holds(scene, target, kind) or (is_enemy and scene.has(target, DOWN)):
            return 0
        amount /= 2 if Resistant.holds(scene, target, kind) else 1
        if hp is not None:
            left = max(hp, 1)
            amount = min(amount, left) * (1 + self.threat_of(target) / left)
        return -self._for(target) * amount

    def _of_status(self, status: Status, target: str) -> float:
        """For each round that it lasts."""
        scene = self.scene
        is_borne = any(effect.kind == status.kind for effect in scene.state.conditions.on(target))
        if (
            is_borne
            or scene.has(target, NO_TURN)
            or scene.announce(BeforeEffect(target, status.kind)).repelled_by
        ):
            return 0
        kind = None if status.label else scene.rules.conditions.get(status.kind)
        if kind in (Marked, Empowered):
            return self._of_extra_dice(status, target)
        share = _share_of_condition(kind) if kind else _share_of_label(status)
        return self._for(target) * share * self.threat_of(target)

    def _of_extra_dice(self, status: Status, target: str) -> float:
        """A mark is on an enemy, and stays there while that one stands."""
        scene, name = self.scene, self.name
        standing = (enemy for enemy in scene.enemies_of(name) if not scene.has(enemy, DOWN))
        if any(mark.source == name for enemy in standing for mark in scene.find_all(enemy, Marked)):
            return 0
        if (status.kind == Marked.id) != scene.are_enemies(name, target):
            return 0
        return USUAL_CHANCE * mean(status.details[0]) * fields_of(scene, name).attacks


def _share_of_condition(kind: type[Condition]) -> float:
    """How much of its bearer's threat it adds, or takes away."""
    if NO_TURN in kind.traits:
        return -1 - EDGE * (HELPLESS in kind.traits)
    edges = {ADVANTAGE: EDGE, DISADVANTAGE: -EDGE, None: 0}
    share = edges[kind.edge.get(ATTACK)] - edges[kind.exposes.get(ATTACK)] + POINT * kind.defence
    return share + EDGE * issubclass(kind, Resisting) - POINT * (ROOTED in kind.traits)


def _share_of_label(status: Status) -> float:
    share = POINT * status.value * (ATTACK in status.details or "defence" in status.details)
    for rider in status.riders:
        if rider.on in (ATTACK, "defence") and rider.edge:
            share += EDGE if rider.edge == ADVANTAGE else -EDGE
        elif rider.on in (ATTACK, "defence") and rider.amount:
            share += POINT * mean(f"0{rider.amount}")
    return share
