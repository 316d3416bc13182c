"""Guardia defensiva, asistir, preparar una acción, and reactions."""

from collections.abc import Iterable

from msgspec.structs import replace

from .....events import Action, Effect
from ....lines.reader import Reader
from ....lines.slots import SLOTS
from ....rules import effects
from ....rules.acting import require_started, take_in
from ....rules.checks import ATTACK, Check
from ....rules.play import Play, actor_of
from ....rules.scene import Scene
from ....rules.units import ADVANTAGE, DISADVANTAGE, OWN, Factor, Verb, edge_of, verb
from ..economy import ACTION, react_with
from ..hooks import D20, OWN_TURN, Rule
from ..rolls import bonus
from .attack import attack_bonus, weapon_for


class Guarding(Rule):
    id = "guarding"
    exposes = {ATTACK: DISADVANTAGE}


class Assisted(Rule):
    """Its details say with what. An ability covers its skills and manoeuvres, but not attacks."""

    id = "assisted"
    stacks = True

    def own_roll(self, scene: Scene, effect: Effect, check: Check) -> Iterable[Factor]:
        if self._covers(effect, check):
            yield edge_of(effect, ADVANTAGE)

    def rolled(self, play: Play, effect: Effect, check: Check) -> None:
        if self._covers(effect, check):
            effects.end(play, effect, "used")

    def _covers(self, effect: Effect, check: Check) -> bool:
        if not effect.details:  # the game master's, for whatever comes next
            return D20 in check.tags
        return effect.details[0] in check.tags and (effect.details[0] == ATTACK) == (ATTACK in check.tags)


class Readied(Rule):
    id = "readied"
    listed = False


@verb("guard", "", ACTION)
def guard(play: Play, action: Action) -> None:
    name = actor_of(action)
    effects.apply(play, name, Guarding, expiry=effects.until_next_turn_of(name))


def _helped_with(reader: Reader) -> bool:
    return reader.set("subject", reader.keyword(ATTACK)) or SLOTS["STAT"](reader)


@verb("assist", "NAME TASK", ACTION, slots={"TASK": _helped_with})
def assist(play: Play, action: Action) -> None:
    name, ally, task = actor_of(action), action.target, action.subject or ""
    if ally == name or play.are_enemies(name, ally):
        play.refuse("not-an-ally", name=name, target=ally)
    own = (
        attack_bonus(play, name, weapon_for(play, name, action.weapon))[1]
        if task == ATTACK
        else [bonus(play, name, task)]
    )
    if (modifier := sum(part.value for part in own)) <= 0:
        play.refuse("cannot-assist", name=name, task=play.word(task), modifier=f"{modifier:+}")
    effects.apply(play, ally, Assisted, source=name, details=(task,), expiry=effects.until_next_turn_of(name))


def _as_reaction(scene: Scene, action: Action) -> Verb:
    found = scene.rules.verbs[action.verb]
    if found.cost != ACTION or OWN_TURN in found.tags:
        scene.refuse("not-a-reaction", verb=scene.verb_name(action.verb))
    return found


@verb("ready", "LINE when TEXT", ACTION, OWN_TURN)
def ready(play: Play, action: Action) -> None:
    assert action.inner is not None
    _as_reaction(play, action.inner)
    effects.end_all(play, actor_of(action), Readied, "replaced")
    effects.apply(play, actor_of(action), Readied, action=action.inner, text=action.text)


@verb("react", "[LINE]", None, OWN, needs_actor=True)
def react(play: Play, action: Action) -> None:
    require_started(play)
    reaction = action.inner
    if reaction is None:
        readied = play.find(actor_of(action), Readied)
        if readied is None or readied.action is None:
            play.refuse("nothing-readied", name=action.actor)
        effects.end(play, readied, "used")
        # What is said as it goes off, such as the range by then, stands over what was readied.
        said = {clause: value for clause in ("weapon", "range", "swap") if (value := getattr(action, clause))}
        reaction = replace(readied.action, **said)
    take_in(play, reaction)
    react_with(play, _as_reaction(play, reaction), reaction)
