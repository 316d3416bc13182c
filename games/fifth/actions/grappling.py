"""Grappling, shoving, escaping and letting go."""

from msgspec.structs import replace

from ....engine.rules import (
    AIMED,
    ATTACK,
    CELL,
    DEAD,
    DISADVANTAGE,
    HOSTILE,
    ITSELF,
    OWN,
    AfterChange,
    BeforeRoll,
    Condition,
    Contents,
    EffectEnd,
    EffectStart,
    Play,
    Scene,
    actor_of,
    effects,
    movement,
    on,
    powers,
    ranges,
    roll_save,
    verb,
)
from ....events import Action, Effect, Save
from .. import arms
from ..concentration import Concentrating
from ..conditions import Prone, Restrained, require_open_to
from ..rolls import attempt, best, check_of, save_of
from ..tags import ACTION, CONCENTRATION, INCAPACITATED, MELEE, ROOTED, STRIKE


class Grappled(Condition):
    """Its number, if it has one, is the difficulty of escaping."""

    id = "grappled"
    takes = "[COUNT]"
    stacks = True
    traits = (ROOTED,)
    outlasts_fight = False

    @on(EffectStart, ITSELF)
    def take_hold(self, play: Play, moment: EffectStart) -> None:
        if source := self.effect.source:
            effects.apply(play, source, Grappling, target=self.bearer, parent=self.effect.id)

    @on(BeforeRoll)
    def hamper(self, scene: Scene, moment: BeforeRoll) -> None:
        if ATTACK in moment.check.tags and moment.target != self.effect.source:
            moment.add(self.as_edge(DISADVANTAGE))

    @on(EffectStart)
    def go_limp(self, play: Play, moment: EffectStart) -> None:
        if moment.effect.kind == DEAD:
            effects.end(play, self.effect)

    @on(AfterChange)
    def slip(self, play: Play, moment: AfterChange) -> None:
        if self.effect.source and not _can_hold(play, self.effect.source, self.bearer):
            effects.end(play, self.effect)


class Grappling(Condition):
    """The other end of a grapple."""

    id = "grappling"
    listed = False
    stacks = True

    @on(AfterChange)
    def lose_grip(self, play: Play, moment: AfterChange) -> None:
        if not _can_hold(play, self.bearer, self.effect.target or ""):
            effects.end(play, self.effect)

    @on(EffectEnd, ITSELF)
    def let_go(self, play: Play, moment: EffectEnd) -> None:
        for held in play.find_all(self.effect.target or "", Grappled):
            if held.id == self.effect.parent:
                effects.end(play, held)


def _can_hold(scene: Scene, name: str, target: str) -> bool:
    """As far off as any of its attacks or powers could have taken hold."""
    if not (scene.is_present(name) and scene.is_present(target)) or scene.has(name, INCAPACITATED):
        return False
    reaches = [weapon.reach for weapon in arms.carried_by(scene, name) if weapon.kind == MELEE]
    for power in powers.of(scene, name):
        if any(part.status and part.status.kind == Grappled.id for part in (power, *power.then)):
            reaches.append((power.range or 0) + power.size)
    return scene.distance(name, target) <= max([CELL, *reaches])


def held_by(scene: Scene, name: str) -> list[str]:
    return list(dict.fromkeys(effect.target for effect in scene.find_all(name, Grappling) if effect.target))


def _overpowers(play: Play, action: Action) -> bool:
    name, target = actor_of(action), action.target
    ranges.reach_for(play, name, target, CELL, action)
    require_open_to(play, name, target)
    if play.size(target) > play.size(name) + 1 and not play.forced:
        play.refuse("too-large", target=target, name=name, verb=play.verb_name(action.verb))
    ability = best(save_of(play, target, each) for each in ("str", "dex")).base[0].source
    return not roll_save(play, target, Save(ability, arms.strike_dc(play, name)))


@verb("grapple", "NAME", ACTION, STRIKE, HOSTILE, AIMED)
def grapple(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    effects.require_applicable(play, target, Grappled)
    # A two-handed weapon needs the second hand only to attack.
    if arms.hands_full(play, name) + len(held_by(play, name)) > 1 and not play.forced:
        play.refuse("no-free-hand", name=name)
    if _overpowers(play, action):
        effects.apply(play, target, Grappled, source=name, value=arms.strike_dc(play, name))


@verb("shove", "NAME [prone]", ACTION, STRIKE, HOSTILE, AIMED)
def shove(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    if action.words:
        effects.require_applicable(play, target, Prone)
    if not _overpowers(play, action):
        return
    if action.words:
        effects.ensure(play, target, Prone, source=name)
    else:
        movement.push(play, target, name, CELL)


def _bonds(scene: Scene, name: str) -> list[Effect]:
    return [*scene.find_all(name, Grappled), *scene.find_all(name, Restrained)]


@verb("escape", "[dc N]", ACTION)
def escape(play: Play, action: Action) -> None:
    """From the oldest hold. A web or a net gives way only to strength."""
    name = actor_of(action)
    if not (bonds := _bonds(play, name)):
        play.refuse("not-held", name=name)
    bond = next((each for each in bonds if each.value), bonds[0])
    if not (dc := action.number or bond.value):
        play.refuse("escape-needs-dc", name=name)
    skills = ("athletics", "acrobatics") if bond.kind == Grappled.id else ("athletics",)
    check = best(check_of(play, name, skill) for skill in skills)
    if attempt(play, replace(check, against=dc), "escape").met:
        effects.end(play, bond, "cleared")


@verb("release", f"[{CONCENTRATION}|NAME]", None, OWN, needs_actor=True)
def release(play: Play, action: Action) -> None:
    """With nothing said: all whom it holds, or else its concentration."""
    name = actor_of(action)
    holds = [] if action.words else play.find_all(name, Grappling)
    holds = [each for each in holds if not action.targets or each.target == action.target]
    if not (ending := holds or ([] if action.targets else play.find_all(name, Concentrating))):
        play.refuse("nothing-to-release", name=name)
    for effect in ending:
        effects.end(play, effect, "cleared")


CONTENTS: Contents = (Grappled, Grappling, grapple, shove, escape, release)
