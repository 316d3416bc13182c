"""Finding all that a sentence might mention, in whatever order it comes."""

from collections.abc import Iterator

from ....events.text import common_name
from ...rules.gear import UNARMED
from ...rules.powers import CAST
from ...rules.verbs import HOSTILE
from ..powers import power_names, spoken_powers
from ..scope import Scope
from ..words.fillers import singulars
from ..words.names import Names, names_of
from .figures import figures_in
from .people import people_in
from .sentence import PAUSES, Mention, Sentence
from .templates import Template
from .vocabulary import phrases_in

VERBS = ("synonym", "vague", "manner")
_WHOLE_KINDS = ("weapon", "condition", "lasting")
_WHOLE_CUES = ("towards", "place", "small", "aside", "self", "full", "after", "known", "intent", "if-it-hits")
_NEVER_BY_NAME = ("end", "achieve")  # nothing vague may end the fight


def spot(sentence: Sentence) -> None:
    scope = sentence.scope
    sentence.language, phrases = phrases_in(sentence)
    sentence.add(_known_to_the_game(phrases, scope))
    powers = [*_powers(sentence)]
    sentence.add(_named(sentence, "weapon", names_of(tuple(_weapons(scope)))))
    _settle(sentence, powers)
    _settle(sentence, [each for each in people_in(sentence) if _is_clear_of(each, powers)])
    taken = {at for each in sentence.of_kind("power", "person", "someone") for at in each.places}
    _settle(sentence, [*figures_in(sentence, taken)])
    sentence.add(Mention("quote", "", (at,)) for at, word in enumerate(sentence.words) if not word.key)
    sentence.mentions = [
        _in_place(each, sentence) for each in sentence.mentions if not _gives_way(each, sentence)
    ]


def _powers(sentence: Sentence) -> Iterator[Mention]:
    """A game's own may be plain words, as Fly and Heal are. Those are powers only where they are cast."""
    scope = sentence.scope
    at_hand, shipped = spoken_powers(scope), scope.pool.shipped_powers
    named = [*_named(sentence, "power", power_names(scope.rules.text, dict.fromkeys((*at_hand, *shipped))))]
    rivals = [each for each in sentence.of_kind("synonym", "kind", "condition") if each.value != CAST]
    meant = [each for each in named if each.value in at_hand or _is_cast(each, sentence)]
    for each in meant:
        places = {*each.places}
        is_inside = any(places < {*other.places} for other in (*meant, *rivals))
        is_plain = any(places == {*other.places} for other in rivals) and not _is_cast(each, sentence)
        if each.value not in shipped or not (is_inside or is_plain):
            yield each


def _is_cast(power: Mention, sentence: Sentence) -> bool:
    before = power.first - 1 - sentence.is_cue(power.first - 1, "article", "possessive")
    return any(each.value == CAST and each.last == before for each in sentence.of_kind(*VERBS))


def _weapons(scope: Scope) -> dict[str, None]:
    return dict.fromkeys(map(common_name, scope.weapons))


def _known_to_the_game(phrases: list[Mention], scope: Scope) -> Iterator[Mention]:
    """A verb's own name counts as its everyday words do. The game master's are common words, so vague."""
    rules = scope.rules
    is_hostile = [
        each.first
        for each in phrases
        if each.kind in ("synonym", "verb")
        and (verb := rules.verbs.get(Template(each.value).verb))
        and HOSTILE in verb.tags
    ]
    for each in phrases:
        if each.kind == "approach":  # `runs up and stabs him` leaves its action for the blow
            if any(at > each.last for at in is_hostile):
                yield each._replace(kind="synonym")
        elif each.kind in (*VERBS, "verb"):
            verb = rules.verbs.get(Template(each.value).verb)
            rivals = (other for other in phrases if other.places == each.places and other is not each)
            if verb is None or any(_outranks(other, each, is_hostile) for other in rivals):
                continue
            if each.kind != "verb":
                yield each
            elif verb.id not in _NEVER_BY_NAME:
                yield each._replace(kind="synonym" if verb.has_actor else "vague")
        elif _is_at_hand(each, phrases, scope):
            yield each._replace(kind="weapon") if each.kind == "spoken-weapon" else each


def _is_at_hand(mention: Mention, phrases: list[Mention], scope: Scope) -> bool:
    conditions = scope.rules.conditions
    if mention.kind == "ground":  # a wall is scenery, unless it is painted
        return any((other.kind, other.value) == ("verb", "paint") for other in phrases)
    if mention.kind == "condition":
        return mention.value in conditions and conditions[mention.value].listed
    return mention.kind != "weapon" or mention.value in (*_weapons(scope), UNARMED)


def _outranks(other: Mention, mention: Mention, is_hostile: list[int]) -> bool:
    """A catalogue that lists a verb's own name among the everyday words says there how it is meant."""
    if other.kind == "approach":
        return any(at > other.last for at in is_hostile)
    return mention.kind == "verb" and other.kind in VERBS and mention.value in Template(other.value).verbs


def _named(sentence: Sentence, kind: str, names: Names) -> Iterator[Mention]:
    """By the table's own name for it, in the plural too."""
    count = len(sentence.words)
    for first in range(count):
        for last in range(first, min(first + names.most_words, count)):
            text = sentence.said(first, last)
            if sentence.key(first) in PAUSES or sentence.key(last) in PAUSES:
                break
            for found in (name for form in (text, *singulars(text)) for name in names.exactly(form)):
                yield Mention(kind, found, tuple(range(first, last + 1)))


def _is_clear_of(mention: Mention, others: list[Mention]) -> bool:
    return all(set(mention.places).isdisjoint(other.places) for other in others)


def _settle(sentence: Sentence, certain: list[Mention]) -> None:
    """Their words mean nothing else."""
    sentence.mentions = [each for each in sentence.mentions if _is_clear_of(each, certain)]
    sentence.add(certain)


def _gives_way(mention: Mention, sentence: Sentence) -> bool:
    """To a longer phrase that holds it: the `next` of `next to`, the `squeezes` of `squeezes off`."""
    for other in sentence.mentions:
        if mention.kind != "cue" and set(mention.places) < set(other.places):
            is_unbroken = len(other.places) == other.last - other.first + 1
            if other.kind in _WHOLE_KINDS or (other.kind == "cue" and other.value in _WHOLE_CUES):
                return True
            if other.kind == "synonym" and mention.kind in VERBS and is_unbroken:
                return True
    return False


def _in_place(mention: Mention, sentence: Sentence) -> Mention:
    """`the hidden goblin` hides nobody, and `has him grabbed` grabs nobody."""
    if (
        mention.kind == "condition"
        and sentence.language == "en"
        and sentence.is_cue(mention.first - 1, "article", "preposition")
    ):
        is_adjective = any(each.first == mention.last + 1 for each in sentence.of_kind("person", "someone"))
        return mention._replace(kind="cue", value="known") if is_adjective else mention
    people = [each for each in sentence.of_kind("person") if each.last < mention.first]
    is_a_state = any(each.places == mention.places for each in sentence.of_kind("condition"))
    is_an_object = people[1:] and people[-1].last + 1 == mention.first
    is_in_passing = sentence.key(mention.first - 1) == "," and sentence.key(mention.first).endswith("ed")
    if mention.kind == "synonym" and is_a_state and (is_an_object or is_in_passing):
        return mention._replace(kind="cue", value="known")
    if mention.kind == "synonym" and mention.places in (cue.places for cue in sentence.cues("place")):
        return mention._replace(kind="vague")  # `entre`
    return mention


def is_gerund(mention: Mention, sentence: Sentence) -> bool:
    return sentence.key(mention.first).endswith(("ing", "ando", "endo"))
