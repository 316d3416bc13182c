"""Maniobras: the check that they share, and abatir, desarmar, improvisar and golpe de gracia."""

from ....engine.rules import (
    ADVANTAGE,
    AIMED,
    CELL,
    DEAD,
    DISADVANTAGE,
    HOSTILE,
    Check,
    Contents,
    Immune,
    Play,
    Scene,
    actor_of,
    effects,
    gear,
    health,
    permit,
    ranges,
    roll_check,
    verb,
)
from ....events import Action, Edge, HealthSet
from ..conditions import Prone
from ..economy import ACTION
from ..hands import quality_of, weapon_for, weapons_in_hand
from ..revisions import is_first_revision
from ..rolls import better_of_strength_and_dexterity, check_of, passive
from ..sheet import fields_of
from ..tags import ACTIVE, AT_MERCY, MANOEUVRE, TARGETED

REACH = CELL  # whatever the weapon's


def _style(scene: Scene, name: str) -> str:
    return fields_of(scene, name).style or better_of_strength_and_dexterity(scene, name)


def wrestling(scene: Scene, name: str, target: str, purpose: str, *tags: str) -> Check:
    """One's STR or DEX against the other's passive Strength or Dexterity, each by its own style."""
    against = passive(scene, target, _style(scene, target))
    ability = _style(scene, name)
    return check_of(scene, name, ability, ACTIVE, *tags, purpose=purpose, target=target, against=against)


def for_size(scene: Scene, action: Action) -> list[Edge]:
    """Advantage against anything smaller, disadvantage against one size larger, refused against more."""
    name, target = actor_of(action), action.target
    larger_by = scene.size(target) - scene.size(name)
    if larger_by > 1:
        scene.refuse("too-large", name=name, target=target, verb=scene.verb_name(action.verb))
    if larger_by == 1:
        return [Edge("size", DISADVANTAGE)]
    return [Edge("size", ADVANTAGE)] if larger_by < 0 else []


def manoeuvre(play: Play, action: Action, *edges: Edge) -> bool:
    """It is no attack: it has no critical or fumble, and what helps or hinders attacks does not apply."""
    name, target = actor_of(action), action.target
    ranges.reach_for(play, name, target, REACH, action)
    check = wrestling(play, name, target, action.verb, MANOEUVRE, TARGETED).plus(*edges)
    return play.resolve(action.verb, roll_check(play, check).met, name, target)


@verb("trip", "NAME", ACTION, HOSTILE, AIMED)
def trip(play: Play, action: Action) -> None:
    if manoeuvre(play, action, *for_size(play, action)):
        effects.ensure(play, action.target, Prone, source=action.actor)


@verb("disarm", "NAME", ACTION, HOSTILE, AIMED)
def disarm(play: Play, action: Action) -> None:
    name, target = actor_of(action), action.target
    theirs, *_ = weapons_in_hand(play, target) or play.refuse("empty-handed", name=target)
    is_finer = quality_of(play, target, theirs) > quality_of(play, name, weapon_for(play, action))
    edges = [Edge("quality", DISADVANTAGE)] if is_finer else []
    if manoeuvre(play, action, *edges):
        gear.give_up(play, target, theirs, lands=True)


@verb("improvise", "NAME TEXT", ACTION, HOSTILE)
def improvise(play: Play, action: Action) -> None:
    if manoeuvre(play, action):
        play.remind("improvised", action.actor, action.target, text=action.text)


@verb("finish", "NAME", ACTION, HOSTILE, AIMED)
def finish(play: Play, action: Action) -> None:
    """No roll: its health becomes minus its Constitution score."""
    name, target = actor_of(action), action.target
    ranges.reach_for(play, name, target, REACH, action)
    permit(play, Check(name, "finish", (TARGETED,), target=target))
    if play.has(target, DEAD):
        play.refuse("already-dead", name=target)
    if not play.has(target, AT_MERCY):
        play.refuse("not-at-mercy", name=target)
    if Immune.applied(play, target, None):
        play.refuse("cannot-be-finished", name=target)
    play.resolve("finish", True, name, target)
    hp, lethal = play.state.health.hp[target], -play.sheet(target).abilities["con"]
    if hp is not None and is_first_revision(play):
        health.drain(play, target, hp - lethal, "finish", name)
    elif hp is not None:  # as damage, it would tell the players what health was left
        play.emit(HealthSet(target, lethal, play.state.health.damage_taken[target]))
        play.changed(target)
    effects.ensure(play, target, health.Dead, source=name)


CONTENTS: Contents = (trip, disarm, improvise, finish)
