"""What a reading may not leave over, because it would have changed the line."""

from ...rules.verbs import HOSTILE
from .figures import FIGURES
from .reading import Reading
from .sentence import Mention
from .templates import Template
from .weapons import is_anothers

_NEVER_LEFT_CUES = ("condition", "except", "miss", "if-it-hits")
_NEVER_LEFT_WORDS = ("secret", "advantage", "disadvantage", "half", "initiative", "each-turn", "level")
_WITH_A_CAUSE = ("damage", "heal", "apply", "clear", "give")  # `Ana heals Beto` has no place for Ana


def require_nothing_lost(reading: Reading) -> None:
    for mention in reading.clause.longest_left():
        if mention.kind == "number" and reading.verb.id == "attack":
            raise reading.refusal("bare-number", number=mention.value)
        if _is_never_left(reading, mention):
            raise reading.misfit(mention.first, mention.last)


def _is_never_left(reading: Reading, mention: Mention) -> bool:
    clause = reading.clause
    if mention.kind in FIGURES or mention.kind == "quote":
        return True
    if mention.kind == "cue":
        if (reading.verb.id, mention.value) in (("apply", "harm"), ("next", "round")):
            return True
        is_own_denial = mention.value == "denial" and mention.first in clause.part(reading.mention.first)
        return (is_own_denial and mention.first < reading.mention.last) or (
            mention.value in _NEVER_LEFT_CUES and not clause.is_purpose(mention.first)
        )
    if clause.is_set_aside(mention.first) or clause.is_purpose(mention.first):
        return False
    if mention.kind == "word":
        return mention.value in _NEVER_LEFT_WORDS or (
            clause.sentence.is_stat(mention) and reading.verb.id in _WITH_A_CAUSE
        )
    if mention.kind == "person":
        return not _is_a_bystander(reading, mention)
    if mention.kind == "weapon":  # a second one, or the sign of a verb that was not found
        is_unsure = reading.verb.id == "move" and reading.mention.kind == "implied"
        return is_unsure or (reading.verb.id == "attack" and not is_anothers(reading, mention))
    if mention.kind == "condition":
        is_said_of_it = mention.first in clause.part(reading.mention.first) and not (
            clause.is_noun(mention)
            or clause.is_scenery(mention.first + 1)
            or clause.is_scenery(mention.first)
        )
        return is_said_of_it or (
            reading.verb.cost is None and reading.verb.id not in (*_WITH_A_CAUSE, "check")
        )
    if mention.kind == "pointer":
        return reading.mention.kind != "synonym" and reading.verb.id != "apply"
    if mention.kind == "power":
        return not (reading.verb.id in _WITH_A_CAUSE and clause.is_a_cause(mention))
    return mention.kind == "synonym" and _is_another_action(reading, mention)


def _is_a_bystander(reading: Reading, person: Mention) -> bool:
    """One whom the line can do without: a landmark, an owner, a cause, or one who is named twice."""
    sentence, verb = reading.sentence, reading.verb.id
    if sentence.cue_before(person.first, "source", "place", "agent") or sentence.key(person.last + 1) == "'s":
        return True
    if set(person.names) <= {*reading.actors, *reading.named}:
        return True
    if verb == "start":  # those who are surprised, or all who roll
        return bool(reading.given) or len(person.names) == len(reading.scope.names.all)
    if verb == "check":  # whom one tries to persuade
        return bool(reading.given)
    return verb in _WITH_A_CAUSE and person.first < reading.mention.first and _has_a_verb(reading, person)


def _has_a_verb(reading: Reading, person: Mention) -> bool:
    clause = reading.clause
    return reading.sentence.is_cue(person.last + 1, "and") or any(
        at > person.last and (at in clause.taken or not clause.is_small(at))
        for at in clause.part(person.first)
    )


def _is_another_action(reading: Reading, mention: Mention) -> bool:
    """A blow or a fall that is told with its damage is only the cause of that."""
    clause, verb = reading.clause, reading.scope.rules.verbs[Template(mention.value).verb]
    is_near = reading.mention.first in clause.part(mention.first)
    if {verb.id, reading.verb.id} == {"start", "next"}:  # a new round starts no fight
        return verb.id == "next"
    is_a_thing = clause.is_noun(mention) or mention.first - 1 in clause.unknown()  # `by the cliff edge`
    if (is_a_thing and clause.is_scenery(mention.first)) or verb.id in ("check", "use", "roll"):
        return False
    if clause.is_noun(mention):
        return is_near and reading.verb.has_actor and HOSTILE in verb.tags
    if reading.verb.id == "next" and reading.given:  # `new round` tells of nothing else
        return True
    if reading.verb.has_actor:  # but for a verb that only leads up to it: `goes to hide`, `encaja un hachazo`
        is_light = verb.id in ("move", "next") or clause.is_noun(reading.mention)
        leads_up = is_light or reading.sentence.is_cue(mention.first, "intent")
        return not (is_near and mention.first < reading.mention.first and leads_up)
    is_a_cause = HOSTILE in verb.tags or verb.id in ("move", "next")
    return not is_a_cause or (is_near and reading.verb.id != "damage")
