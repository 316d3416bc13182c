"""The weapon that a clause names, or that its verb suggests."""

from ....events.text import common_name
from ...rules.gear import UNARMED
from .reading import Reading
from .sentence import Mention


def weapon(reading: Reading) -> str | None:
    """The one that is named, or the one that the verb suggests: a shot needs something that shoots."""
    clause = reading.clause
    own = [each for each in clause.free("weapon") if not is_anothers(reading, each)]
    for mention in sorted(own, key=lambda each: each.first < reading.mention.last):
        if found := _choose(reading, mention.value):
            clause.take(*(each for each in own if each.value == mention.value))
            return found
    suggested = [each.weapon for each in reading.templates if each.weapon]
    suggested.sort(key=lambda choices: choices.split("|")[0] not in reading.scope.weapons)  # before a kind
    return next(filter(None, (_choose(reading, choices) for choices in suggested)), None)


def is_anothers(reading: Reading, mention: Mention) -> bool:
    """`Jones's rifle`; and what one is disarmed of is never what does it."""
    sentence = reading.sentence
    is_lost = "lost" in reading.given and not sentence.cue_before(mention.first, "with")
    owners = [each for each in sentence.of_kind("person") if each.last == mention.first - 2]
    is_owned = sentence.key(mention.first - 1) == "'s" and all(
        each.names != reading.actors for each in owners
    )
    return is_lost or is_owned


def _choose(reading: Reading, choices: str) -> str | None:
    """Of weapons and kinds of weapon, the first that the actor holds, or else carries, or lacks."""
    gear, known = reading.scope.state.gear, reading.scope.weapons
    if choices in known or choices == UNARMED:
        return choices
    at_hand = (*gear.holding.get(reading.actor or "", ()), *gear.carried.get(reading.actor or "", ()))
    for choice in choices.split("|"):
        for name in at_hand:
            if name in known and choice in (common_name(name), known[name].kind):
                return common_name(name)
    first = choices.split("|")[0]
    return first if first in (*known, UNARMED) else None


def weapon_or_held(reading: Reading) -> str | None:
    held = reading.scope.state.gear.holding.get(reading.actor or "")
    part = reading.clause.part(reading.mention.first)
    if any(at in part and not reading.clause.is_harmless(at) for at in reading.clause.unknown()) and not any(
        each.first in part for each in reading.clause.left("weapon")
    ):
        return None  # `throws caution to the wind`
    return weapon(reading) or (held[0] if held and reading.take_cue("held") else None)
