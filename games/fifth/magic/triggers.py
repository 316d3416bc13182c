"""The powers that wait for a turn to start or end, or for their owner's death."""

from functools import partial

from ....engine.rules import (
    DEAD,
    AfterDamage,
    Condition,
    Contents,
    EffectStart,
    Play,
    Rule,
    TurnEnd,
    TurnStart,
    areas,
    effects,
    health,
    on,
    powers,
)
from ....events import Power
from ..power_fields import traits_of
from ..tags import INCAPACITATED, REACTION
from .parts import is_eligible
from .waiting import is_near, set_off, waiting_for


class Seared(Condition):
    """It has taken damage that stops a power of its own, such as regeneration, in its next turn."""

    id = "seared"
    listed = False


class Introduced(Condition):
    """The game master has been shown its traits."""

    id = "introduced"
    listed = False


def _play_around(play: Play, name: str, power: Power) -> None:
    """On its user; or, if it has an area, on those there. Without a map, the table says who they are."""
    if not power.area:
        set_off(play, name, power, [name])
    elif play.grid is None:
        play.remind("name-those-caught", name, text=power.name)
    elif caught := [
        other
        for other in areas.shaped(play, name, "emanation", power.size, play.cell(name))
        if not play.has(other, DEAD) and is_eligible(play, name, power, other)
    ]:
        set_off(play, name, power, caught)


class Triggers(Rule):
    @on(TurnStart)
    def begin(self, play: Play, moment: TurnStart) -> None:
        name = moment.subject
        if (notes := list(waiting_for(play, name, "first-turn"))) and not play.find(name, Introduced):
            effects.apply(play, name, Introduced)
            for power in notes:
                set_off(play, name, power, [name])
        for power in waiting_for(play, name, "turn-start"):
            is_stopped = traits_of(power).stopped_by and play.find(name, Seared)
            is_idle = power.heal and not (power.text or health.missing(play, name))
            if not (is_stopped or is_idle or play.has(name, DEAD)):
                _play_around(play, name, power)
        for other in [each for each in play.state.powers.of if each != name and not play.has(each, DEAD)]:
            for power in waiting_for(play, other, "near-turn-start"):
                self._reach_out(play, other, power, name)

    def _reach_out(self, play: Play, user: str, power: Power, name: str) -> None:
        if play.has(name, DEAD) or not (
            is_eligible(play, user, power, name) and is_near(play, user, power, name)
        ):
            return
        if play.grid and (power.cost != REACTION or play.are_enemies(user, name)):
            set_off(play, user, power, [name])
        elif play.are_enemies(user, name):
            play.remind("if-near", user, name, text=power.name)

    @on(TurnEnd)
    def end(self, play: Play, moment: TurnEnd) -> None:
        name = moment.subject
        for power in waiting_for(play, name, "turn-end") if play.is_present(name) else ():
            if not play.has(name, INCAPACITATED):
                _play_around(play, name, power)

    @on(AfterDamage)
    def sear(self, play: Play, moment: AfterDamage) -> None:
        name = moment.subject
        if any(set(traits_of(power).stopped_by) & {*moment.types} for power in powers.of(play, name)):
            effects.apply(play, name, Seared, expiry=effects.until_end_of_next_turn_of(name))

    @on(EffectStart, when=lambda _, __, moment: moment.effect.kind == DEAD and not moment.effect.label)
    def burst(self, play: Play, moment: EffectStart) -> None:
        name = moment.subject
        for power in waiting_for(play, name, "death") if len(play.find_all(name, health.Dead)) == 1 else ():
            play.afterwards(partial(_play_around, play, name, power))


CONTENTS: Contents = (Seared, Introduced, Triggers)
