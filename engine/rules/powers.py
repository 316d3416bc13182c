"""Powers: talents, spells and monsters' actions, played from their figures."""

from collections.abc import Iterable, Sequence

from attrs import evolve

from ...events import Action, CounterSet, Modifier, Power, PowerDefined, PowerGained
from ...events.text import Message
from ...events.vocabulary.base import Cell
from ..space.grid import CELL
from . import areas, counters, effects, health, movement, ranges, ways
from .checks import ATTACK, DAMAGE, Check
from .conditions import DEAD
from .damage import roll_damage
from .moments import AfterAttack, AfterHit, BeforeHit, TurnStart
from .play import Play, actor_of
from .rolling import defence_against, roll_check, roll_dice
from .saves import roll_save
from .scene import Scene, spell_cell
from .triggers import Rule, on

CAST, RECHARGE = "cast", "recharge"
_UNAIMED = ("sphere", "emanation")  # the areas that point nowhere


def is_touch(power: Power) -> bool:
    return power.range is not None and power.range <= CELL


def define(play: Play, powers: Iterable[Power]) -> None:
    """The fight's own definition wins a clash."""
    for power in powers:
        if power.name not in play.state.powers.defined:
            play.emit(PowerDefined(power))


def named(scene: Scene, power: str | None) -> Power:
    return scene.state.powers.defined.get(power or "") or scene.refuse("unknown-power", word=power, guess="")


def gain(play: Play, name: str, power: Power) -> None:
    if power.name not in play.state.powers.of.get(name, ()):
        play.emit(PowerGained(name, power.name))
    fill(play, name, power)


def fill(play: Play, name: str, power: Power) -> None:
    if power.uses:
        play.emit(CounterSet(name, power.name, power.uses, power.uses))


def cost_of(scene: Scene, action: Action) -> str:
    return named(scene, action.power).cost or scene.rules.costs[0]


def cast(play: Play, action: Action) -> None:
    """Each target's d20 first; then damage and healing, once; then whatever else it does."""
    name, power = actor_of(action), named(play, action.power)
    if power.name not in play.state.powers.of.get(name, ()) and not play.forced:
        play.refuse("lacks-power", name=name, power=power.name)
    targets = _targets(play, action, power)
    _pay(play, name, power)
    struck = [target for target in targets if _takes_hold(play, action, power, target)]
    if power.to_hit is not None:
        play.announce(AfterAttack(name, targets[0] if len(targets) == 1 else None, bool(struck)))
    _deal_damage(play, name, power, targets, struck)
    if power.heal and struck:
        amount = max(0, roll_dice(play, power.heal, Check(name, "heal")))
        for target in struck:
            health.heal(play, target, amount, CAST)
    for target in struck:
        if power.status:
            effects.apply_status(play, target, power.status, effects.expiry_for(play, power.expiry))
        if power.push and target != name:
            _push(play, name, target, power.push)
        if power.to_hit is not None:
            play.announce(AfterHit(target, name))


def _is_harmful(power: Power) -> bool:
    return bool(power.damage or power.push or power.save or power.to_hit is not None)


def _targets(play: Play, action: Action, power: Power) -> Sequence[str]:
    """A power that harms nobody is for its user, unless the line says otherwise."""
    name = actor_of(action)
    if point := _point_of(play, action, power):
        caught = _in_area(play, name, power, point)
        if caught and action.targets and action.target not in (name, *caught):
            play.remind("not-caught", name, action.target)
        return caught
    if action.cell and not (standing := play.occupants(action.cell)):
        play.refuse("nobody-there", cell=spell_cell(action.cell), power=power.name)
    targets = standing if action.cell else action.targets
    if not targets:
        if _is_harmful(power):
            play.refuse(
                "name-the-point" if play.grid and power.area else "name-the-targets", power=power.name
            )
        return [name]
    if len(targets) > power.targets and not (power.area or play.forced):
        play.refuse("too-many-targets", power=power.name, most=power.targets)
    for target in targets:
        if target != name:
            distance = ranges.distance_to(play, name, target, action)
            ranges.reach_for(play, name, target, _farthest(power, distance), action, _range_rule(play, power))
    return targets


def _point_of(scene: Scene, action: Action, power: Power) -> Cell | None:
    """Where an area is aimed on a map. One name is a point; several say outright who is caught."""
    name, grid = actor_of(action), scene.grid
    if not (grid and power.area) or len(action.targets) > 1:
        return None
    if action.targets:
        own, point = grid.nearest(scene.cells(name), scene.cells(action.target))
        return point if point != own or power.area in _UNAIMED else None
    return action.cell or (scene.cell(name) if power.area == "emanation" else None)


def _in_area(play: Play, name: str, power: Power, point: Cell) -> list[str]:
    assert power.area is not None
    if power.area == "sphere":
        ranges.reach_for_cell(play, name, point, power.range, _range_rule(play, power))
    elif power.area not in _UNAIMED and point in play.cells(name):
        play.refuse("name-the-point", power=power.name)
    spares_allies = _is_harmful(power) and not play.rules.has_friendly_fire(play)
    caught = [
        other
        for other in areas.shaped(play, name, power.area, power.size, point)
        if not play.has(other, DEAD) and (play.are_enemies(name, other) or not spares_allies)
    ]
    if not caught:
        play.remind("empty-area", name)
    return caught


def _range_rule(scene: Scene, power: Power) -> Message:
    return scene.rules.text("phrase.power-range", power=power.name)


def _farthest(power: Power, unlimited: int) -> int:
    """A sphere lies around a point in range. Any other area starts at its user."""
    if power.area not in (None, "sphere"):
        return power.size
    return unlimited if power.range is None else power.range + power.size


def _pay(play: Play, name: str, power: Power) -> None:
    """A ruling spends nothing."""
    due = power.spends | ({power.name: 1} if power.uses else {})
    for counter, amount in () if play.forced else due.items():
        counters.spend(play, name, counters.label_of(play, name, counter), amount)


def _takes_hold(play: Play, action: Action, power: Power, target: str) -> bool:
    if power.save:
        return not roll_save(play, target, power.save, power.damage_type)
    if power.to_hit is None:
        return True
    name, bonus = actor_of(action), Modifier("to_hit", power.to_hit)
    distance = ranges.distance_to(play, name, target, action)
    check = Check(name, ATTACK, (ATTACK,), (bonus,), target=target, distance=distance)
    check = play.rules.power_attack(play, check, power)
    if check.against is None:
        check = evolve(check, against=defence_against(play, check, target))
    result = roll_check(play, check)
    hit = not play.announce(BeforeHit(target, result)).stopped and play.rules.succeeds(result)
    return play.resolve("attack", hit, name, target, "hit" if hit else "miss")


def _deal_damage(play: Play, name: str, power: Power, targets: Sequence[str], struck: Sequence[str]) -> None:
    harmed = targets if power.half else struck
    if power.damage and harmed:
        damage = roll_damage(play, power.damage, Check(name, DAMAGE)).at_least(0)
        for target in harmed:
            changes = [] if target in struck else [health.halved(damage)]
            health.hurt(play, target, damage, CAST, name, power.damage_type, changes)


def _push(play: Play, name: str, target: str, length: int) -> None:
    if play.grid is None:
        movement.move(play, target, "pushed", length=length)
        return
    path, drop = movement.shove(play, target, ways.line_away(play, target, name), length)
    movement.move(play, target, "pushed", (*path, drop) if drop else path)
    if drop:
        movement.take_fall(play, target, name)


class Recharging(Rule):
    @on(TurnStart)
    def recharge(self, play: Play, moment: TurnStart) -> None:
        name = moment.subject
        for power in (named(play, each) for each in play.state.powers.of.get(name, ())):
            if power.recharge and counters.left(play, name, power.name) < (power.uses or 0):
                check = Check(name, RECHARGE, against=power.recharge)
                if roll_dice(play, "1d6", check) >= power.recharge:
                    fill(play, name, power)
