"""Unknown words that may be the true verb, object or weapon, for which no known one must stand in."""

from ...errors import Refused, did_you_mean
from ...rules.verbs import HOSTILE
from .reading import Reading


def require_no_stranger(reading: Reading) -> None:
    is_sure = _is_sure(reading)
    if not is_sure:
        _require_no_other_verb(reading)
    if _lacks_its_sign(reading, is_sure):
        raise reading.misfit(reading.mention.first, reading.mention.last)
    if reading.named and reading.verb.has_actor:
        _require_no_other_object(reading, is_sure)
    if "lost" not in reading.given and reading.verb.id not in ("attack", "aim"):
        _require_no_weapon_for_object(reading)
    if reading.verb.id == "attack":
        _require_known_weapon(reading)


def _is_sure(reading: Reading) -> bool:
    """A plain word for its verb. As a noun only a blow's is, and not as a place."""
    clause, mention, verb = reading.clause, reading.mention, reading.verb
    is_a_thing = clause.is_scenery(mention.first) or (verb.cost is not None and HOSTILE not in verb.tags)
    return mention.kind == "synonym" and not (clause.is_noun(mention) and is_a_thing)


def _beside_the_verb(reading: Reading) -> list[int]:
    return [at for at in reading.clause.unknown() if at in reading.clause.part(reading.mention.first)]


def _require_no_other_verb(reading: Reading) -> None:
    clause = reading.clause
    telling = [at for at in clause.unknown() if not clause.is_harmless(at)]
    if telling[1:]:
        raise _no_verb(reading, telling[0])
    has_arguments = reading.named or len(clause.taken - set(reading.mention.places)) > len(reading.actors) + 1
    for at in [] if _tells_its_verb(reading) else _beside_the_verb(reading):
        if not (has_arguments and clause.is_harmless(at)):
            raise _no_verb(reading, at)


def _require_no_other_object(reading: Reading, is_sure: bool) -> None:
    """As in `shoots the lamp over Jones`, `shoots Jones's horse`, `dares Jones to shoot`."""
    clause, mention, sentence = reading.clause, reading.mention, reading.sentence
    people = {each.first for each in sentence.of_kind("person") if each.first < mention.first}
    for at in _beside_the_verb(reading):
        is_object = at == mention.last + 2 and sentence.is_cue(at - 1, "article", "possessive")
        is_the_verb = is_sure and at + 1 + sentence.is_cue(at + 1, "article") in people
        if ((is_object or is_the_verb) and not clause.is_scenery(at)) or sentence.key(at - 1) == "'s":
            raise reading.misfit(at, at)


def _require_no_weapon_for_object(reading: Reading) -> None:
    """One who `rests the rifle` takes no rest, and who `wrestles the gun` from another holds nobody."""
    clause, after = reading.clause, reading.mention.first + 1
    held = (each for each in clause.left("cue") if each.value == "held")
    for each in (*clause.left("weapon"), *held) if reading.mention.kind != "implied" else ():
        is_object = each.first == after + 1 and reading.sentence.is_cue(after, "article", "possessive")
        if is_object and reading.verb.id not in ("damage", "set"):  # `estalla la dinamita`, `swaps the bow`
            raise reading.misfit(each.first, each.last)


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
    for at in clause.unknown():
        if sentence.cue_before(at, "with") and not any(
            clause.taken & {*m.places} for m in sentence.of_kind("weapon")
        ):
            word = sentence.said(at, at)
            known = [each.text for each in sentence.text.spellings("weapon")]
            raise reading.refusal("unknown-weapon", word=word, guess=did_you_mean(word, known))


def _no_verb(reading: Reading, at: int) -> Refused:
    return reading.refusal("unknown-verb", word=reading.sentence.said(at, at), guess="")
