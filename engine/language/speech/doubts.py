"""How doubtful a reading is, by what it leaves over."""

from collections.abc import Iterator

from .leftovers import require_nothing_lost
from .reading import Reading
from .sentence import Mention
from .strangers import require_no_stranger
from .templates import Template

# The more particular a verb, the less likely that it was said in passing: `stabs to disarm` is a disarm.
_VERB_LEFT = {"attack": 5, "move": 4, "use": 2, "roll": 2, "next": 1, "check": 8}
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


def doubt_of(reading: Reading) -> float:
    """Raises Refused if a word is left over that would have changed the line."""
    require_no_stranger(reading)
    require_nothing_lost(reading)
    weights: dict[int, float] = {}
    for mention in reading.clause.longest_left():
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
    if clause.sentence.is_stat(mention):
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
    return weight * _AS_A_PURPOSE if clause.is_purpose(mention.first) else weight
