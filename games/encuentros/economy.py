"""What a turn allows: one action with one component, its speed in movement, and a reaction a round."""

from typing import NoReturn

from ...engine.rules import (
    MOUNTED,
    Allowance,
    Condition,
    Contents,
    Play,
    Scene,
    Verb,
    actor_of,
    budget,
    carry_out,
    effects,
    gear,
    require_able,
    set_budgets,
)
from ...events import Action
from . import hands
from .sheet import fields_of
from .tags import FETCHES, NO_REACTION
from .vitality import SPEED_LOST_BY_POINT, fatigue_of

# What a verb costs. The first two are also the budgets of a turn.
ACTION, MOVEMENT, FREE = "action", "movement", "free"
SPEED = "speed"  # a turn keeps the one that it began with, so a change counts from the next


class Reacted(Condition):
    """It has spent this round's reaction."""

    id = "reacted"
    listed = False


def rested_speed(scene: Scene, name: str) -> int:
    fields = fields_of(scene, name)
    return fields.mount_speed if scene.has(name, MOUNTED) else fields.speed


def whole_turn(scene: Scene, name: str) -> dict[str, int]:
    speed = max(0, rested_speed(scene, name) - SPEED_LOST_BY_POINT * fatigue_of(scene, name))
    return {ACTION: 1, MOVEMENT: speed, SPEED: speed}


def has_open_turn(scene: Scene, name: str) -> bool:
    return name in scene.state.budgets.left


def spend_action(play: Play, name: str) -> None:
    if not budget(play, name, ACTION) and not play.forced:
        play.refuse("one-action", name=name)
    set_budgets(play, name, action=0)


def allowance_of(play: Play, name: str) -> Allowance | None:
    """Outside its turn, a move is a reaction, which has a whole speed of its own."""
    left = budget(play, name, MOVEMENT) if has_open_turn(play, name) else whole_turn(play, name)[MOVEMENT]

    def refuse(cost: int) -> NoReturn:
        play.refuse("too-far", name=name, needs=play.length(cost), has=play.length(left))

    return None if play.forced else Allowance(left, refuse)


def spend_movement(play: Play, name: str, cost: int) -> None:
    if (allowance := allowance_of(play, name)) and cost > allowance.most:
        allowance.refuse(cost)
    if has_open_turn(play, name):
        set_budgets(play, name, movement=budget(play, name, MOVEMENT) - cost)


def _spend_reaction(play: Play, name: str) -> None:
    """One a round, outside its own turn."""
    if play.forced:
        return
    if has_open_turn(play, name):
        play.refuse("reaction-in-own-turn", name=name)
    if play.find(name, Reacted):
        play.refuse("one-reaction", name=name)
    effects.apply(play, name, Reacted, expiry=effects.UNTIL_ROUND_ENDS)


def react_with(play: Play, verb: Verb, action: Action) -> None:
    name = actor_of(action)
    require_able(play, verb, action)
    if play.has(name, NO_REACTION):
        play.refuse("cannot-react", name=name)
    _spend_reaction(play, name)
    perform(play, verb, action)


def perform(play: Play, verb: Verb, action: Action) -> None:
    """A verb with its one component: a change of weapon before it, or a `swap` after it."""
    name = actor_of(action)
    if verb.cost_of(play, action) != ACTION:
        hands.require_no_component(play, action)
    before = None if FETCHES in verb.tags else hands.drawn_for(play, action)
    after = hands.swapped_after(play, action)
    if before is not None and after is not None:
        play.refuse("one-component")
    if before is not None:
        gear.hold(play, name, before)
    carry_out(play, verb, action)
    if after is not None:
        gear.hold(play, name, after)


CONTENTS: Contents = (Reacted,)
