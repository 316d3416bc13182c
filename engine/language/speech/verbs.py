"""The verbs that a clause may have: those that it says, and those that its other words imply."""

from collections.abc import Iterator

from .arguments import stats_of
from .clause import Clause
from .sentence import Mention
from .spotting import VERBS
from .templates import Template

_IMPLIED_BY = {
    "power": ("cast",),
    "weapon": ("attack",),
    "roll": ("attack",),
    "condition": ("apply",),
    "quote": ("apply",),
    "length": ("move",),
    "cell": ("move",),
}


def verbs_in(clause: Clause) -> Iterator[Mention]:
    """Longer phrases come first, and so win a tie."""
    yield from sorted(clause.free(*VERBS), key=lambda each: -len(each.places))
    verbs = clause.sentence.scope.rules.verbs
    for key, mention in _implied(clause):
        if Template(key).verb in verbs:
            yield Mention("implied", key, mention.places)


def _implied(clause: Clause) -> Iterator[tuple[str, Mention]]:
    sentence, stats = clause.sentence, stats_of(clause.sentence)
    for mention in clause.free(*_IMPLIED_BY):
        yield from ((key, mention) for key in _IMPLIED_BY[mention.kind])
    for mention in clause.free("word"):
        if mention.value in stats and not sentence.is_particle(mention):
            yield "check", mention
        elif mention.value == "initiative":
            yield "set", mention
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
    if (full := clause.cue("full")) and not clause.unknown():
        yield "heal", full
    if outcome := clause.cue("critical", "fumble"):
        yield "attack", outcome
