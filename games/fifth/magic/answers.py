"""The powers that wait for an attack, for damage or for a spell."""

from ....engine.rules import (
    DEAD,
    AfterDamage,
    BeforeHit,
    Contents,
    Play,
    Rule,
    Scene,
    budget,
    on,
)
from ....events import Action, Power
from ..attacking import Attack, Attacked, succeeds
from ..conditions import sees
from ..power_fields import is_by_hand, traits_of
from ..rolls import edge_of
from ..routines import deed_name
from ..speed import MOVED
from ..tags import REACTION, UNBIDDEN
from .marks import Shielded
from .moments import BeforeSpell, Unerring
from .smites import remember_hit
from .waiting import is_near, set_off, waiting_for


class Answers(Rule):
    @on(BeforeHit)
    def parry(self, play: Play, moment: BeforeHit) -> None:
        name, result = moment.subject, moment.result
        for power in waiting_for(play, name, "attacked", tuple(result.check.tags)):
            more = traits_of(power).parry
            is_turned = not succeeds(play, result._replace(total=result.total - more))
            if not moment.stopped and (is_turned or not more):
                made = Attack(
                    moment.source or "", name, Action("attack"), result.check, edge_of(result), True, False
                )
                moment.stopped = set_off(play, name, power, [name], made) and is_turned

    @on(Unerring)
    def shield(self, play: Play, moment: Unerring) -> None:
        for power in waiting_for(play, moment.subject, "attacked"):
            if power.status and power.status.kind == Shielded.id and not play.find(moment.subject, Shielded):
                set_off(play, moment.subject, power, [moment.subject])

    @on(Attacked)
    def ride(self, play: Play, moment: Attacked) -> None:
        made, tags = moment.attack, tuple(moment.attack.check.tags)
        if not made.hit:
            return
        remember_hit(play, moment)
        for power in waiting_for(play, made.attacker, "hit", tags):
            if _follows(play, made, power):
                set_off(play, made.attacker, power, [made.target], made)
        for power in waiting_for(play, made.target, "struck", tags):
            if is_near(play, made.target, power, made.attacker):
                set_off(play, made.target, power, [made.attacker])

    @on(AfterDamage)
    def retaliate(self, play: Play, moment: AfterDamage) -> None:
        name, source = moment.subject, moment.source

        def answer() -> None:
            for power in waiting_for(play, name, "damaged") if not play.has(name, DEAD) else ():
                if is_by_hand(power):
                    set_off(play, name, power, [])
                elif source and _can_answer(play, power, moment, source):
                    set_off(play, name, power, [source])

        if moment.amount:
            play.afterwards(answer)

    @on(BeforeSpell)
    def counter(self, play: Play, moment: BeforeSpell) -> None:
        caster = moment.subject
        for name in [each for each in play.state.powers.of if play.are_enemies(each, caster)]:
            for power in waiting_for(play, name, "spell") if sees(play, name, caster) else ():
                if not moment.stopped and is_near(play, name, power, caster):
                    moment.stopped = set_off(play, name, power, [caster])
        if moment.stopped:
            play.resolve("power", False, caster, outcome="countered")


def _can_answer(scene: Scene, power: Power, blow: AfterDamage, source: str) -> bool:
    """What plays by itself does not answer its like, or two such creatures would never stop."""
    is_echo = UNBIDDEN in blow.tags and power.cost != REACTION
    is_there = source != blow.subject and scene.is_present(source) and not scene.has(source, DEAD)
    return is_there and not is_echo and is_near(scene, blow.subject, power, source)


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


CONTENTS: Contents = (Answers,)
