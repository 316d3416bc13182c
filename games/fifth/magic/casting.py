"""Using a power: who may, at whom, at what price, and what it leaves running."""

from collections.abc import Sequence

from attrs import evolve
from msgspec.structs import replace

from ....engine.rules import (
    HOSTILE,
    Cell,
    Contents,
    Play,
    Scene,
    actor_of,
    aiming,
    carry_out,
    common_name,
    counters,
    effects,
    gear,
    movement,
    powers,
    ranges,
    verb,
    ways,
)
from ....events import Action, Expiry
from .. import economy
from ..concentration import Concentrating, sustains_anything
from ..conditions import require_open_to
from ..power_fields import is_by_hand, traits_of
from ..resources import slot
from ..routines import ANY_ATTACK, deed_name, names_in
from ..sheet import fields_of, knows_every_spell
from ..tags import CONCENTRATION, LEGENDARY, MELEE, NO_SPELLS, RANGED
from . import slots
from .moments import BeforeSpell, Cast
from .ongoing import keep_running, running, running_of
from .parts import Parts
from .smites import JustHit

PREPAID = "prepaid"  # in the data of a readied spell's action


def cost_of(scene: Scene, action: Action) -> str:
    again = traits_of(powers.used_by(scene, action)).again
    return again if again and running(scene, action) else powers.cost_of(scene, action)


class Spellcasting(Parts):
    def __init__(self, play: Play, action: Action) -> None:
        name, power = actor_of(action), powers.used_by(play, action)
        traits = traits_of(power)
        # A ruling also says who is caught in a zone, where no map does.
        self.earlier = running(play, action) if traits.again or play.forced else None
        if self.earlier:
            level = running_of(self.earlier).level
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

    def hold(self) -> tuple[Action | None, int | None]:
        """For `ready`: the action to keep, unless it is countered, and the concentration that holds it."""
        self._require_usable()
        if self.level is None or self.earlier:
            return self.action, None
        effects.end_all(self.play, self.name, Concentrating, "replaced")
        self.pay()
        if self.is_countered:
            return None, None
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
        if self.level is None and is_listed and is_by_hand(self.power):
            play.refuse("say-the-level", power=called)

    def is_known(self) -> bool:
        """Anyone may use what is left to the game master, or an item; a caster with no list, any spell."""
        is_unlisted = self.level is not None and knows_every_spell(self.play, self.name)
        is_free = self.traits.item or (is_by_hand(self.power) and self.power.cost != powers.PASSIVE)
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
        if is_by_hand(self.power) or (may_wait and is_unaimed):
            return action.targets
        targets = super().targets()
        for target in () if self.power.area else targets:
            require_open_to(play, self.name, target, aiming.is_harmful(self.power))
        return targets

    def _just_hit(self) -> str:
        play, said = self.play, self.action.targets
        hit = play.find(self.name, JustHit)
        fits = hit and self.traits.against in (None, *hit.details)
        if hit and fits and hit.target and play.is_present(hit.target) and said in ((), (hit.target,)):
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
        claim = slots.claim(play, name, self.level) if takes_slot and self.level else None
        if self._needs_concentration():
            effects.end_all(play, name, Concentrating, "replaced")
        self.is_countered = self.level is not None and play.announce(BeforeSpell(name)).stopped
        if claim and self.is_countered:
            effects.end(play, claim)
        elif claim:
            counters.spend(play, name, slot(self.level or 0))

    def take_effect(self, targets: Sequence[str]) -> None:
        play, traits = self.play, self.traits
        sustainer = self.earlier.parent if self.earlier else None
        if self._needs_concentration():
            sustainer = self._concentrate(traits.rounds)
        self.origin = evolve(self.origin, sustainer=sustainer)
        with play.as_one_blow():
            play.announce(Cast(self.name, self.power, targets, self.level))
            self._unfold(targets)
        self._end_if_idle()

    def _unfold(self, targets: Sequence[str]) -> None:
        play, traits = self.play, self.traits
        if traits.again or (traits.lingers and not self.earlier):
            sustainer = self.origin.sustainer
            expiry = (
                self.earlier.expiry if self.earlier else self._lasting(None if sustainer else traits.rounds)
            )
            keep_running(play, self.action, self.power, self.level, targets, expiry, sustainer)
        if traits.teleport:
            self._teleport()
        if self.earlier or not traits.delayed:
            self.resolve(targets)
        elif self.power.text:
            play.remind("by-hand", self.name, text=self.power.text)
        if is_by_hand(self.power) and not self.power.text and self.level is not None:
            play.remind("power-by-hand", self.name, text=self.power.name)
        if traits.grants and self.action.targets:
            self._use_grant(traits.grants)

    def _lasting(self, rounds: int | None) -> Expiry | None:
        return self.play.rules.turns.rounds(self.play, rounds) if rounds else None

    def _needs_concentration(self) -> bool:
        return not self.earlier and (self.traits.concentration or CONCENTRATION in self.action.words)

    def _concentrate(self, rounds: int | None) -> int | None:
        play, spell = self.play, common_name(self.power.name)
        held = effects.apply(play, self.name, Concentrating, details=(spell,), expiry=self._lasting(rounds))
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
        if names_in(routine).isdisjoint({*weapons, ANY_ATTACK, gear.UNARMED, MELEE, RANGED}):
            play.refuse("only-its-user", power=play.power_name(self.power.name))
        for target in self.action.targets:
            blow = economy.with_weapon(play, Action(attack.id, self.name, (target,), range=self.action.range))
            carry_out(play, attack, blow if play.forced else economy.pay(play, attack, blow))


@verb(powers.CAST, f"POWER {{at (CELL|NAMES)|level COUNT|{CONCENTRATION}|heal DICE}}", cost_of, HOSTILE)
def cast(play: Play, action: Action) -> None:
    casting = Spellcasting(play, action)
    if action.dice and not (casting.traits.pool and action.dice.isdecimal()):
        play.refuse("heals-no-amount", power=play.power_name(casting.power.name))
    casting.run()


CONTENTS: Contents = (cast,)
