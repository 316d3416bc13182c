"""For each slot of a grammar, the words that fill it from what a clause mentions."""

from collections.abc import Callable, Iterator

from ...rules.checks import ADVANTAGE, ATTACK, DISADVANTAGE
from ...rules.fields import ABILITIES
from ...rules.gear import UNARMED
from ...rules.verbs import HOSTILE
from ..grammar import slots_in
from . import targets
from .afflictions import affliction, status
from .clause import Clause
from .figures import FIGURES
from .reading import Reading, quoted
from .sentence import Mention, Sentence
from .templates import SAID, Template

_SET_BY_NUMBER = ("initiative", "max_hp", "hp", "defence", "speed")
WEIGHTY = (*FIGURES, "person", "someone", "power", "weapon")


def stats_of(sentence: Sentence) -> tuple[str, ...]:
    rules, sheets = sentence.scope.rules, sentence.scope.state.combatants.sheets
    own = (skill for name in sentence.scope.names.all if name in sheets for skill in sheets[name].skills)
    return (*ABILITIES, *rules.skills, *rules.stats, *own)


def is_a_stat(clause: Clause, mention: Mention) -> bool:
    sentence = clause.sentence
    return (
        mention.kind == "word" and mention.value in stats_of(sentence) and not sentence.is_particle(mention)
    )


def weapon(reading: Reading) -> str | None:
    """The one that is named, or the one that the verb suggests: a shot needs something that shoots."""
    clause = reading.clause
    own = [each for each in clause.free("weapon") if not is_anothers(reading, each)]
    for mention in sorted(own, key=lambda each: each.first < reading.mention.last):
        if found := _choose(reading, mention.value):
            clause.take(*(each for each in own if each.value == mention.value))
            return found
    suggested = [each.weapon for each in reading.templates if each.weapon]
    suggested.sort(key=lambda choices: choices.split("|")[0] not in reading.scope.weapons)  # before a kind
    return next(filter(None, (_choose(reading, choices) for choices in suggested)), None)


def is_anothers(reading: Reading, mention: Mention) -> bool:
    """`Jones's rifle`; and what one is disarmed of is never what does it."""
    sentence = reading.sentence
    is_lost = "lost" in reading.given and not sentence.cue_before(mention.first, "with")
    owners = [each for each in sentence.of_kind("person") if each.last == mention.first - 2]
    is_owned = sentence.key(mention.first - 1) == "'s" and all(
        each.names != reading.actors for each in owners
    )
    return is_lost or is_owned


def _choose(reading: Reading, choices: str) -> str | None:
    """Of weapons and kinds of weapon, the first that the actor holds, or else carries, or lacks."""
    gear, known = reading.scope.state.gear, reading.scope.weapons
    if choices in known or choices == UNARMED:
        return choices
    at_hand = (*gear.holding.get(reading.actor or "", ()), *gear.carried.get(reading.actor or "", ()))
    for choice in choices.split("|"):
        for name in at_hand:
            if name in known and choice in (name, known[name].kind):
                return name
    first = choices.split("|")[0]
    return first if first in (*known, UNARMED) else None


def _weapon_or_held(reading: Reading) -> str | None:
    held = reading.scope.state.gear.holding.get(reading.actor or "")
    part = reading.clause.part(reading.mention.first)
    if any(at in part and not reading.clause.is_harmless(at) for at in reading.clause.unknown()) and not any(
        each.first in part for each in reading.clause.left("weapon")
    ):
        return None  # `throws caution to the wind`
    return weapon(reading) or (held[0] if held and reading.take_cue("held") else None)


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


def count(reading: Reading) -> str | None:
    return reading.take("rounds", "number", "amount") or next(filter(str.isdigit, reading.given), None)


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
    stats = stats_of(reading.sentence)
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
    if all(map(clause.is_small, places)):
        return None
    clause.take_places(places)
    return reading.sentence.said(places[0], places[-1])


def _quote(reading: Reading) -> str | None:
    for mention in reading.clause.free("quote"):
        reading.clause.take(mention)
        return reading.sentence.said(mention.first, mention.first)
    return None


def closing(reading: Reading) -> Iterator[str]:
    """The clauses that any combatant's line may end with."""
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
        return _quote(reading) or ""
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


def dice(reading: Reading) -> str | None:
    """Real dice and called totals. An amount counts as the damage only after the roll that would hit."""
    if faces := reading.take("faces"):
        return faces
    if not reading.verb.has_actor:
        return _initiatives(reading) if reading.verb.id == "start" else None
    outcomes = {"critical": "20", "fumble": "1", "miss": "=0"}
    outcome = reading.take_cue(*outcomes) if reading.verb.id == "attack" else None
    roll = reading.take("roll") or _skill_total(reading) or outcomes.get(outcome or "")
    reading.clause.take(*(each for each in reading.clause.left("number") if outcome and each.value == roll))
    if reading.verb.id == "cast" and not roll and (amount := _effect(reading)):
        return " ".join([*("_" for _ in reading.named if _is_resisted(reading)), f"={amount}"])
    if reading.verb.id == "attack" and (roll or reading.clause.cue("if-it-hits")):
        reading.take_cue("if-it-hits")
        if amount := reading.take("amount"):
            return f"{roll or '_'} ={amount}"
    return roll


def _skill_total(reading: Reading) -> str | None:
    """`stares him down, Intimidate 19`."""
    clause = reading.clause
    said = [each for each in clause.mentions if is_a_stat(clause, each)]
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


def _is_resisted(reading: Reading) -> bool:
    powers = (reading.scope.powers[each.value] for each in reading.sentence.of_kind("power"))
    return any(power.save or power.to_hit is not None for power in powers)


FILLERS: dict[str, Callable[[Reading], str | None]] = {
    "NAME": targets.name,
    "NAMES": targets.names,
    "CROWD": targets.names,
    "ROLLERS": targets.rollers,
    "HEADING": targets.heading,
    "SIDE": targets.side,
    "WEAPON": _weapon_or_held,
    "POWER": lambda reading: reading.take("power"),
    "GIFT": lambda reading: reading.take("power") or weapon(reading),
    "CELL": lambda reading: reading.take("cell"),
    "CORNER": lambda reading: reading.take("cell"),
    "GROUND": lambda reading: reading.take("ground"),
    "LENGTH": _length,
    "N": _number,
    "COUNT": count,
    "LEVEL": count,
    "DICE": _amount,
    "KIND": lambda reading: reading.take("kind"),
    "TYPE": lambda reading: reading.take("kind"),
    "STAT": _stat,
    "TASK": _task,
    "SAVE": _save,
    "STATUS": status,
    "AFFLICTION": affliction,
    "SETTING": _setting,
    "OPTION": _setting,
    "ARRIVAL": _arrival,
    "TEXT": _text,
    "QUOTE": _quote,
}
