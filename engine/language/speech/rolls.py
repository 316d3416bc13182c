"""The real dice and called totals that a clause tells of, as they follow `dice`."""

from ....events import Power
from ..powers import spoken_powers
from ..scope import layered
from .reading import Reading, quoted
from .templates import Template


def dice(reading: Reading) -> str | None:
    """An amount counts as the damage only after the roll that would hit."""
    if faces := reading.take("faces"):
        return faces
    if not reading.verb.has_actor:
        return _initiatives(reading) if reading.verb.id == "start" else None
    outcomes = {"critical": "20", "fumble": "1", "miss": "=0"}
    outcome = reading.take_cue(*outcomes) if reading.verb.id == "attack" else None
    roll = reading.take("roll") or _skill_total(reading) or outcomes.get(outcome or "")
    reading.clause.take(*(each for each in reading.clause.left("number") if outcome and each.value == roll))
    if (
        reading.verb.id == "cast"
        and not roll
        and _are_its_rolls_known(reading)
        and (amount := _effect(reading))
    ):
        return " ".join([*("_" for _ in reading.named if _is_resisted(reading)), f"={amount}"])
    if reading.verb.id == "attack" and (roll or reading.clause.cue("if-it-hits")):
        reading.take_cue("if-it-hits")
        if amount := reading.take("amount"):
            return f"{roll or '_'} ={amount}"
    return roll


def _skill_total(reading: Reading) -> str | None:
    """`stares him down, Intimidate 19`."""
    clause = reading.clause
    said = [each for each in clause.mentions if clause.sentence.is_stat(each)]
    for number in clause.free("number") if reading.verb.id != "attack" and reading.verb.cost else ():
        if stat := next((each for each in said if each.first in clause.part(number.first)), None):
            clause.take(number, stat)
            return f"={number.value}"
    return None


def _initiatives(reading: Reading) -> str | None:
    """`Lupe 17, Paco 12`, which are totals."""
    clause, found = reading.clause, []
    for person in list(clause.left("person")):
        for number in (each for each in clause.left("number") if each.first == person.last + 1):
            clause.take(person, number)
            found.append(f"{quoted(person.names)} ={number.value}")
    return ", ".join(found) or None


def _effect(reading: Reading) -> str | None:
    """`for 8`, `and he gets 8 back`."""
    told = [
        each for each in reading.clause.free("synonym") if Template(each.value).verb in ("heal", "damage")
    ]
    amount = reading.take("amount", "number") if told or not _is_resisted(reading) else reading.take("amount")
    reading.clause.take(*(told if amount else ()))
    return amount


def _powers(reading: Reading) -> list[Power]:
    known = layered(spoken_powers(reading.scope), reading.scope.pool.shipped_powers)
    return [known[each.value] for each in reading.sentence.of_kind("power")]


def _are_its_rolls_known(reading: Reading) -> bool:
    """A game's own fields may put rolls before the amount, though not before healing."""
    powers = _powers(reading)
    return bool(powers) and all(power.heal or not power.traits for power in powers)


def _is_resisted(reading: Reading) -> bool:
    return any(power.save or power.to_hit is not None for power in _powers(reading))
