"""Guardia defensiva, asistir, preparar una acción, and reactions."""

from ....engine.rules import (
    ADVANTAGE,
    ATTACK,
    DISADVANTAGE,
    OWN,
    REACTION,
    AfterRoll,
    BeforeRoll,
    Check,
    Condition,
    Contents,
    LineReader,
    Play,
    Readied,
    Scene,
    Slot,
    Verb,
    actor_of,
    effects,
    on,
    reaction_for,
    verb,
)
from ....events import Action
from ..economy import ACTION, react_with
from ..hands import require_no_component, weapon_for
from ..rolls import bonus
from ..tags import D20, OWN_TURN
from .attack import attack_bonus


class Guarding(Condition):
    id = "guarding"
    exposes = {ATTACK: DISADVANTAGE}


class Assisted(Condition):
    """Its details say with what. An ability covers its skills and manoeuvres, but not attacks."""

    id = "assisted"
    stacks = True

    @on(BeforeRoll)
    def help(self, scene: Scene, moment: BeforeRoll) -> None:
        if self._covers(moment.check):
            moment.add(self.as_edge(ADVANTAGE))

    @on(AfterRoll)
    def use_up(self, play: Play, moment: AfterRoll) -> None:
        if self._covers(moment.check):
            effects.end(play, self.effect, "used")

    def _covers(self, check: Check) -> bool:
        if not self.effect.details:  # the game master's, for whatever comes next
            return D20 in check.tags
        task = self.effect.details[0]
        return task == ATTACK if ATTACK in check.tags else task in check.tags


@verb("guard", "", ACTION)
def guard(play: Play, action: Action) -> None:
    name = actor_of(action)
    effects.apply(play, name, Guarding, expiry=effects.until_next_turn_of(name))


def _helped_with(reader: LineReader) -> bool:
    return reader.set("subject", reader.keyword(ATTACK)) or reader.read("STAT")


@verb("assist", "NAME TASK", ACTION, slots={"TASK": Slot(_helped_with)})
def assist(play: Play, action: Action) -> None:
    name, ally, task = actor_of(action), action.target, action.subject or ""
    if ally == name or play.are_enemies(name, ally):
        play.refuse("not-an-ally", name=name, target=ally)
    if (modifier := _own_modifier(play, action, task)) <= 0:
        play.refuse("cannot-assist", name=name, task=play.word(task), modifier=modifier)
    effects.apply(play, ally, Assisted, source=name, details=(task,), expiry=effects.until_next_turn_of(name))


def _own_modifier(scene: Scene, action: Action, task: str) -> int:
    """For an attack, the helper's whole bonus with the weapon in hand."""
    name = actor_of(action)
    if task == ATTACK:
        return sum(part.value for part in attack_bonus(scene, name, weapon_for(scene, action)))
    return bonus(scene, name, task).value


def _as_reaction(scene: Scene, action: Action) -> Verb:
    found = scene.rules.verbs[action.verb]
    if found.cost is None or OWN_TURN in found.tags:
        scene.refuse("not-a-reaction", verb=scene.verb_name(action.verb))
    return found


@verb("ready", "LINE when TEXT", ACTION, OWN_TURN)
def ready(play: Play, action: Action) -> None:
    assert action.inner is not None
    if _as_reaction(play, action.inner).cost != ACTION:
        require_no_component(play, action.inner)
    weapon_for(play, action.inner)  # refuses now a weapon that it would lack then
    effects.end_all(play, actor_of(action), Readied, "replaced")
    effects.apply(play, actor_of(action), Readied, action=action.inner, text=action.text)


@verb("react", REACTION, None, OWN, needs_actor=True)
def react(play: Play, action: Action) -> None:
    """It plays what was readied, at any target named. With a line of its own, it plays a talent's action."""
    reaction = reaction_for(play, action)
    react_with(play, _as_reaction(play, reaction), reaction)


CONTENTS: Contents = (Guarding, Assisted, Readied, guard, assist, ready, react)
