"""One use of a power, played from its figures."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events import Action, Modifier, Power
from . import aiming, counters, effects, health, movement, powers, ranges
from .checks import ATTACK, DAMAGE, Check
from .damage import roll_damage
from .moments import AfterAttack, AfterHit, BeforeHit
from .play import Play, actor_of
from .powers import CAST
from .rolling import defence_against, roll_check, roll_dice
from .saves import lessened_by_save, roll_save


class Casting:
    """A game whose powers need more overrides some of these steps, in a `cast` verb of its own."""

    def __init__(self, play: Play, action: Action) -> None:
        powers.define(play, action.powers)
        self.play, self.action, self.name = play, action, actor_of(action)
        self.power = powers.named(play, action.power)
        self.tags: tuple[str, ...] = ()  # for the saves that it calls for, and the damage that it deals

    def run(self) -> None:
        if not (self.is_known() or self.play.forced):
            self.play.refuse("lacks-power", name=self.name, power=self.play.power_name(self.power.name))
        targets = self.targets()
        self.pay()
        self.resolve(targets)

    def is_known(self) -> bool:
        return self.power.name in self.play.state.powers.of.get(self.name, ())

    def targets(self) -> Sequence[str]:
        return aiming.targets_of(self.play, self.action, self.power)

    def pay(self) -> None:
        """A ruling spends nothing."""
        if not self.play.forced:
            self.spend()

    def spend(self) -> None:
        for counter, amount in powers.price_of(self.play, self.name, self.power).items():
            counters.spend(self.play, self.name, counter, amount)

    def resolve(self, targets: Sequence[str]) -> None:
        with self.play.as_one_blow():
            self.play_part(self.power, targets)

    def play_part(self, part: Power, targets: Sequence[str]) -> None:
        """Each target's d20 first; then damage and healing, once; then whatever else it does."""
        play = self.play
        struck = [target for target in targets if self.takes_hold(part, target)]
        if part.to_hit is not None:
            play.announce(AfterAttack(self.name, targets[0] if len(targets) == 1 else None, bool(struck)))
        if part.damage:
            self.deal_damage(part, targets, struck)
        if part.heal and struck:
            self.heal(part, struck)
        for target in struck:
            self.affect(part, target)
            if part.to_hit is not None:
                play.announce(AfterHit(target, self.name))
        if part.text and (struck or part is self.power):
            play.remind("by-hand", self.name, text=part.text)
        for further in part.then if struck else ():
            self.play_part(further, struck)

    def takes_hold(self, part: Power, target: str) -> bool:
        if part.save:
            return not roll_save(self.play, target, part.save, part.damage_type, tags=self.tags)
        return part.to_hit is None or self.hits(part, target, Modifier("to_hit", part.to_hit))

    def hits(self, part: Power, target: str, bonus: Modifier) -> bool:
        play, name = self.play, self.name
        distance = ranges.distance_to(play, name, target, self.action)
        check = Check(name, ATTACK, (ATTACK,), (bonus,), target=target, distance=distance)
        check = play.rules.power_attack(play, check, part)
        if check.against is None:
            check = replace(check, against=defence_against(play, check, target))
        result = roll_check(play, check)
        hit = not play.announce(BeforeHit(target, result)).stopped and play.rules.succeeds(result)
        return play.resolve("attack", hit, name, target, "hit" if hit else "miss")

    def deal_damage(self, part: Power, targets: Sequence[str], struck: Sequence[str]) -> None:
        assert part.damage is not None
        if not (harmed := targets if part.half else struck):
            return
        damage = roll_damage(self.play, part.damage, Check(self.name, DAMAGE)).at_least(0)
        for target in harmed:
            if part.save and part.half:
                changes = lessened_by_save(self.play, target, part.save, damage, made=target not in struck)
            else:
                changes = [] if target in struck else [health.halved(damage)]
            health.hurt(self.play, target, damage, CAST, self.name, part.damage_type, changes, self.tags)

    def heal(self, part: Power, struck: Sequence[str]) -> None:
        assert part.heal is not None
        amount = max(0, roll_dice(self.play, part.heal, Check(self.name, "heal")))
        for target in struck:
            health.heal(self.play, target, amount, CAST)

    def affect(self, part: Power, target: str) -> None:
        if part.status:
            self.apply(part, target)
        if part.push and target != self.name:
            movement.push(self.play, target, self.name, part.push)

    def apply(self, part: Power, target: str) -> None:
        assert part.status is not None
        effects.apply_status(self.play, target, part.status, effects.expiry_for(self.play, part.expiry))
