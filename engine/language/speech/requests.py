"""Sentences about the log and the table, which play nothing: `scratch that`, `¿a quién le toca?`."""

from .arguments import WEIGHTY
from .clause import Clause
from .reading import quoted


def request_in(clause: Clause) -> str | None:
    """The line that it asks for, if it is one of these."""
    sentence = clause.sentence
    requests = list(clause.free("request"))
    if revision := next((each for each in requests if each.value != "state"), None):
        if any(each.kind != "someone" for each in clause.left(*WEIGHTY)) or clause.cue("condition"):
            return None
        clause.take(*requests)
        return revision.value
    opening = next(
        (at for at in clause.places if not sentence.is_cue(at, "small") and sentence.key(at) != ","), 0
    )
    is_question = "?" in sentence.line or any(each.first <= opening for each in requests)
    is_plain = "?" in sentence.line or sentence.language == "en"  # or else `qué` may be `que`
    asks = [each for each in requests if is_plain or not sentence.is_cue(each.first, "small")]
    is_about_the_table = asks or clause.cue("status", "points", "turn") or any(clause.left("condition"))
    last_part = clause.part(clause.places[-1] - 1)
    plays = (each for each in clause.left("synonym") if each.first < last_part.start or each.value == "next")
    if not (is_question and is_about_the_table) or any(plays):
        return None
    clause.take_places(clause.places)
    names = [name for each in sentence.of_kind("person") for name in each.names]
    return f"sheet {quoted(tuple(names))}" if len(names) == 1 else "state"
