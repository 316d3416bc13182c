"""The slots that name people."""

from collections.abc import Callable

from .reading import Reading, quoted
from .roles import Party, actor_of, is_passive, subject_of
from .templates import WHO

_OBJECT = frozenset({"target", "against"})


def name(reading: Reading) -> str | None:
    names = _people(reading, most=1)
    return quoted(names) if names else None


def names(reading: Reading) -> str | None:
    """`… and so is Beto` adds to them."""
    found, clause = _people(reading), reading.clause
    for party in list(reading.parties()) if found else ():
        part = clause.part(party.first)
        if also := next(
            (cue for cue in clause.left("cue") if cue.value == "also" and cue.first in part), None
        ):
            clause.take(also)
            found += reading.take_party(party)
    return quoted(found) if found else None


def _people(reading: Reading, most: int | None = None) -> tuple[str, ...]:
    if not reading.verb.has_actor:
        found = _patients(reading)
    elif reading.take_cue("self") and reading.actor:
        is_one_of_several = most is None and any(reading.parties())  # `on Ana and himself`
        found = (*(_objects(reading, most) if is_one_of_several else ()), reading.actor)
    else:
        found = _objects(reading, most)
    if most is not None and len(found) > most:
        return ()
    reading.named += found
    return found


def _objects(reading: Reading, most: int | None) -> tuple[str, ...]:
    """Only the disarmed and the escaped from come after `of`: a shot `from Jones` is not at him."""
    clause, is_blow = reading.clause, reading.verb.id == "attack"
    in_order: list[Callable[[Party], bool]] = [
        lambda party: not party.marks or bool(party.marks & _OBJECT),
        lambda party: bool(party.marks & {"towards", "benefit"}),
        lambda party: bool(party.marks & {"source", "with"}) and not is_blow,
    ]
    parties = [party for party in reading.parties() if not (reading.named and clause.is_purpose(party.first))]
    parties.sort(key=lambda party: party.first < reading.mention.first)
    for fits in in_order:
        if party := next(filter(fits, parties), None):
            if most == 1 and len(party.people) > 1 and reading.verb.grammar.count("NAME") > 1:
                party = party._replace(people=party.people[:1])
            return reading.take_party(party)
    is_meant = not (reading.named or parties or _strangers(reading))
    return tuple(name for name in reading.context.others if name not in reading.actors) if is_meant else ()


def _patients(reading: Reading) -> tuple[str, ...]:
    """Whom the game master's line is about: `Ana heals Beto`, but `Ana heals 7`."""
    clause, context = reading.clause, reading.context
    subject = subject_of(clause, reading.mention.first)
    parties = [party for party in reading.parties() if party.marks or party.first > reading.mention.first]
    objects = [party for party in parties if not party.marks or party.marks & (_OBJECT | {"benefit"})]
    is_subjects = (
        WHO in reading.templates[0].words or is_passive(clause, reading.mention) or reading.take_cue("self")
    )
    if not (subject and is_subjects) and objects:
        return reading.take_party(objects[-1] if objects[-1].first < reading.mention.first else objects[0])
    if subject:
        part = clause.part(subject.first)
        is_of_another_verb = reading.mention.first not in part and any(each.first in part for each in parties)
        between = range(subject.people[-1].last + 1, reading.mention.first)
        has_an_object = any(clause.sentence.is_cue(at, "object") for at in between)  # `Ana has it flanked`
        return (
            () if is_of_another_verb or (has_an_object and not is_subjects) else reading.take_party(subject)
        )
    owner = next((party for party in parties if "source" in party.marks), None)
    if owner and not (is_subjects and context.subjects):
        return reading.take_party(owner)
    if context.follows_a_blow or _strangers(reading):  # what comes of a blow is for its dice to say
        return ()
    has_pronoun = any(clause.sentence.is_cue(at, "pronoun") for at in clause.part(reading.mention.first))
    if context.others:  # `bandages Paco, recovers 4` does not say which of the two
        return context.others if has_pronoun and not is_subjects else ()
    return context.subjects


def _strangers(reading: Reading) -> list[int]:
    """Unknown words that may be someone who is not here, for whom nobody else must be taken."""
    clause = reading.clause
    return [
        at
        for at in clause.unknown()
        if not clause.is_scenery(at) or clause.sentence.cue_before(at, "target", "against")
    ]


def heading(reading: Reading) -> str | None:
    """`se acerca y dispara a Jones` has its heading further on."""
    is_away = "away-from" in reading.given or bool(reading.clause.cue("away"))
    for party in reading.parties():
        if len(party.names) > 1 and party.people[0].kind == "person":
            continue
        if party.marks & {"away", "source"} and (is_away or "source" in party.marks):
            way = "towards" if "towards" in reading.given and "away" not in party.marks else "away-from"
        elif not party.marks or party.marks & {"towards", "target", "benefit", "against"}:
            way = "away-from" if is_away and not party.marks else "towards"
        else:
            continue
        reading.named += (found := reading.take_party(party))
        return f"{way} {quoted(found)}"
    later = [each for each in reading.sentence.of_kind("person") if each.first >= reading.clause.places.stop]
    if "towards" in reading.given and later and len(later[0].names) == 1 and not reading.clause.unknown():
        return f"towards {quoted(later[0].names)}"
    return None


def rollers(reading: Reading) -> str | None:
    """Several roll in one line."""
    if len(reading.actors) < 2:
        return None
    found, reading.actors = reading.actors, ()
    return quoted(found)


def side(reading: Reading) -> str | None:
    party = actor_of(reading.clause, reading.mention, takes_a_name=False)
    sides = {reading.scope.state.combatants.side_of[name] for name in party.names} if party else set()
    if not party or len(sides) > 1:
        return None
    reading.take_party(party)
    return quoted(tuple(sides))
