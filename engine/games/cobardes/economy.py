"""A turn: a standard and a move action, or two move actions, or one full action; free actions besides."""

from ...rules.acting import budget, set_budgets
from ...rules.play import Play
from ...rules.scene import Scene
from ...rules.units import Verb
from .hooks import ATTACKS, BEFORE_ATTACKING, FIRST

FREE, MOVE, STANDARD, FULL, MOVE_AND_STANDARD = "free", "move", "standard", "full", "move-and-standard"


def is_surprise_round(scene: Scene) -> bool:
    return scene.table.initiative.round == 0


def whole_turn(scene: Scene) -> dict[str, int]:
    """Beside the actions: `fresh` until anything is done, `stance` until an attack, and one `ride`."""
    return {STANDARD: 1, MOVE: int(not is_surprise_round(scene)), FREE: 1, "fresh": 1, "stance": 1, "ride": 1}


def pay(play: Play, actor: str, verb: Verb, cost: str) -> None:
    if play.forced:
        return
    facts = {"name": actor, "verb": play.verb_name(verb.id)}
    if not budget(play, actor, FREE):
        play.refuse("turn-given-up", **facts)
    if FIRST in verb.tags and not budget(play, actor, "fresh"):
        play.refuse("must-come-first", **facts)
    if BEFORE_ATTACKING in verb.tags and not budget(play, actor, "stance"):
        play.refuse("after-attacking", **facts)
    takes = {
        FREE: [],
        MOVE: [MOVE if budget(play, actor, MOVE) else STANDARD],
        STANDARD: [STANDARD],
    }.get(cost, [MOVE, STANDARD])
    if not all(budget(play, actor, part) for part in takes):
        left = [
            play.rules.text(f"cost.{part}") for part in (STANDARD, MOVE, FREE) if budget(play, actor, part)
        ]
        code = "surprise-round" if is_surprise_round(play) else "no-action-left"
        play.refuse(code, cost=play.rules.text(f"cost.{cost}"), left=left[:-1] or play.word("none"), **facts)
    set_budgets(
        play, actor, **dict.fromkeys([*takes, "fresh", *(["stance"] if ATTACKS in verb.tags else [])], 0)
    )
