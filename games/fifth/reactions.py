"""The one reaction between two turns, and asking whether to spend it."""

from attrs import evolve

from ...engine.rules import YES_OR_NO, Choice, Condition, Contents, Play, Scene, common_name, effects
from .sheet import fields_of
from .tags import INCAPACITATED, NO_REACTION

USE_POWER = Choice("use-power", YES_OR_NO, default="no", private=True, keeps_dice=("no",))
ANSWER_WITH = evolve(USE_POWER, id="reaction")
OPPORTUNITY = evolve(USE_POWER, id="opportunity-attack")
DEFEND = evolve(USE_POWER, id="defend", keeps_dice=YES_OR_NO)  # with what rolls nothing


class Reacted(Condition):
    id = "reacted"
    listed = False


def can_react(scene: Scene, name: str) -> bool:
    is_barred = scene.has(name, INCAPACITATED) or scene.has(name, NO_REACTION)
    return scene.state.initiative.round is not None and not (is_barred or scene.find(name, Reacted))


def might_react(scene: Scene, name: str) -> bool:
    return fields_of(scene, name).reactions != "never" and can_react(scene, name)


def spend_reaction(play: Play, name: str) -> None:
    if play.find(name, Reacted):
        play.refuse("one-reaction", name=name)
    if not can_react(play, name):
        play.refuse("cannot-react", name=name)
    effects.apply(play, name, Reacted, expiry=effects.until_next_turn_of(name))


def agrees(play: Play, choice: Choice, name: str, about: str | None, power: str | None = None) -> bool:
    """By its standing answer, if it has one."""
    if (standing := fields_of(play, name).reactions) != "ask":
        return standing == "always"
    return play.choose(choice, name, about, power and common_name(power)) == "yes"


def reacts(play: Play, choice: Choice, name: str, about: str | None, power: str) -> bool:
    """Offers a reaction, and spends it if that is taken up."""
    if is_taken := can_react(play, name) and agrees(play, choice, name, about, power):
        spend_reaction(play, name)
    return is_taken


CONTENTS: Contents = (USE_POWER, ANSWER_WITH, OPPORTUNITY, DEFEND, Reacted)
