"""The class features and the spells that need code. Their costs and uses are in `powers/`."""

from typing import ClassVar

from msgspec.structs import replace

from ...engine.rules import (
    ADVANTAGE,
    ATTACK,
    CHECKS,
    HOSTILE,
    TARGET,
    AfterAction,
    AfterChange,
    AfterRoll,
    BeforeRoll,
    Check,
    Condition,
    Contents,
    Feature,
    Play,
    Rule,
    SaveForHalf,
    Scene,
    budget,
    common_name,
    counters,
    effects,
    health,
    on,
    roll_dice,
    set_budgets,
)
from ...events import Effect, EffectChanged, Modifier
from .attacking import Wounding
from .conditions import Resisting
from .magic.figures import caster_of
from .magic.holds import hold_of
from .magic.moments import Cast
from .reactions import DEFEND, USE_POWER, agrees, reacts
from .rolls import attempt, edge_of
from .sheet import figures_of, has_feature, level_of
from .speed import has_open_turn
from .tags import ACTION, D20, INCAPACITATED, INVISIBLE, NO_SPELLS, PHYSICAL, RANGED, UNSEEING


class Known(Feature):
    """A rule of those who have the power of its id."""

    id: ClassVar[str]

    @classmethod
    def is_borne_by(cls, scene: Scene, name: str) -> bool:
        return has_feature(scene, name, cls.id)


def has_ally_beside(scene: Scene, name: str, target: str) -> bool:
    near = (other for other in scene.beside(target) if other != name and not scene.are_enemies(name, other))
    return any(not scene.has(other, INCAPACITATED) for other in near)


class Raging(Resisting):
    id = "raging"
    traits = (NO_SPELLS,)
    resists = PHYSICAL

    @on(BeforeRoll)
    def strain(self, scene: Scene, moment: BeforeRoll) -> None:
        if "str" in moment.check.tags and ATTACK not in moment.check.tags:
            moment.add(self.as_edge(ADVANTAGE))

    @on(Wounding)
    def smash(self, scene: Scene, moment: Wounding) -> None:
        if "str" in moment.attack.check.tags:
            level = level_of(scene, self.bearer)
            moment.bonuses.append(self.modifier(2 + (level >= 9) + (level >= 16)))

    @on(AfterAction)
    def keep_it_up(self, play: Play, moment: AfterAction) -> None:
        own = self.effect
        is_fought_on = (
            HOSTILE in moment.verb.tags and moment.verb.id != "cast" and has_open_turn(play, own.bearer)
        )
        if is_fought_on and own.source and own.expiry and not own.expiry.left:
            play.emit(EffectChanged(own.bearer, own.id, own.value, replace(own.expiry, left=1)))

    @on(AfterChange)
    def subside(self, play: Play, moment: AfterChange) -> None:
        if play.has(self.bearer, INCAPACITATED):
            effects.end_all(play, self.bearer, Raging)


class Reckless(Condition):
    id = "reckless"
    exposes = {ATTACK: ADVANTAGE}

    @on(BeforeRoll)
    def lunge(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and "str" in moment.check.tags:
            moment.add(self.as_edge(ADVANTAGE))


class Sneaked(Condition):
    """It has dealt its Sneak Attack in this turn, whoever's that is."""

    id = "sneaked"
    listed = False


class SneakAttack(Known):
    id = "sneak-attack"

    @on(Wounding)
    def stab(self, play: Play, moment: Wounding) -> None:
        name, made, weapon = self.bearer, moment.attack, moment.attack.check.weapon
        if not (weapon and (figures_of(weapon).finesse or weapon.kind == RANGED)) or play.find(name, Sneaked):
            return
        is_flanked = "sneak" in made.action.words or has_ally_beside(play, name, made.target)
        if edge_of(made.result) + is_flanked > 0 and edge_of(made.result) >= 0:
            effects.apply(play, name, Sneaked, expiry=effects.until_this_turn_ends(play))
            moment.dice.append((self.id, f"{(level_of(play, name) + 1) // 2}d6"))


class UncannyDodge(Known):
    id = "uncanny-dodge"

    @on(Wounding, TARGET)
    def roll_with_it(self, play: Play, moment: Wounding) -> None:
        is_seen = not (play.has(self.bearer, UNSEEING) or play.has(moment.subject, INVISIBLE))
        if is_seen and reacts(play, DEFEND, self.bearer, moment.subject, self.id):
            moment.halved_by = self.id


class Evasion(Known):
    id = "evasion"

    @on(SaveForHalf)
    def evade(self, scene: Scene, moment: SaveForHalf) -> None:
        if moment.stat == "dex" and not scene.has(self.bearer, INCAPACITATED):
            moment.halves -= 1


class Inspired(Condition):
    """With a die that grows with its bard's level. It is offered only for a roll that it could turn."""

    id = "inspired"

    @on(AfterRoll)
    def lift(self, play: Play, moment: AfterRoll) -> None:
        name, result, bard = self.bearer, moment.result, self.effect.source
        sides = 6 + 2 * min(3, level_of(play, bard) // 5) if bard and play.is_present(bard) else 6
        is_fumbled = result.natural in (1, 20) and ATTACK in result.check.tags
        if D20 not in result.check.tags or result.against is None or is_fumbled:
            return
        if 0 < result.against - result.total <= sides and agrees(
            play, USE_POWER, name, None, "bardic-inspiration"
        ):
            effects.end_all(play, name, Inspired, "used")
            added = roll_dice(play, f"1d{sides}", Check(name, "bardic-inspiration"))
            moment.result = result._replace(total=result.total + added)


class Exceptions(Rule):
    """What no figures can say."""

    @on(Cast)
    def play_it(self, play: Play, moment: Cast) -> None:
        match common_name(moment.power.name):
            case "action-surge" if has_open_turn(play, moment.subject):
                with play.forcing(False):
                    set_budgets(play, moment.subject, **{ACTION: budget(play, moment.subject, ACTION) + 1})
            case "lay-on-hands":
                _lay_on_hands(play, moment)
            case "dispel-magic":
                _dispel(play, moment)


def _lay_on_hands(play: Play, moment: Cast) -> None:
    """As much as the line says; or else as the target lacks, while the pool lasts."""
    name, target, said = moment.subject, moment.targets[0], moment.action.dice
    if said and not said.isdecimal():
        play.refuse("heals-no-amount", power=play.power_name(moment.power.name))
    most = max(1, min(health.missing(play, target), counters.left(play, name, "lay-on-hands")))
    amount = int(said) if said else most
    counters.spend(play, name, "lay-on-hands", amount)
    health.heal(play, target, amount, "cast")


def _dispel(play: Play, moment: Cast) -> None:
    """One check for each spell on the target that is above the slot."""
    name, modifier = moment.subject, caster_of(play, moment.subject, moment.power, moment.level).modifier
    for target in moment.targets:
        spells: dict[tuple[int, int], list[Effect]] = {}
        for effect in play.state.conditions.on(target):
            if effect.listed and effect.data and (level := hold_of(effect).spell) is not None:
                spells.setdefault((effect.step, level), []).append(effect)
        for (_, level), laid in spells.items():
            check = Check(
                name, "dispel-magic", (D20, CHECKS), (Modifier("spellcasting", modifier),), against=10 + level
            )
            for effect in laid if level <= (moment.level or 0) or attempt(play, check).met else ():
                effects.end(play, effect, "cleared")


CONTENTS: Contents = (Raging, Reckless, Sneaked, SneakAttack, UncannyDodge, Evasion, Inspired, Exceptions)
