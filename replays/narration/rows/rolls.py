"""Rolls, and what the rules made of them."""

from ....engine.dice import unmodified
from ....events import Reminded, Resolved, Rolled
from ..phrases import Together, Told, Wording


def rolled(event: Rolled, words: Wording) -> Told:
    asides = words.edges(event.edges)
    if event.typed and event.origin != "called":
        asides.append(words.told("partly-typed" if event.key else "typed", typed=event.typed))
    phrase = words.told(
        "rolled",
        roller=words.who(event.roller),
        purpose=words.purpose(event.purpose, event.weapon),
        dice=event.dice,
        faces=_faces(event, words),
        modifiers=Together(["", *words.modifiers(event.modifiers)], " "),  # each after a space
        total=words.total(event),
        against=_against(event, words),
        asides=words.aside(asides, "; "),
    )
    return Told("roll", phrase)


def _faces(roll: Rolled, words: Wording) -> object:
    faces = " ".join(map(str, roll.faces))
    if roll.origin != "called":
        return faces
    return words.told("called-natural" if faces else "called", total=unmodified(roll), natural=faces)


def _against(roll: Rolled, words: Wording) -> object:
    if roll.against is None:
        return ""
    parts = words.modifiers(roll.against_parts) if len(roll.against_parts) > 1 else []
    return Together([words.told("against", against=roll.against), words.aside(parts, " ")])


def resolved(event: Resolved, words: Wording) -> Told:
    key = f"verdict.{event.rule}-{event.outcome}"
    if key not in words.text:  # from another revision of the rules
        key = "verdict.check-success" if event.success else "verdict.check-failure"
    phrase = words.text(
        key,
        actor=words.who(event.actor),
        target=event.target,
        length=words.length(event.length),
        place=words.place(event.cell),
    )
    return Told("verdict", phrase)


def reminded(event: Reminded, words: Wording) -> Told | None:
    key = f"reminder.{event.rule}"
    if key not in words.text:
        return None
    note = f"note.{event.text}"  # a shipped power has its text in both languages
    text = words.told("quoting", text=words.text(note)) if note in words.text else words.quote(event.text)
    power = words.text.term(event.text or "", "power")
    phrase = words.text(
        key, actor=event.actor, target=event.target, amount=event.amount, text=text, power=power
    )
    return Told("reminder", phrase)
