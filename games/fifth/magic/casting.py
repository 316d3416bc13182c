"""Using a power: who may, at whom, at what price, and what it leaves running."""

from collections.abc import Sequence

from attrs import evolve, frozen
from msgspec.structs import replace

from ....engine.rules import (
    HOSTILE,
    AfterAction,
    Cell,
    Condition,
    Contents,
    Play,
    Scene,
    actor_of,
    aiming,
    carry_out,
    common_name,
    counters,
    effects,
    from_data,
    movement,
    on,
    powers,
    ranges,
    to_data,
    verb,
    ways,
)
from ....events import Action, Effect, Power
from .. import economy
from ..attacking import Attacked
from ..concentration import Concentrating, sustains_anything
from ..conditions import Charmed, require_exposed
from ..power_fields import traits_of
from ..resources import slot
from ..routines import ANY_ATTACK, deed_name, names_in
from ..sheet import fields_of
from ..tags import CONCENTRATION, LEGENDARY, NO_SPELLS, WEAPON
from . import slots
from .moments import BeforeSpell, Cast
from .parts import Parts

PREPAID = "prepaid"  # in the data of a readied spell's action


@frozen
class Running:
    power: str
    level: int | None
    named: tuple[str, ...] = ()  # those caught, where there is no map


class Ongoing(Condition):
    """A power that can be used again, or that lingers around its cell."""

    id = "ongoing"
    listed = False
    stacks = True


class JustHit(Condition):
    """Its last action was a hit on its target, which a smite may follow. Its value is 1 for a critical."""

    id = "just-hit"
    listed = False

    @on(AfterAction)
    def pass_by(self, play: Play, moment: AfterAction) -> None:
        effects.end(play, self.effect)


def remember_hit(play: Play, moment: Attacked) -> None:
    made = moment.attack
    fitting = (traits_of(power) for power in powers.of(play, made.attacker))
    if WEAPON in made.check.tags and any(
        traits.when == "after-hit" and traits.against in (None, *made.check.tags) for traits in fitting
    ):
        until = effects.until_this_turn_ends(play)
        effects.apply(
            play, made.attacker, JustHit, target=made.target, value=int(made.critical), expiry=until
        )


def running(scene: Scene, action: Action) -> Effect | None:
    """The earlier use that a line carries on, unless it names a level and so casts anew."""
    own = scene.find_all(actor_of(action), Ongoing) if action.number is None else ()
    return next((each for each in own if _runs(each) == action.power), None)


def cost_of(scene: Scene, action: Action) -> str:
    if running(scene, action):
        return traits_of(powers.used_by(scene, action)).again or economy.ANY_TIME
    return powers.cost_of(scene, action)


def _is_by_hand(power: Power) -> bool:
    """Whether it has no figure that changes the fight."""
    figures = {*power.traits} - {"level", "innate", "concentration", "rounds", "affects", "more_targets"}
    return not (figures or power.damage or power.heal or power.status or power.push or power.then)


class Spellcasting(Parts):
    def __init__(self, play: Play, action: Action) -> None:
        name, power = actor_of(action), powers.used_by(play, action)
        self.earlier = running(play, action)
        if self.earlier:
            level = from_data(self.earlier.data, Running).level
        else:
            level = slots.level_for(play, name, power, action.number)
        super().__init__(play, action, level)
        self.is_paid = bool(self.earlier or (action.data or {}).get(PREPAID))
        self.is_countered = False

    def run(self) -> None:
        self._require_usable()
        targets = self.targets()
        self.pay()
        if not self.is_countered:
            self.take_effect(targets)

    def hold(self) -> tuple[Action, int | None]:
        """For `ready`: the action to keep, and the concentration that keeps a spell."""
        self._require_usable()
        if self.level is None or self.earlier:
            return self.action, None
        self.pay()
        holder = self._concentrate(None)
        return replace(self.action, number=self.level or None, data={PREPAID: True}), holder

    def _require_usable(self) -> None:
        play, called = self.play, self.play.power_name(self.power.name)
        if self.power.cost == powers.PASSIVE and not play.forced:
            play.refuse("works-by-itself", power=called)
        if not (self.is_known() or play.forced):
            play.refuse("lacks-power", name=self.name, power=called)
        if self.level is not None and play.has(self.name, NO_SPELLS) and not play.forced:
            play.refuse("cannot-cast", name=self.name)
        is_listed = any(
            deed_name(each) == deed_name(self.power.name) for each in fields_of(play, self.name).spells
        )
        if self.level is None and is_listed and _is_by_hand(self.power):
            play.refuse("say-the-level", power=called)

    def is_known(self) -> bool:
        """Anyone may use what is left to the game master, or an item; a caster with no list, any spell."""
        own = fields_of(self.play, self.name)
        is_unlisted = self.level is not None and bool(own.spellcasting or own.slots) and not own.spells
        is_free = self.traits.item or (_is_by_hand(self.power) and self.power.cost != powers.PASSIVE)
        return (
            super().is_known() or is_unlisted or (is_free and common_name(self.power.name) == self.power.name)
        )

    def targets(self) -> Sequence[str]:
        play, action, traits = self.play, self.action, self.traits
        if traits.when == "after-hit":
            return [self._just_hit()]
        if traits.teleport or traits.grants or traits.affects == "user":
            if action.targets and not traits.grants and action.targets != (self.name,):
                play.refuse("only-its-user", power=play.power_name(self.power.name))
            return [self.name]
        may_wait = traits.delayed or (traits.again and aiming.is_harmful(self.power))  # a wall, a blade
        is_unaimed = not (action.targets or (play.grid and self.power.area))
        if _is_by_hand(self.power) or (may_wait and is_unaimed):
            return action.targets
        targets = super().targets()
        for target in () if self.power.area else targets:
            require_exposed(play, self.name, target)
            is_charmer = any(each.source == target for each in play.find_all(self.name, Charmed))
            if is_charmer and aiming.is_harmful(self.power):
                play.refuse("charmed", name=self.name, target=target)
        return targets

    def _just_hit(self) -> str:
        play, said = self.play, self.action.targets
        hit = play.find(self.name, JustHit)
        if hit and hit.target and play.is_present(hit.target) and said in ((), (hit.target,)):
            self.is_critical = bool(hit.value)
            return hit.target
        if not (play.forced and said):
            play.refuse("follows-a-hit", name=self.name, power=play.power_name(self.power.name))
        return said[0]

    def pay(self) -> None:
        """Even a ruling spends slots and uses. A spell that is countered spends no slot."""
        play, name = self.play, self.name
        status = self.power.status
        is_renewed = self.traits.renews and status and status.kind in play.state.conditions.listed_kinds(name)
        if self.is_paid or is_renewed:
            return
        price = slots.price_of(play, name, self.power, self.level)
        takes_slot = price.pop(slot(self.level or 0), None)
        if self.power.cost == LEGENDARY:
            price.setdefault(LEGENDARY, 1)
        for counter, amount in price.items():
            counters.spend(play, name, counter, amount)
        if takes_slot and self.level:
            slots.require_slot(play, name, self.level)
        self.is_countered = self.level is not None and play.announce(BeforeSpell(name)).stopped
        if takes_slot and self.level and not self.is_countered:
            slots.spend_slot(play, name, self.level)

    def take_effect(self, targets: Sequence[str]) -> None:
        play, traits = self.play, self.traits
        sustainer = self.earlier.parent if self.earlier else None
        if not self.earlier and (traits.concentration or CONCENTRATION in self.action.words):
            sustainer = self._concentrate(traits.rounds)
        self.origin = evolve(self.origin, sustainer=sustainer)
        play.announce(Cast(self.name, self.power, targets, self.action, self.level))
        if traits.again or traits.lingers:
            self._keep_running(targets)
        if traits.teleport:
            self._teleport()
        if self.earlier or not traits.delayed:
            self.resolve(targets)
        elif self.power.text:
            play.remind("by-hand", self.name, text=self.power.text)
        if _is_by_hand(self.power) and not self.power.text and self.level is not None:
            play.remind("by-hand", self.name)
        if traits.grants and self.action.targets:
            self._use_grant(traits.grants)
        self._end_if_idle()

    def _concentrate(self, rounds: int | None) -> int | None:
        play, spell = self.play, common_name(self.power.name)
        expiry = play.rules.turns.rounds(play, rounds) if rounds else None
        held = effects.apply(play, self.name, Concentrating, details=(spell,), expiry=expiry)
        return held.id if held else None

    def _end_if_idle(self) -> None:
        """A spell that is all figures, and has taken hold on nobody."""
        held = self.play.find(self.name, Concentrating)
        is_all_figures = self.power.status and not self.power.text
        if (
            held
            and held.id == self.origin.sustainer
            and is_all_figures
            and not sustains_anything(self.play, held)
        ):
            effects.end(self.play, held)

    def _keep_running(self, targets: Sequence[str]) -> None:
        """Using it again at a cost moves it; being caught in it does not."""
        play, earlier = self.play, self.earlier
        if earlier and not self.traits.again:
            return
        rounds = None if self.origin.sustainer else self.traits.rounds
        expiry = earlier.expiry if earlier else play.rules.turns.rounds(play, rounds) if rounds else None
        former = [each for each in play.find_all(self.name, Ongoing) if _runs(each) == self.power.name]
        effects.apply(
            play,
            self.name,
            Ongoing,
            source=self.name,
            cell=aiming.point_of(play, self.action, self.power),
            parent=self.origin.sustainer,
            expiry=expiry,
            data=to_data(Running(self.power.name, self.level, () if play.grid else tuple(targets))),
        )
        for effect in former:
            effects.end(play, effect, "replaced")

    def _teleport(self) -> None:
        play, name = self.play, self.name
        if not play.grid:
            play.remind("teleports", name)
            return
        cell: Cell = self.action.cell or play.refuse("name-the-point", power=play.power_name(self.power.name))
        ranges.reach_for_cell(play, name, cell, self.traits.teleport, aiming.range_rule(play, self.power))
        ways.require_elsewhere(play, name, cell)
        movement.put(play, name, cell, "teleported")

    def _use_grant(self, routine: str) -> None:
        """A line that names targets makes one of the attacks that it grants on each."""
        play, attack = self.play, self.play.rules.verbs[ANY_ATTACK]
        weapons = {deed_name(each) for each in play.state.gear.carried[self.name]}
        if names_in(routine).isdisjoint({*weapons, ANY_ATTACK, "unarmed", "melee", "ranged"}):
            play.refuse("only-its-user", power=play.power_name(self.power.name))
        for target in self.action.targets:
            blow = economy.with_weapon(play, Action(attack.id, self.name, (target,), range=self.action.range))
            carry_out(play, attack, blow if play.forced else economy.pay(play, attack, blow))


def _runs(effect: Effect) -> str:
    return from_data(effect.data, Running).power


@verb(powers.CAST, f"POWER {{at (CELL|NAMES)|level COUNT|{CONCENTRATION}|heal DICE}}", cost_of, HOSTILE)
def cast(play: Play, action: Action) -> None:
    casting = Spellcasting(play, action)
    if action.dice and common_name(casting.power.name) != "lay-on-hands":
        play.refuse("heals-no-amount", power=play.power_name(casting.power.name))
    casting.run()


CONTENTS: Contents = (Ongoing, JustHit, cast)
