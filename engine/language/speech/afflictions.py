"""A condition as a clause mentions it, with what it takes and how long it lasts."""

from ...rules.fields import ABILITIES
from ..grammar import slots_in
from .reading import Reading, quoted
from .spotting import is_gerund

_TAKEN_AS = {"COUNT": ("amount", "number"), "DICE": ("dice", "amount", "number")}


def status(reading: Reading) -> str | None:
    conditions = reading.scope.rules.conditions
    found = next((word for word in reading.given if word in conditions), None) or _said(reading)
    if found:
        reading.clause.take(*(each for each in reading.clause.left("condition") if each.value == found))
        return " ".join(
            [found, *filter(None, (_detail(reading, slot) for slot in slots_in(conditions[found].takes)))]
        )
    for label in reading.clause.free("quote"):  # what it does is said as in any line
        reading.clause.take_places(range(label.first, reading.clause.places.stop))
        return reading.sentence.said(label.first, reading.clause.places.stop - 1)
    return None


def _said(reading: Reading) -> str | None:
    """One who `is aiming` takes that action, and is not just marked so."""
    sentence = reading.sentence
    actions = [each.places for each in sentence.of_kind("synonym") if is_gerund(each, sentence)]
    causes = [
        each.places for each in sentence.of_kind("condition") if sentence.cue_before(each.first, "agent")
    ]
    found = (each for each in reading.clause.free("condition") if each.places not in causes)
    return next(
        (each.value for each in found if reading.verb.id != "apply" or each.places not in actions), None
    )


def _detail(reading: Reading, slot: str) -> str | None:
    if reading.verb.id == "clear" and slot in ("DICE", "ABILITY"):
        return None
    if slot == "ABILITY":
        return reading.take_word(*ABILITIES)
    found = reading.take(*_TAKEN_AS.get(slot, ("kind",)))
    for more in reading.clause.free("modifier") if slot == "COUNT" and not found else ():
        if more.value.startswith("+") == (reading.verb.id == "apply"):
            reading.clause.take(more)
            return more.value[1:]
    return found or ("1" if slot == "COUNT" and reading.verb.id == "apply" else None)


def affliction(reading: Reading) -> str | None:
    if (found := status(reading)) is None:
        return None
    return " ".join(filter(None, [found, _duration(reading), reading.take_word("secret")]))


def _duration(reading: Reading) -> str | None:
    if rounds := reading.take("rounds"):
        return f"for {rounds} rounds"
    lasting = next(reading.clause.left("lasting"), None)
    if lasting is None:
        return None
    reading.clause.take(lasting)
    if "NAME" not in lasting.value:
        return lasting.value
    whose = next((party for party in reading.parties() if party.first > lasting.first), None)
    names = reading.take_party(whose) if whose else reading.named
    return lasting.value.replace("NAME", quoted(names[:1]))
