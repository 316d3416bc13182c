"""Playing the parts of a power, with all that this game adds to the kit's."""

from collections.abc import Sequence

from ....engine.rules import (
    DEAD,
    SIZES,
    Casting,
    Check,
    Play,
    Scene,
    counters,
    effects,
    health,
    movement,
    plain,
    powers,
    roll_by_type,
    roll_dice,
)
from ....events import Action, Damaged, Modifier, Power, Save
from .. import arms, economy, grants, speed
from ..attacking import Attack, Attacked, attack_check, roll_attack, wound
from ..grants import Grant
from ..power_fields import traits_of
from ..sheet import fields_of
from ..tags import CRITICAL, MAGICAL, MELEE, RANGED
from ..vitality import revive
from .dispelling import dispel
from .figures import amount_for, caster_of, figures_for
from .holds import Hold, Origin, condition_named, lay
from .marks import Drained, Shielded
from .moments import Unerring


def is_eligible(scene: Scene, user: str, part: Power, target: str) -> bool:
    traits, hp = traits_of(part), scene.state.health.hp[target]
    kind, is_enemy = fields_of(scene, target).type, scene.are_enemies(user, target)
    sides = {"enemies": is_enemy, "allies": not is_enemy, "others": target != user}
    borne = scene.state.conditions.listed_kinds(target)
    return (
        sides.get(traits.affects, True)
        and (kind in traits.only or not traits.only)
        and kind not in traits.spares
        and scene.size(target) <= SIZES.index(traits.largest or SIZES[-1])
        and (traits.most_hp is None or (hp is not None and hp <= traits.most_hp))
        and (traits.least_hp is None or hp is None or hp >= traits.least_hp)
        and (not traits.having or any(condition_named(scene, each) in borne for each in traits.having))
    )


class Parts(Casting):
    """What a power does once it has been paid for and aimed."""

    def __init__(self, play: Play, action: Action, level: int | None) -> None:
        super().__init__(play, action)
        self.level, self.traits = level, traits_of(self.power)
        self.caster = caster_of(play, self.name, self.power, level)
        self.power = figures_for(self.power, self.caster)
        is_magical = level is not None or self.traits.magical
        self.tags = (MAGICAL,) if is_magical else ()
        self.origin = Origin(self.name, Hold(level, is_magical), rounds=self.traits.rounds)
        self.is_critical = False  # for what adds to a critical hit
        self.since = len(play.events)  # where the blow that it belongs to began
        self.has_taken_hold = False
        self._attacks: dict[str, Attack] = {}
        self._failed: dict[str, Save] = {}
        self._laid: dict[str, int] = {}  # the last effect on each target

    def resolve(self, targets: Sequence[str]) -> None:
        """Rays are played one by one, and go round the targets named."""
        for target in targets if self.traits.unerring else ():
            self.play.announce(Unerring(target, self.name))
        if not (self.traits.rays and targets):
            super().resolve(targets)
            return
        rays = max(self.power.targets, len(targets))
        powers.require_few_plays(self.play, self.power, rays)
        for ray in range(rays):
            super().resolve([targets[ray % len(targets)]])

    def play_part(self, part: Power, targets: Sequence[str]) -> None:
        play, traits = self.play, traits_of(part)
        if traits.affects == "user":
            targets = [self.name]
        eligible = [target for target in targets if is_eligible(play, self.name, part, target)]
        for target in targets if part is self.power and not (part.area or self.traits.when) else ():
            if target not in eligible:
                play.resolve("power", False, self.name, target, "no-effect")
        if eligible or not (targets or self.traits.when):
            super().play_part(part, eligible)

    def takes_hold(self, part: Power, target: str) -> bool:
        if traits_of(part).unerring and self.play.find(target, Shielded):
            return self.play.resolve("power", False, self.name, target, "no-effect")
        if (holds := super().takes_hold(part, target)) and part.save:
            self._failed[target] = part.save
        self.has_taken_hold |= holds
        return holds

    def hits(self, part: Power, target: str, bonus: Modifier) -> bool:
        manner = traits_of(part).attack or (MELEE if powers.is_touch(part) else RANGED)
        distance = arms.distance_of(self.play, self.action, target, manner == RANGED)
        check = attack_check(self.play, self.name, target, [bonus], distance, manner)
        self._attacks[target] = made = roll_attack(self.play, self.action, check)
        return made.hit

    def deal_damage(self, part: Power, targets: Sequence[str], struck: Sequence[str]) -> None:
        """Each attack has a roll of its own. Those who save share one."""
        play, dice = self.play, part.damage or ""
        hit = struck if part.to_hit is not None else ()
        for made in map(self._attacks.__getitem__, hit):
            play.announce(Attacked(made, wound(play, made, dice, part.damage_type, (), self.tags)))
        targets, struck = ([each for each in named if each not in hit] for named in (targets, struck))
        if not (self.is_critical and not part.save):
            super().deal_damage(part, targets, struck)
            return
        for target in struck:
            damage = roll_by_type(play, dice, Check(self.name, "damage", target=target), twice=True)
            health.hurt(
                play, target, damage, powers.CAST, self.name, part.damage_type, (), (*self.tags, CRITICAL)
            )

    def affect(self, part: Power, target: str) -> None:
        play, traits = self.play, traits_of(part)
        self._cure(traits.cures, target)
        if traits.dispels:
            dispel(play, self.name, target, self.level or 0, self.caster.modifier)
        if traits.pool:
            self._heal_from(traits.pool, target)
        if traits.leeches and (dealt := self._dealt(target, None)):
            health.heal(play, self.name, dealt // 2 if traits.leeches == "half" else dealt, powers.CAST)
        if play.has(target, DEAD):
            return
        if traits.temp_hp:
            amount = roll_dice(play, amount_for(part, traits.temp_hp, self.caster), Check(self.name, "heal"))
            effects.apply(play, target, health.TemporaryHealth, value=max(1, amount))
        if traits.drains and (
            dealt := self._dealt(target, None if traits.drains == "all" else traits.drains)
        ):
            effects.apply(play, target, Drained, value=dealt, source=self.name)
        super().affect(part, target)
        if traits.pull and target != self.name:
            movement.pull(play, target, self.name, traits.pull)
        if traits.grants:
            grants.give(play, self.name, Grant((traits.grants,)))
        if traits.surge:
            economy.surge(play, target)
        if traits.moves:
            speed.give_movement(play, target, speed.speed_of(play, target) // (1 + (traits.moves == "half")))

    def apply(self, part: Power, target: str) -> None:
        traits = traits_of(part)
        if traits.linked and target not in self._laid:  # what it hangs on was repelled
            return
        save = self._failed.get(target) or (Save("str", self.caster.dc) if traits.escape else None)
        parent = self._laid[target] if traits.linked else None
        if (effect := lay(self.play, part, target, self.origin, save, parent)) and not traits.linked:
            self._laid[target] = effect.id

    def _cure(self, cured: Sequence[str], target: str) -> None:
        kinds = {condition_named(self.play, spelled) or plain(spelled) for spelled in cured}
        if DEAD in kinds and self.play.has(target, DEAD):
            revive(self.play, target)
        for effect in self.play.state.conditions.on(target):
            if effect.kind in kinds and not effect.derived:
                effects.end(self.play, effect, "cleared")

    def _heal_from(self, pool: str, target: str) -> None:
        """As much as the line says; or else as the target lacks, while the pool lasts."""
        play, counter = self.play, counters.label_of(self.play, self.name, pool)
        most = max(1, min(health.missing(play, target), counters.left(play, self.name, counter)))
        amount = int(self.action.dice or most)
        counters.spend(play, self.name, counter, amount)
        health.heal(play, target, amount, powers.CAST)

    def _dealt(self, target: str, kind: str | None) -> int:
        """To the target in this blow: all, or of one type."""
        blows = (each for each in self.play.events[self.since :] if isinstance(each, Damaged))
        return sum(
            each.amount for each in blows if each.target == target and kind in (None, each.damage_type)
        )
