"""An action that is kept ready, and the `react` that sets it off."""

from collections.abc import Collection

from msgspec.structs import replace

from ...events import Action, Effect
from . import effects
from .acting import require_started, take_in
from .conditions import Condition
from .play import Play, actor_of
from .scene import Scene
from .verbs import AIMED

REACTION = "[LINE|[at|to|against] (CELL|LENGTH|CROWD)]"
"""The grammar of all that `reaction_for` takes."""


class Readied(Condition):
    id = "readied"
    listed = False


def reaction_for(play: Play, action: Action) -> Action:
    """What was readied, at any target that `react` names; or else the line within `react`."""
    require_started(play)
    readied, reaction = play.find(actor_of(action), Readied), action.inner
    if reaction is None:
        reaction = _take_readied(play, readied, action)
    elif readied and readied.action and _completes(play, reaction, readied.action):
        reaction = _take_readied(play, readied, reaction)
    if _lacks_target(play, reaction):
        play.refuse("react-at-what", name=action.actor, verb=play.verb_name(reaction.verb))
    take_in(play, reaction)
    return reaction


def _target_slots(scene: Scene, action: Action) -> list[str]:
    """Those that its verb's grammar begins with."""
    if action.power:
        return ["CROWD", "CELL"]
    found = scene.rules.verbs[action.verb]
    return found.grammar.split()[0].strip("()").split("|") if AIMED in found.tags else []


def _has_target(action: Action, slots: Collection[str]) -> bool:
    said = {
        "NAME": len(action.targets) == 1,
        "CROWD": bool(action.targets),
        "CELL": action.cell is not None,
        "LENGTH": action.length is not None or bool(action.towards or action.away_from),
    }
    return any(said[slot] for slot in slots)


def _lacks_target(scene: Scene, action: Action) -> bool:
    """A power says for itself whether it needs one."""
    slots = _target_slots(scene, action)
    return bool(slots) and not action.power and not _has_target(action, slots)


def _completes(scene: Scene, said: Action, kept: Action) -> bool:
    """Whether the two are one action, of which one leaves the target to the other."""
    if said.power or kept.power:
        return said.power == kept.power
    return said.verb == kept.verb and (_lacks_target(scene, said) or _lacks_target(scene, kept))


def _take_readied(play: Play, readied: Effect | None, said: Action) -> Action:
    """What is said as it goes off, such as the target or the range by then, stands over what was readied."""
    if readied is None or readied.action is None:
        play.refuse("nothing-readied", name=said.actor)
    effects.end(play, readied, "used")
    kept = readied.action
    if said.targets or said.cell or said.length is not None:
        slots = _target_slots(play, kept)
        if not _has_target(said, slots):
            code = "react-at-what" if slots else "react-at-nothing"
            play.refuse(code, name=said.actor, verb=play.verb_name(kept.verb))
        kept = replace(kept, targets=said.targets, cell=said.cell, length=said.length)
    if said.verb == kept.verb:  # those of `react` itself have been taken in already
        kept = replace(kept, modifiers=kept.modifiers + said.modifiers, edges=kept.edges + said.edges)
    return replace(
        kept,
        words=said.words or kept.words,
        weapon=said.weapon or kept.weapon,
        swap=said.swap or kept.swap,
        range=kept.range if said.range is None else said.range,
    )
