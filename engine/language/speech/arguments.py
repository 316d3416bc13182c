"""For each slot of a grammar, the words that fill it from what a clause mentions."""

from collections.abc import Callable

from ...rules.checks import ATTACK
from ...rules.verbs import HOSTILE
from . import targets
from .afflictions import affliction, status
from .figures import FIGURES
from .powers import power
from .reading import Reading
from .templates import SAID
from .weapons import weapon, weapon_or_held

_SET_BY_NUMBER = ("initiative", "max_hp", "hp", "defence", "speed")
WEIGHTY = (*FIGURES, "person", "someone", "power", "weapon")


def _length(reading: Reading) -> str | None:
    lengths = reading.clause.free("length")
    if HOSTILE in reading.verb.tags and any(
        reading.sentence.cue_before(each.first, "source") for each in lengths
    ):
        return None  # `from 12 m` is a range
    length = reading.take("length") or (reading.take("height") if reading.verb.id == "jump" else None)
    return f"{length}cm" if length else reading.take("number") if "LENGTH" in reading.verb.grammar else None


def _number(reading: Reading) -> str | None:
    if "dc" not in reading.verb.grammar:
        return reading.take("number", "amount") or _place_in_the_order(reading)
    if dc := reading.take("dc"):
        return dc
    if dc := reading.take("number"):
        reading.remarks.append(reading.sentence.text("remark.bare-dc", dc=dc))
    return dc


def _place_in_the_order(reading: Reading) -> str | None:
    """`after McGraw`."""
    counts = reading.scope.state.initiative.counts
    party = next((party for party in reading.parties() if "after" in party.marks), None)
    return str(counts[reading.take_party(party)[0]]) if party and party.names[0] in counts else None


def _count(reading: Reading) -> str | None:
    return reading.take("rounds", "number", "amount")


def _amount(reading: Reading) -> str | None:
    if reading.verb.id == "roll":
        return reading.take("dice")
    if amount := reading.take("dice", "amount", "number"):
        return amount
    sign = "+" if reading.verb.id == "heal" else "-"
    for mention in reading.clause.free("modifier"):
        if mention.value.startswith(sign):
            reading.clause.take(mention)
            return mention.value[1:]
    if reading.verb.id == "heal" and reading.named and reading.take_cue("full"):
        return str(max(reading.scope.state.health.damage_taken[name] for name in reading.named))
    return None


def _stat(reading: Reading) -> str | None:
    stats = reading.sentence.stats
    return reading.take_word(*stats) or next((word for word in reading.given if word in stats), None)


def _task(reading: Reading) -> str | None:
    return _stat(reading) or reading.take_word(ATTACK) or (ATTACK if ATTACK in reading.given else None)


def _save(reading: Reading) -> str | None:
    stat, dc = _stat(reading), reading.take("dc", "number")
    return f"{stat} dc {dc}" if stat and dc else None


def _setting(reading: Reading) -> str | None:
    """`19 initiative`, `12 pv`, `is the leader`; and for an option, `60 feet apart`."""
    given = [word for word in reading.given if word.islower()]
    if given[:1] == ["holding"]:
        return (found := weapon(reading)) and f"holding {found}"
    if given[:1] == ["distance"]:
        return (length := reading.take("length")) and f"distance {length}cm"
    if len(given) > 1:
        return " ".join(given)
    fields = (each for each in reading.clause.free("word") if each.value in _SET_BY_NUMBER)
    if field := next(fields, None):
        reading.clause.take(field)
    name = field.value if field else "hp" if reading.take_cue("points") else next(iter(given), None)
    value = reading.take("number", "amount", "roll")
    return f"{name} {value.removeprefix('=')}" if name and value else None


def _arrival(reading: Reading) -> str | None:
    """`another goblin`, `two more bandits`: more of a group that is here already."""
    groups = reading.scope.state.combatants.group_of
    party = next(reading.parties(), None)
    if not (party and len(bands := {groups[name] for name in party.names}) == 1):
        return None
    person = party.people[0]
    is_counted = person.value and reading.sentence.key(person.first) != reading.sentence.key(person.last)
    counts = (
        each for each in reading.clause.free("number") if each.last in (person.first - 1, person.first - 2)
    )
    if count := next(counts, None):
        reading.clause.take(count)
    number = count.value if count else len(party.names) if is_counted else None
    if not (number or person.kind == "someone" or reading.clause.cue("stranger")):
        return None
    reading.clause.take(*party.people)
    reading.take_cue("stranger")
    return f'"{bands.pop()}" x{number or 1}'


def _text(reading: Reading) -> str | None:
    """What follows `when`; or else the verb's object, up to a word that means something."""
    clause = reading.clause
    if "when" in reading.verb.grammar:
        if not (cue := clause.cue("condition")):
            return None
        places = range(cue.last + 1, clause.places.stop)
        clause.take(cue)
    elif SAID in reading.given:
        places = range(reading.mention.first, clause.part(reading.mention.first).stop)
    else:
        part, telling = clause.part(reading.mention.last), {m.first for m in clause.left(*WEIGHTY, "synonym")}
        start = max(at for at in clause.taken | {reading.mention.last} if at in part) + 1
        places = range(start, min((at for at in telling if start <= at < part.stop), default=part.stop))
    if not places or ("when" not in reading.verb.grammar and all(map(clause.is_small, places))):
        return None
    clause.take_places(places)
    return reading.sentence.said(places[0], places[-1])


def quote(reading: Reading) -> str | None:
    for mention in reading.clause.free("quote"):
        reading.clause.take(mention)
        return reading.sentence.said(mention.first, mention.first)
    return None


FILLERS: dict[str, Callable[[Reading], str | None]] = {
    "NAME": targets.name,
    "NAMES": targets.names,
    "CROWD": targets.names,
    "ROLLERS": targets.rollers,
    "HEADING": targets.heading,
    "SIDE": targets.side,
    "WEAPON": weapon_or_held,
    "POWER": power,
    "GIFT": lambda reading: reading.take("power") or weapon(reading),
    "CELL": lambda reading: reading.take("cell"),
    "CORNER": lambda reading: reading.take("cell"),
    "GROUND": lambda reading: reading.take("ground"),
    "LENGTH": _length,
    "N": _number,
    "COUNT": _count,
    "LEVEL": _count,
    "DICE": _amount,
    "KIND": lambda reading: reading.take("kind"),
    "TYPE": lambda reading: reading.take("kind"),
    "STAT": _stat,
    "ABILITY": _stat,
    "TASK": _task,
    "SAVE": _save,
    "STATUS": status,
    "AFFLICTION": affliction,
    "SETTING": _setting,
    "OPTION": _setting,
    "ARRIVAL": _arrival,
    "TEXT": _text,
    "QUOTE": quote,
}
