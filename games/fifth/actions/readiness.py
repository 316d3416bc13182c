"""Readying an action, and reactions that the table declares."""

from ....engine.rules import (
    OWN,
    REACTION,
    Contents,
    Play,
    Readied,
    Scene,
    Verb,
    actor_of,
    carry_out,
    effects,
    powers,
    reaction_for,
    require_able,
    verb,
)
from ....events import Action
from .. import economy
from ..magic.casting import Spellcasting
from ..reactions import spend_reaction
from ..speed import give_movement, speed_of
from ..tags import ACTION, MOVEMENT, OWN_TURN


def _as_reaction(scene: Scene, action: Action) -> Verb:
    found = scene.rules.verbs[action.verb]
    if found.cost is None or OWN_TURN in found.tags:
        scene.refuse("not-a-reaction", verb=scene.verb_name(action.verb))
    return found


@verb("ready", "LINE when TEXT", ACTION, OWN_TURN)
def ready(play: Play, action: Action) -> None:
    """A spell is paid for now, and held by concentration."""
    name, inner = actor_of(action), action.inner
    assert inner is not None
    if _as_reaction(play, inner).cost_of(play, inner) not in (ACTION, MOVEMENT):
        play.refuse("not-a-reaction", verb=play.power_name(inner.power or inner.verb))
    effects.end_all(play, name, Readied, "replaced")
    holder = None
    if inner.verb == powers.CAST:
        inner, holder = Spellcasting(play, inner).hold()
    if inner is None:
        return
    until = effects.until_next_turn_of(name)
    effects.apply(
        play, name, Readied, action=inner, text=action.text, expiry=until, source=name, parent=holder
    )


@verb("react", REACTION, None, OWN, needs_actor=True)
def react(play: Play, action: Action) -> None:
    """With a line of its own it is any reaction that the table allows, such as an attack without a map."""
    name, reaction = actor_of(action), reaction_for(play, action)
    found = _as_reaction(play, reaction)
    require_able(play, found, reaction)
    if not play.forced:
        spend_reaction(play, name)
    if found.cost == MOVEMENT:
        give_movement(play, name, speed_of(play, name))
    carry_out(play, found, economy.with_weapon(play, reaction))


CONTENTS: Contents = (Readied, ready, react)
