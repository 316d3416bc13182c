"""The verbs that a clause may have: those that it says or implies, and the words that go with each."""

from collections.abc import Callable, Iterator

from ...rules.powers import CAST
from ...rules.verbs import HOSTILE
from ..scope import Scope
from ..words.fillers import words_of
from .clause import Clause
from .reading import Reading
from .sentence import Mention
from .spotting import VERBS
from .templates import Template

_IMPLIED_BY = {
    "power": "cast",
    "roll": "attack",
    "condition": "apply",
    "quote": "apply",
    "length": "move",
    "cell": "move",
}


def verbs_in(clause: Clause) -> Iterator[Mention]:
    """Longer phrases come first, and so win a tie."""
    yield from sorted(clause.free(*VERBS), key=lambda each: -len(each.places))
    verbs = clause.sentence.scope.rules.verbs
    for key, mention in _implied(clause):
        if Template(key).verb in verbs:
            yield Mention("implied", key, mention.places)


def _implied(clause: Clause) -> Iterator[tuple[str, Mention]]:
    sentence = clause.sentence
    for mention in clause.free(*_IMPLIED_BY):
        if not (mention.kind == "power" and clause.is_a_cause(mention)):
            yield _IMPLIED_BY[mention.kind], mention
    for mention in clause.free("weapon"):
        yield _use_of(mention.value, sentence.scope), mention
    for mention in clause.free("word"):
        if clause.sentence.is_stat(mention):
            yield "check", mention
        elif mention.value == "initiative":
            yield "set", mention
    yield from _implied_by_figures(clause)
    if (full := clause.cue("full")) and not clause.unknown():
        yield "heal", full
    if outcome := clause.cue("critical", "fumble"):
        yield "attack", outcome


def _implied_by_figures(clause: Clause) -> Iterator[tuple[str, Mention]]:
    sentence = clause.sentence
    for mention in clause.free("modifier"):
        is_alone = all(each is mention or each.kind == "person" for each in clause.mentions)
        if sentence.cue_after(mention.last, "points") or is_alone:
            yield "heal" if mention.value.startswith("+") else "damage", mention
    is_harm = clause.cue("harm") or any(clause.free("kind"))
    is_blow = any(Template(each.value).verb == "attack" for each in clause.free("synonym"))
    for mention in clause.free("dice", "amount", "number"):
        if is_harm or (is_blow and mention.kind == "amount"):
            yield "damage", mention
        elif mention.kind == "dice":
            yield "roll", mention


def _use_of(weapon: str, scope: Scope) -> str:
    """An attack, unless the game has a blow for just that kind, as in `throw with:explosive`."""
    kind, verbs = scope.weapons[weapon].kind if weapon in scope.weapons else "", scope.rules.verbs
    templates = (Template(each.id) for each in scope.rules.text.spellings("synonym"))
    blows = (each.verb for each in templates if each.weapon == kind and HOSTILE in verbs[each.verb].tags)
    return next(blows, "attack")


def take_verb(reading: Reading) -> None:
    """With any other words for the same verb, and the figures that only repeat its rule."""
    clause = reading.clause
    others = [each for each in clause.free("synonym", "vague") if each is not reading.mention]
    if reading.mention.kind != "implied":
        clause.take(reading.mention)
    for other in others:
        template = Template(other.value)
        is_clear = clause.taken.isdisjoint(other.places) or (
            template.weapon and clause.taken >= {*other.places}
        )
        if template.verb == reading.verb.id and is_clear and (other.kind == "synonym" or template.weapon):
            clause.take(other)
            reading.templates.append(template)
    take_padding(reading, lambda key: key[:1] in "+-")


def take_light_verbs(reading: Reading) -> None:
    """The `le da` of `le da un hachazo`, and the `shoots` of a shot that is something more."""
    clause, mention, verb = reading.clause, reading.mention, reading.verb
    is_plain = mention.kind == "synonym" and not (
        clause.is_noun(mention) and clause.is_scenery(mention.first)
    )
    for other in list(clause.longest_left("vague", "synonym")):
        its = Template(other.value).verb
        is_the_blow = its == "attack" and is_plain and HOSTILE in verb.tags
        if verb.id == CAST and other.first not in clause.part(mention.first):  # `rages and attacks`
            continue
        if its == verb.id or is_the_blow:
            clause.take(other)


def take_padding(reading: Reading, fits: Callable[[str], bool]) -> None:
    conditions = (each.value for each in reading.clause.mentions if each.kind == "condition")
    about = (reading.verb.id, *(conditions if reading.verb.id == "apply" else ()))
    padding, sentence = words_of(reading.sentence.text, "padding", *about), reading.sentence
    reading.clause.take_places(
        at for at in reading.clause.places if sentence.key(at) in padding and fits(sentence.key(at))
    )
