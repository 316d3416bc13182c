"""Why a sentence has no reading: the word that was not understood, and a line that would work."""

from collections.abc import Sequence
from typing import NamedTuple

from ...errors import Refused
from ..actions import unknown_verb
from .clause import Clause
from .examples import someone, with_example
from .sentence import Mention
from .templates import Template


class Failure(NamedTuple):
    refusal: Refused
    mention: Mention
    verb: str
    width: int  # of its clause


def refusal_for(
    whole: Clause, failures: Sequence[Failure], speaker: str | None, typed: Refused | None
) -> Refused:
    sentence = whole.sentence
    scope, text = sentence.scope, sentence.text
    if typed:
        return typed
    people = [name for each in whole.left("person") for name in each.names]
    name = speaker or (people[0] if people else None)
    for pointer in whole.left("pointer"):
        advice = text(f"advice.{pointer.value}", name=name or someone(scope))
        word = sentence.said(pointer.first, pointer.last)
        return Refused(text("refused.pointer", word=word, advice=advice))
    failure = min(failures, key=_likelihood, default=None)
    if failure and (failure.mention.kind == "synonym" or not whole.unknown()):
        return with_example(failure.refusal, failure.verb, name, scope, _samples(whole, failure))
    unknown = [at for at in whole.unknown() if not whole.is_scenery(at)] or whole.unknown()
    others = (each for each in whole.places if not whole.is_small(each) and not _is_named(whole, each))
    if (at := next(iter(unknown), next(others, None))) is None:
        return Refused(text("refused.no-verb"))
    return with_example(unknown_verb(text, sentence.said(at, at), scope.rules.verbs), None, name, scope)


def _samples(clause: Clause, failure: Failure) -> dict[str, str]:
    """The example keeps the condition or the weapon that was said."""
    scope, said = clause.sentence.scope, [each.value for each in clause.left("condition", "weapon")]
    said += Template(failure.mention.value).words
    kinds = {"WEAPON": scope.weapons, "STATUS": scope.rules.conditions, "AFFLICTION": scope.rules.conditions}
    return {slot: name for slot, known in kinds.items() for name in said if name in known}


def _likelihood(failure: Failure) -> tuple[bool, int, bool]:
    """The plainest verb, of the widest clause. An unknown word says more than one that is lacking."""
    return failure.mention.kind != "synonym", -failure.width, failure.refusal.code == "incomplete"


def _is_named(clause: Clause, at: int) -> bool:
    return any(at in each.places for each in clause.left("person"))
