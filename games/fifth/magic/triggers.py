"""Powers that have a `when`: they play by themselves, or are offered as reactions."""

from collections.abc import Iterator, Sequence
from functools import partial

from ....engine.rules import (
    DEAD,
    AfterDamage,
    BeforeHit,
    Condition,
    Contents,
    EffectStart,
    Play,
    Rule,
    Scene,
    TurnEnd,
    TurnStart,
    aiming,
    areas,
    budget,
    effects,
    health,
    on,
    powers,
    reveal,
)
from ....events import Action, Power, Resolved
from ..attacking import Attack, Attacked
from ..power_fields import traits_of
from ..reactions import ANSWER_WITH, DEFEND, USE_POWER, might_react, reacts
from ..routines import deed_name
from ..speed import MOVED
from ..tags import INCAPACITATED, REACTION, UNSEEING
from .casting import Spellcasting, remember_hit
from .marks import Shielded
from .moments import BeforeSpell, Unerring
from .parts import is_eligible
from .slots import can_afford


class Seared(Condition):
    """It has taken damage that stops a power of its own, such as regeneration, in its next turn."""

    id = "seared"
    listed = False


class Introduced(Condition):
    """The game master has been shown its traits."""

    id = "introduced"
    listed = False


def _at(scene: Scene, name: str, when: str, tags: Sequence[str] = ()) -> Iterator[Power]:
    """Its powers for that moment, which it could play now."""
    for power in powers.of(scene, name):
        traits = traits_of(power)
        if traits.when == when and traits.against in (None, *tags) and can_afford(scene, name, power):
            yield from [power] if power.cost != REACTION or might_react(scene, name) else ()


def _is_only_text(power: Power) -> bool:
    own = {*power.traits} - {"when", "against", "weapon", "short_rest", "charge"}
    return not (own or aiming.is_harmful(power) or power.heal or power.status or power.then)


def _is_near(scene: Scene, name: str, power: Power, other: str) -> bool:
    reach = power.size if power.area else power.range
    if not (grid := scene.grid):
        return True
    is_within = reach is None or scene.distance(name, other) <= reach
    return is_within and grid.has_line(scene.cells(name), scene.cells(other))


def _play(play: Play, name: str, power: Power, targets: Sequence[str], made: Attack | None = None) -> bool:
    """Says whether it took hold. A reaction that is only text is not asked about, but shown."""
    if _is_only_text(power):
        if power.text:
            play.remind("by-hand", name, text=power.text)
        return False
    about = next((target for target in targets if target != name), made.attacker if made else None)
    choice = DEFEND if traits_of(power).parry else ANSWER_WITH if about else USE_POWER
    if power.cost == REACTION and not reacts(play, choice, name, about, power.name):
        return False
    with play.forcing(False):
        casting = Spellcasting(play, Action(powers.CAST, name, power=power.name))
        if made and made.attacker == name:
            casting.is_critical, casting.since = made.critical, _start_of_blow(play)
        casting.pay()
        if power.cost == REACTION:
            reveal(play, name)
        if not casting.is_countered:
            casting.take_effect(targets)
    return casting.has_taken_hold


def _start_of_blow(play: Play) -> int:
    """Where the latest attack got its verdict."""
    verdicts = (
        at for at, event in enumerate(play.events) if isinstance(event, Resolved) and event.rule == "attack"
    )
    return max(verdicts, default=0)


def _play_around(play: Play, name: str, power: Power) -> None:
    """On its user; or, if it has an area, on those there. Without a map, the table says who they are."""
    if not power.area:
        _play(play, name, power, [name])
    elif play.grid is None:
        play.remind("name-those-caught", name, text=power.name)
    elif caught := [
        other
        for other in areas.shaped(play, name, "emanation", power.size, play.cell(name))
        if not play.has(other, DEAD) and is_eligible(play, name, power, other)
    ]:
        _play(play, name, power, caught)


class Triggers(Rule):
    @on(TurnStart)
    def begin(self, play: Play, moment: TurnStart) -> None:
        name = moment.subject
        if (notes := list(_at(play, name, "first-turn"))) and not play.find(name, Introduced):
            effects.apply(play, name, Introduced)
            for power in notes:
                _play(play, name, power, [name])
        for power in _at(play, name, "turn-start"):
            is_stopped = traits_of(power).stopped_by and play.find(name, Seared)
            is_idle = power.heal and not (power.text or health.missing(play, name))
            if not (is_stopped or is_idle or play.has(name, DEAD)):
                _play_around(play, name, power)
        for other in [each for each in play.state.powers.of if each != name and not play.has(each, DEAD)]:
            for power in _at(play, other, "near-turn-start"):
                self._reach_out(play, other, power, name)

    def _reach_out(self, play: Play, user: str, power: Power, name: str) -> None:
        if play.has(name, DEAD) or not (
            is_eligible(play, user, power, name) and _is_near(play, user, power, name)
        ):
            return
        if play.grid and (power.cost != REACTION or play.are_enemies(user, name)):
            _play(play, user, power, [name])
        elif play.are_enemies(user, name):
            play.remind("if-near", user, name, text=power.name)

    @on(TurnEnd)
    def end(self, play: Play, moment: TurnEnd) -> None:
        name = moment.subject
        for power in _at(play, name, "turn-end") if play.is_present(name) else ():
            if not play.has(name, INCAPACITATED):
                _play_around(play, name, power)

    @on(BeforeHit)
    def parry(self, play: Play, moment: BeforeHit) -> None:
        name, result = moment.subject, moment.result
        for power in _at(play, name, "attacked", tuple(result.check.tags)):
            more = traits_of(power).parry
            is_turned = result.natural != 20 and result.total < (result.against or 0) + more
            if not moment.stopped and (is_turned or not more):
                made = Attack(moment.source or "", name, Action("attack"), result, True, False)
                moment.stopped = _play(play, name, power, [name], made) and is_turned

    @on(Unerring)
    def shield(self, play: Play, moment: Unerring) -> None:
        for power in _at(play, moment.subject, "attacked"):
            if power.status and power.status.kind == Shielded.id and not play.find(moment.subject, Shielded):
                _play(play, moment.subject, power, [moment.subject])

    @on(Attacked)
    def ride(self, play: Play, moment: Attacked) -> None:
        made, tags = moment.attack, tuple(moment.attack.check.tags)
        if not made.hit:
            return
        remember_hit(play, moment)
        for power in _at(play, made.attacker, "hit", tags):
            if _follows(play, made, power):
                _play(play, made.attacker, power, [made.target], made)
        for power in _at(play, made.target, "struck", tags):
            if _is_near(play, made.target, power, made.attacker):
                _play(play, made.target, power, [made.attacker])

    @on(AfterDamage)
    def retaliate(self, play: Play, moment: AfterDamage) -> None:
        name, source = moment.subject, moment.source
        if any(set(traits_of(power).stopped_by) & {*moment.types} for power in powers.of(play, name)):
            effects.apply(play, name, Seared, expiry=effects.until_end_of_next_turn_of(name))

        def answer() -> None:
            is_there = (
                source not in (None, name) and play.is_present(source) and not play.has(source or "", DEAD)
            )
            for power in _at(play, name, "damaged") if not play.has(name, DEAD) else ():
                if _is_only_text(power) or (source and is_there and _is_near(play, name, power, source)):
                    _play(play, name, power, [source] if source else [])

        if moment.amount:
            play.afterwards(answer)

    @on(EffectStart, when=lambda _, __, moment: moment.effect.kind == DEAD and not moment.effect.label)
    def burst(self, play: Play, moment: EffectStart) -> None:
        name = moment.subject
        for power in _at(play, name, "death") if len(play.find_all(name, health.Dead)) == 1 else ():
            play.afterwards(partial(_play_around, play, name, power))

    @on(BeforeSpell)
    def counter(self, play: Play, moment: BeforeSpell) -> None:
        caster = moment.subject
        for name in [each for each in play.state.powers.of if play.are_enemies(each, caster)]:
            for power in _at(play, name, "spell") if not play.has(name, UNSEEING) else ():
                if not moment.stopped and _is_near(play, name, power, caster):
                    moment.stopped = _play(play, name, power, [caster])
        if moment.stopped:
            play.resolve("power", False, caster, outcome="countered")


def _follows(play: Play, made: Attack, power: Power) -> bool:
    """Whether a rider goes with this hit. Only the table knows whether a run was straight."""
    traits, weapon = traits_of(power), made.check.weapon
    if not weapon or (traits.weapon and deed_name(traits.weapon) != deed_name(weapon.name)):
        return False
    if not traits.charge or "charge" in made.action.words:
        return True
    if budget(play, made.attacker, MOVED) >= traits.charge:
        play.remind("may-have-charged", made.attacker, made.target)
    return False


CONTENTS: Contents = (Seared, Introduced, Triggers)
