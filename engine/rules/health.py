"""Damage and healing, and the conditions that every game has."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...events import Damaged, Healed, Modifier
from . import effects
from .conditions import DEAD, DOWN, NO_HEALING, NO_TURN, Condition
from .damage import Damage
from .moments import AfterDamage, BeforeDamage, EffectStart
from .play import Play
from .ruleset import Contents
from .scene import Scene
from .triggers import ITSELF, on


class Dead(Condition):
    id = "dead"
    traits = (DEAD, DOWN, NO_TURN)
    allows_only = ()


class Surrendered(Condition):
    id = "surrendered"
    traits = (DOWN, NO_TURN)
    allows_only = ()


class TemporaryHealth(Condition):
    id = "temp-hp"
    takes = "COUNT"

    @on(EffectStart, ITSELF)
    def keep_the_largest(self, play: Play, moment: EffectStart) -> None:
        """Between equals, the newer."""
        for lesser in sorted(play.find_all(self.bearer, TemporaryHealth), key=lambda e: e.value)[:-1]:
            effects.end(play, lesser, "replaced")


def hurt(
    play: Play,
    target: str,
    damage: Damage | int,
    rule: str,
    source: str | None = None,
    damage_type: str | None = None,
    changes: Sequence[Modifier] = (),
    tags: Sequence[str] = (),
) -> int:
    """Deals damage with the rule's own `changes` to it, and returns what got through."""
    damage = Damage.of(damage) if isinstance(damage, int) else damage
    shares = damage.shared_out(max(0, damage.total + sum(change.value for change in changes)), damage_type)
    amount, every, types, tags = 0, list(changes), [], (rule, *tags)
    for kind, share in shares.items():
        incoming = play.announce(BeforeDamage(target, source, share, kind, tags))
        amount += max(0, incoming.amount)
        types += [kind] if incoming.amount > 0 else []
        every += incoming.changes if len(shares) == 1 else [replace(c, detail=kind) for c in incoming.changes]
    damage_type = next(iter(shares)) if len(shares) == 1 else None
    buffer = play.find(target, TemporaryHealth)
    absorbed = min(amount, buffer.value) if buffer else 0
    hp = play.state.health.hp[target]
    after = _less(play, hp, amount - absorbed)
    named = tuple(change for change in every if change.value)
    play.emit(Damaged(target, source, amount, after, rule, damage_type, named, absorbed))
    if buffer and absorbed == buffer.value:
        effects.end(play, buffer, "used")
    elif buffer and absorbed:
        effects.set_value(play, buffer, buffer.value - absorbed)
    play.announce(AfterDamage(target, source, amount, amount - absorbed, hp, types, tags))
    play.changed(target)
    return amount


def _less(scene: Scene, hp: int | None, lost: int) -> int | None:
    if hp is None:
        return None
    return hp - lost if scene.rules.least_health is None else max(hp - lost, scene.rules.least_health)


def halved(damage: Damage) -> Modifier:
    """The change that leaves half, rounded down."""
    return Modifier("half", damage.total // 2 - damage.total)


def drain(play: Play, target: str, amount: int, rule: str, source: str | None = None) -> None:
    """Takes health that nothing can resist or absorb."""
    hp = play.state.health.hp[target]
    play.emit(Damaged(target, source, amount, _less(play, hp, amount), rule))
    play.changed(target)


def left(scene: Scene, name: str) -> int | None:
    """None for one whose player keeps count."""
    return scene.state.health.hp[name]


def missing(scene: Scene, name: str) -> int:
    """What it lacks of full health, or else the damage tallied."""
    hp, full = scene.state.health.hp[name], scene.sheet(name).max_hp
    return scene.state.health.damage_taken[name] if hp is None or full is None else full - hp


def heal(play: Play, target: str, amount: int, rule: str) -> None:
    """Stops at full health, and does nothing for the dead."""
    hp = play.state.health.hp[target]
    is_beyond_it = play.has(target, DEAD) or play.has(target, NO_HEALING)
    amount = 0 if is_beyond_it else max(0, min(amount, missing(play, target)))
    play.emit(Healed(target, amount, None if hp is None else hp + amount, rule))
    play.changed(target)


CONTENTS: Contents = (Dead, Surrendered, TemporaryHealth)
