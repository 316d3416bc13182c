"""What a turn allows: one action with one component, its speed in movement, and a reaction a round."""

from ....events import Action
from ...rules import effects, gear
from ...rules.acting import budget, carry_out, require_able, set_budgets
from ...rules.play import Play, actor_of
from ...rules.scene import Scene
from ...rules.units import MOUNTED, Verb
from .hooks import NO_REACTION, Rule
from .sheet import FOOT, fields_of
from .vitality import fatigue_of

ACTION, MOVEMENT, FREE = "action", "movement", "free"
SLOWED_BY_FATIGUE = 5 * FOOT


class Reacted(Rule):
    id = "reacted"
    listed = False


def whole_turn(scene: Scene, name: str) -> dict[str, int]:
    """The turn keeps the `speed` that it began with: a change counts from the next."""
    fields = fields_of(scene, name)
    base = fields.mount_speed if scene.has(name, MOUNTED) else fields.speed
    speed = max(0, base - SLOWED_BY_FATIGUE * fatigue_of(scene, name))
    return {ACTION: 1, MOVEMENT: speed, "speed": speed}


def spend_action(play: Play, name: str) -> None:
    if not play.forced and not budget(play, name, ACTION):
        play.refuse("one-action", name=name)
    set_budgets(play, name, action=0)


def spend_movement(play: Play, name: str, cost: int) -> None:
    left = budget(play, name, MOVEMENT)
    if cost > left and not play.forced:
        play.refuse("too-far", name=name, needs=play.length(cost), has=play.length(left))
    set_budgets(play, name, movement=left - cost)


def react_with(play: Play, verb: Verb, action: Action) -> None:
    name = actor_of(action)
    require_able(play, verb, action)
    if play.has(name, NO_REACTION):
        play.refuse("cannot-react", name=name)
    if not play.forced:
        if name in play.table.budgets.left:
            play.refuse("reaction-in-own-turn", name=name)
        if play.find(name, Reacted):
            play.refuse("one-reaction", name=name)
        effects.apply(play, name, Reacted, expiry=effects.UNTIL_ROUND_ENDS)
    perform(play, verb, action)


def perform(play: Play, verb: Verb, action: Action) -> None:
    """An action with its one component: a change of weapon before it, or a `swap` after it."""
    name = actor_of(action)
    changes = "WEAPON" not in verb.grammar and _is_change(play, name, action.weapon)
    if (changes or action.swap) and verb.cost != ACTION:
        play.refuse("component-needs-action")
    if changes and action.swap:
        play.refuse("one-component")
    if action.swap in play.table.gear.weapons or (action.swap and f"weapon.{action.swap}" in play.rules.text):
        _is_change(play, name, action.swap)
    if changes and action.weapon:
        gear.hold(play, name, (action.weapon,))
    carry_out(play, verb, action)
    if action.swap:
        gear.hold(play, name, () if action.swap == gear.UNARMED else (action.swap,))


def _is_change(scene: Scene, name: str, weapon: str | None) -> bool:
    """Refuses a weapon that is not carried. Fists and areas need no hand."""
    if weapon is None or weapon == gear.UNARMED:
        return False
    return gear.carried(scene, name, weapon).kind != "area" and weapon not in scene.table.gear.holding[name]
