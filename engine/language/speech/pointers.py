"""Refusals that say which line does what was asked for."""

from collections.abc import Sequence
from typing import NamedTuple

from ....events.text import plain
from ...errors import Refused
from ..lexicon import meanings
from ..reader import Reader
from ..slots import read_whole_weapon
from ..words.fillers import words_of
from .examples import someone


class Pointer(NamedTuple):
    left: int  # it stands unless a reading left fewer tokens than this
    refusal: Refused


def pointer_for(reader: Reader, subjects: Sequence[str]) -> Pointer | None:
    """For words at the verb's place that are none, but are known."""
    if not reader.bare():
        return None
    start, text = reader.at, reader.text
    name = subjects[0] if subjects else someone(reader.scope)

    def pointer(count: int, advice: object) -> Pointer:
        refusal = reader.refusal("pointer", word=reader.span(count), advice=advice)
        return Pointer(reader.stop - start - count, refusal)

    for meaning, count in meanings(reader, "pointer"):
        return pointer(count, text(f"advice.{meaning.id}", name=name))
    if any(meanings(reader, "verb", "idiom", "synonym")):
        return None
    if seen := reader.sees(
        "condition", [n for n, its in reader.scope.rules.conditions.items() if its.listed]
    ):
        return pointer(
            seen[1], text("advice.condition", name=name, condition=text.term(seen[0], "condition"))
        )
    weapon = read_whole_weapon(reader)
    count, reader.at = reader.at - start, start
    if weapon is None:
        return None
    return pointer(count, text("advice.weapon", weapon=text.term(weapon, "weapon"), verbs=_armed(reader)))


def _armed(reader: Reader) -> list[object]:
    """The verbs that are about a weapon."""
    verbs = reader.scope.rules.verbs
    names = [name for name, verb in verbs.items() if name == "attack" or verb.grammar.startswith("WEAPON ")]
    return [reader.text.term(name, "verb") for name in names or ["give"]]


def two_actions(reader: Reader) -> Refused | None:
    """For a reading that stopped where another verb begins, after `and` or a comma."""
    stopped = reader.at
    joints = words_of(reader.text, "filler", "and", "opener") | {","}
    try:
        for at in range(max(stopped - 1, 1), min(stopped + 3, reader.stop)):
            reader.at = at
            if plain(reader.tokens[reader.at - 1].text) in joints:
                for _, count in meanings(reader, "verb", "idiom", "synonym"):
                    return reader.refusal("two-actions", word=reader.span(count))
        return None
    finally:
        reader.at = stopped
