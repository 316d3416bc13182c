"""What was said, and the course of the fight."""

from ....events import (
    Activated,
    Answered,
    Asked,
    Declared,
    Disputed,
    Event,
    FightOpened,
    FightWon,
    Noted,
    Revised,
    RoundStarted,
    Settled,
    TurnEnded,
)
from ..phrases import Together, Told, Wording


def opened(event: FightOpened, words: Wording) -> Told:
    return Told("title", words.told("opened", title=event.title or words.told("untitled"), rules=event.rules))


def declared(event: Declared, words: Wording) -> Told:
    marks = []
    if event.forced:
        marks.append(words.told("forced"))
    if event.replaces:
        marks.append(words.told("replaces", step=event.replaces))
    if event.passed:
        marks.append(words.told("passed"))
    if event.rescheduling and event.rescheduling.postponed:
        marks.append(words.told("rescheduled"))
    if event.by:
        marks.append(words.told("by", by=event.by))
    return Told("line", Together([words.line(event), words.aside(marks)]), event.step)


def asked(event: Asked, words: Wording) -> Told:
    return Told("question", words.question(event))


def answered(event: Answered, words: Wording) -> Told:
    said = words.text.term(event.choice, "word") if event.choice else words.told("answered-dice")
    line = Together([said, words.aside([words.told("defaulted")] if event.defaulted else [])])
    return Told("line", words.told("named", name=words.who(event.actor), line=line), event.step)


def revised(event: Revised, words: Wording) -> Told:
    by = words.aside([words.told("by", by=event.by)] if event.by else [])
    return Told("revision", Together([words.told(event.kind, target=event.target), by]), event.step)


def disputed(event: Disputed, words: Wording) -> Told:
    return Told("revision", words.dispute(event), event.step)


def settled(event: Settled, words: Wording) -> Told:
    return Told("revision", words.told("settled", target=event.target), event.step)


def noted(event: Noted, words: Wording) -> Told:
    return Told("note", words.told("noted-secret" if event.secret else "noted", text=event.text))


def round_started(event: RoundStarted, words: Wording) -> Told:
    return Told("round", words.round(event.round, event.surprise))


def activated(event: Activated, words: Wording) -> Told:
    return Told("turn", words.told("activated" if event.actor else "nobody-active", actor=event.actor))


def cut_short(previous: Event | None, event: Event, actor: str, words: Wording) -> Told | None:
    """Where a line of `actor` has ended another's open turn, so as to begin its own."""
    if not (isinstance(previous, TurnEnded) and isinstance(event, Activated)):
        return None
    if previous.actor == actor or event.actor != actor:
        return None
    return Told("reminder", words.told("turn-cut-short", name=words.who(previous.actor)))


def won(event: FightWon, words: Wording) -> Told:
    how = words.text.term(event.objective, "win")
    return Told("title", words.told("won", side=words.side(event.side), how=how))
