"""The clauses that any combatant's line may end with: a weapon, a range, modifiers."""

from collections.abc import Iterator

from ...rules.checks import ADVANTAGE, DISADVANTAGE
from ...rules.verbs import HOSTILE
from ..grammar import slots_in
from .arguments import WEIGHTY, quote
from .reading import Reading
from .sentence import Mention
from .templates import Template
from .weapons import weapon


def closing(reading: Reading) -> Iterator[str]:
    is_armed = HOSTILE in reading.verb.tags and not {"WEAPON", "POWER"} & {*slots_in(reading.verb.grammar)}
    if is_armed and (found := weapon(reading)):
        yield f"with {found}"
    if not reading.scope.state.terrain.layout and reading.named and (length := _range(reading)):
        yield f"range {length}cm"
    if HOSTILE in reading.verb.tags and (extra := reading.take("extra")):
        yield f"{extra} damage"
    stances = (
        reading.scope.rules.verbs[Template(each.value).verb] for each in reading.sentence.of_kind("manner")
    )
    is_counted = any(each.has_actor for each in stances)  # `defensively, so -4` would count it twice
    for mention in [] if is_counted else list(reading.clause.free("modifier")):
        reading.clause.take(mention)
        yield f"{mention.value} {_reason(reading, mention)}"
    while edge := reading.take_word(ADVANTAGE, DISADVANTAGE):
        yield edge


def _range(reading: Reading) -> str | None:
    """Not how far someone `lumbers` before the blow, nor the size of `a 20 foot ledge`."""
    clause = reading.clause
    for length in clause.left("length"):
        part = clause.part(length.first)
        is_a_move = reading.mention.first not in part and any(
            at in part for at in clause.unknown() if at < length.first
        )
        if not (is_a_move or length.last + 1 in clause.unknown()):
            clause.take(length)
            return length.value
    return None


def _reason(reading: Reading, modifier: Mention) -> str:
    """`-4 cover`, `+2 por la altura`, `he's flanked so +2`."""
    clause = reading.clause
    part = clause.part(modifier.first)
    if (after := next(clause.left("quote"), None)) and after.first == modifier.last + 1:
        return quote(reading) or ""
    meant = {at for each in clause.left(*WEIGHTY) for at in each.places}
    places = []
    for at in range(modifier.last + 1, part.stop):
        if at in clause.taken or at in meant or _is_edge(clause.mentions, at):
            break
        places.append(at)
    if not (telling := [at for at in places if not clause.is_small(at)]):
        telling = [at for each in clause.left("condition", "manner") for at in each.places]
    if not telling:
        return ""
    clause.take_places(range(telling[0], telling[-1] + 1))
    return f'"{reading.sentence.said(telling[0], telling[-1])}"'


def _is_edge(mentions: list[Mention], at: int) -> bool:
    return any(each.first == at and each.value in (ADVANTAGE, DISADVANTAGE) for each in mentions)
