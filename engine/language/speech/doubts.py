"""How doubtful a reading is, by what it leaves over. What cannot be left over refuses it."""

from collections.abc import Iterator

from ...errors import Refused, did_you_mean
from ...rules.verbs import HOSTILE
from ..grammar import Usage
from .arguments import is_anothers, stats_of
from .clause import Clause
from .figures import FIGURES
from .reading import Reading
from .sentence import Mention
from .templates import Template

# The more particular a verb, the less likely that it was said in passing: `stabs to disarm` is a disarm.
_VERB_LEFT = {"attack": 5, "move": 4, "use": 2, "roll": 2, "next": 1}
_PARTICULAR_VERB_LEFT, _GENERAL_VERB = 8, 0.25
_AS_A_NOUN, _AS_A_PURPOSE, _AS_SCENERY = 0.75, 0.7, 0.1
_LEFT = {
    "power": 9,
    "stat": 7,
    "person": 4,
    "someone": 2,
    "manner": 4,
    "condition": 3,
    "weapon": 2,
    "kind": 1,
}
_UNKNOWN_WORD, _SPLIT_PHRASE = 0.1, 4
_OF_THE_VERB = {"synonym": 0, "manner": 0.5, "implied": 1, "vague": 2}
_NEVER_LEFT_CUES = ("condition", "except", "miss", "if-it-hits")
_NEVER_LEFT_WORDS = ("secret", "advantage", "disadvantage", "half", "initiative", "each-turn")
_WITH_A_CAUSE = ("damage", "heal", "apply", "clear", "give")  # `Ana heals Beto` has no place for Ana


def doubt_of(reading: Reading) -> float:
    """Raises Refused if a word is left over that would have changed the line."""
    _require_sure_verb(reading)
    _require_known_weapon(reading)
    weights: dict[int, float] = {}
    for mention in reading.clause.longest_left():
        if mention.kind == "number" and reading.verb.id == "attack":
            raise reading.refusal("bare-number", number=mention.value)
        if _is_never_left(reading, mention):
            raise _misfit(reading, mention.first, mention.last)
        weights[mention.first] = max(weights.get(mention.first, 0), _weight(reading, mention))
    own: float = _SPLIT_PHRASE * any(_split_phrases(reading))
    own += _OF_THE_VERB[reading.mention.kind] - len(reading.mention.places) * _UNKNOWN_WORD
    own += _GENERAL_VERB if reading.verb.id in _VERB_LEFT and reading.mention.kind == "synonym" else 0
    return own + sum(weights.values()) + _UNKNOWN_WORD * len(reading.clause.unknown())


def _split_phrases(reading: Reading) -> Iterator[Mention]:
    """Other verbs' phrases of which it has used only a part, such as the `hand` of `lends Beto a hand`."""
    clause = reading.clause
    for each in clause.mentions:
        is_split = not clause.taken.isdisjoint(each.places) and not clause.taken.issuperset(each.places)
        if each.kind == "synonym" and is_split and Template(each.value).verb != reading.verb.id:
            yield each


def _weight(reading: Reading, mention: Mention) -> float:
    clause, kind = reading.clause, mention.kind
    if _is_a_stat(clause, mention):
        kind = "stat"
    weight: float = _LEFT.get(kind, 0)
    if kind == "person" and reading.verb.id == "heal":  # the healer has no other line
        return 0
    if kind == "synonym":
        weight = _VERB_LEFT.get(Template(mention.value).verb, _PARTICULAR_VERB_LEFT)
        if clause.is_noun(mention):
            weight *= _AS_SCENERY if clause.is_scenery(mention.first) else _AS_A_NOUN
    if clause.is_set_aside(mention.first):
        return weight * _AS_SCENERY
    return weight * _AS_A_PURPOSE if clause.is_purpose(mention) else weight


def _is_never_left(reading: Reading, mention: Mention) -> bool:
    clause = reading.clause
    if mention.kind in FIGURES or mention.kind == "quote":
        return True
    if mention.kind == "cue":
        if (reading.verb.id, mention.value) in (("apply", "harm"), ("next", "round")):
            return True
        is_own_denial = mention.value == "denial" and mention.first in clause.part(reading.mention.first)
        return (is_own_denial and mention.first < reading.mention.last) or (
            mention.value in _NEVER_LEFT_CUES and not clause.is_purpose(mention)
        )
    if clause.is_set_aside(mention.first) or clause.is_purpose(mention):
        return False
    if mention.kind == "word":
        return mention.value in _NEVER_LEFT_WORDS or (
            _is_a_stat(clause, mention) and reading.verb.id in _WITH_A_CAUSE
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
    return mention.kind == "power" or (mention.kind == "synonym" and _is_another_action(reading, mention))


def _is_a_stat(clause: Clause, mention: Mention) -> bool:
    sentence = clause.sentence
    return (
        mention.kind == "word" and mention.value in stats_of(sentence) and not sentence.is_particle(mention)
    )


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
    is_a_thing = clause.is_noun(mention) or mention.first - 1 in clause.unknown()  # `by the cliff edge`
    if (is_a_thing and clause.is_scenery(mention.first)) or verb.id in ("check", "use", "roll"):
        return False
    if clause.is_noun(mention):
        return is_near and reading.verb.has_actor and HOSTILE in verb.tags
    if reading.verb.has_actor:  # but for a verb that only leads up to it: `goes to hide`, `encaja un hachazo`
        is_light = verb.id in ("move", "next") or clause.is_noun(reading.mention)
        leads_up = is_light or reading.sentence.is_cue(mention.first, "intent")
        return not (is_near and mention.first < reading.mention.first and leads_up)
    is_a_cause = HOSTILE in verb.tags or verb.id in ("move", "next")
    return not is_a_cause or (is_near and reading.verb.id != "damage")


def _require_sure_verb(reading: Reading) -> None:
    """A vague or implied verb must not stand in for an unknown one, nor a name for an unknown object."""
    clause, mention, sentence = reading.clause, reading.mention, reading.sentence
    part = clause.part(mention.first)
    unknown = [at for at in clause.unknown() if at in part]
    is_sure = mention.kind == "synonym" and not (clause.is_noun(mention) and clause.is_scenery(mention.first))
    is_sure = is_sure and not (
        clause.is_noun(mention) and reading.verb.cost and HOSTILE not in reading.verb.tags
    )
    telling = [at for at in clause.unknown() if not clause.is_harmless(at)]
    if not is_sure and telling[1:]:
        raise _no_verb(reading, telling[0])
    if not is_sure and not _tells_its_verb(reading):
        has_arguments = reading.named or len(clause.taken - set(mention.places)) > len(reading.actors) + 1
        for at in unknown:
            if not (has_arguments and clause.is_harmless(at)):
                raise _no_verb(reading, at)
    if _lacks_its_sign(reading, is_sure):
        raise _misfit(reading, mention.first, mention.last)
    if reading.named and reading.verb.has_actor:
        people = {each.first for each in sentence.of_kind("person") if each.first < mention.first}
        for at in unknown:
            is_object = at == mention.last + 2 and sentence.is_cue(at - 1, "article", "possessive")
            is_the_verb = (
                is_sure
                and not clause.is_scenery(at)
                and (at + 1 + sentence.is_cue(at + 1, "article")) in people
            )
            if (is_object and not clause.is_scenery(at)) or is_the_verb or sentence.key(at - 1) == "'s":
                raise _misfit(reading, at, at)


def _lacks_its_sign(reading: Reading, is_sure: bool) -> bool:
    """`shoots … out of` disarms only with a weapon in sight, and who `falls 10 feet` does not walk them."""
    clause, mention = reading.clause, reading.mention
    if "lost" in reading.given and (not is_sure or mention.places[1:]):
        return not any(each.kind == "weapon" or each.value == "held" for each in clause.mentions)
    is_overlooked = any(each.first in clause.part(mention.first) for each in clause.left("vague"))
    return not is_sure and is_overlooked and reading.verb.id in ("move", "attack", "throw")


def _tells_its_verb(reading: Reading) -> bool:
    """Whatever else is said, a power is cast at someone, a stat is checked, and damage is taken."""
    verb, side_of, clause = reading.verb.id, reading.scope.state.combatants.side_of, reading.clause
    if verb == "attack" and reading.mention.kind == "implied" and reading.actors and reading.named:
        is_a_means = reading.sentence.cue_before(reading.mention.first, "with") is not None
        return is_a_means and side_of[reading.actors[0]] != side_of[reading.named[0]]
    if verb == "move":  # `wades 10 feet`
        return reading.mention.kind == "implied" and any(
            at < reading.mention.first for at in clause.unknown()
        )
    is_harm = any(each.value == "harm" for each in clause.mentions)
    return verb == "check" or (verb == "cast" and bool(reading.named)) or (verb == "damage" and is_harm)


def _require_known_weapon(reading: Reading) -> None:
    """`with the bazooka` is no scenery."""
    clause, sentence = reading.clause, reading.sentence
    if reading.verb.id != "attack":
        return
    for at in clause.unknown():
        if sentence.cue_before(at, "with") and not any(
            clause.taken & {*m.places} for m in sentence.of_kind("weapon")
        ):
            word = sentence.said(at, at)
            known = [each.text for each in sentence.text.spellings("weapon")]
            raise reading.refusal("unknown-weapon", word=word, guess=did_you_mean(word, known))


def _misfit(reading: Reading, first: int, last: int) -> Refused:
    usage = Usage(reading.sentence.text, reading.verb.id, reading.verb.grammar)
    return reading.refusal("not-understood", word=reading.sentence.said(first, last), guess="", usage=usage)


def _no_verb(reading: Reading, at: int) -> Refused:
    return reading.refusal("unknown-verb", word=reading.sentence.said(at, at), guess="")
