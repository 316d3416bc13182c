"""A turn: a standard and a move action, or two move actions, or one full action; free actions besides."""

from typing import NoReturn

from ...engine.rules import Play, Scene, Verb, budget, set_budgets
from .tags import ATTACKS, BEFORE_ATTACKING, FIRST

FREE, MOVE, STANDARD, FULL, MOVE_AND_STANDARD = "free", "move", "standard", "full", "move-and-standard"

# What else a turn keeps track of, each 1 until it is over.
NOTHING_DONE, NO_ATTACK_MADE, RIDE = "fresh", "stance", "ride"


def is_surprise_round(scene: Scene) -> bool:
    return scene.state.initiative.round == 0


def whole_turn(scene: Scene) -> dict[str, int]:
    move = 0 if is_surprise_round(scene) else 1  # its one standard action may still be spent on moving
    return {STANDARD: 1, MOVE: move, FREE: 1, NOTHING_DONE: 1, NO_ATTACK_MADE: 1, RIDE: 1}


def pay(play: Play, actor: str, verb: Verb, cost: str) -> None:
    _require_timely(play, actor, verb)
    spent = _actions_for(play, actor, cost)
    if not all(budget(play, actor, action) for action in spent):
        _refuse_cost(play, actor, verb, cost)
    spent.append(NOTHING_DONE)
    if ATTACKS in verb.tags:
        spent.append(NO_ATTACK_MADE)
    set_budgets(play, actor, **dict.fromkeys(spent, 0))


def _require_timely(scene: Scene, actor: str, verb: Verb) -> None:
    if not budget(scene, actor, FREE):
        scene.refuse("turn-given-up", name=actor)
    if FIRST in verb.tags and not budget(scene, actor, NOTHING_DONE):
        scene.refuse("must-come-first", name=actor, verb=scene.verb_name(verb.id))
    if BEFORE_ATTACKING in verb.tags and not budget(scene, actor, NO_ATTACK_MADE):
        scene.refuse("after-attacking", name=actor, verb=scene.verb_name(verb.id))


def _actions_for(scene: Scene, actor: str, cost: str) -> list[str]:
    if cost == FREE:
        return []
    if cost == MOVE:
        return [MOVE] if budget(scene, actor, MOVE) else [STANDARD]
    if cost == STANDARD:
        return [STANDARD]
    return [MOVE, STANDARD]


def _refuse_cost(scene: Scene, actor: str, verb: Verb, cost: str) -> NoReturn:
    text = scene.rules.text
    left = next((action for action in (STANDARD, MOVE) if budget(scene, actor, action)), FREE)
    scene.refuse(
        "surprise-round" if is_surprise_round(scene) else "no-action-left",
        verb=scene.verb_name(verb.id),
        cost=text(f"cost.{cost}"),
        left=text(f"left.{left}", name=actor),
    )
