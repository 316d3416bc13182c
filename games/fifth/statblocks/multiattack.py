"""Multiattack, as routines."""

from typing import NamedTuple, TypeAlias

from ....engine.rules import powers
from ..routines import ANY_ATTACK, ANY_SPELL
from ..tags import MELEE, RANGED
from .draft import Draft, Reading
from .phrases import Cursor, count_of, listed, phrase

_NAMES = r"(?P<names>[\w', -]{1,120}?)"
_NEXT = r"(?=\.|$|,? (?:and|or) (?:it |§ |<COUNT> |uses|can use|makes)|, (?:<COUNT>|uses|makes) )"
_MAKES = r"(?:<SELF> )?(?:then )?(?:(?:makes|can make) )?(?:either )?"
_TOTAL = phrase(
    rf"{_MAKES}(<COUNT>) (?:melee |ranged |weapon )?attacks(?::| ?[-—]{{1,2}}|,(?= <COUNT> with))"
)
_ATTACKS = [
    phrase(pattern)
    for pattern in (
        rf"{_MAKES}(?P<count><COUNT>) (?:other )?attacks, using {_NAMES} in any combination",
        rf"{_MAKES}(?P<count><COUNT>) (?:(?:melee |ranged )?attacks? )?"
        rf"(?:with (?:<ITS> )?|to ){_NAMES}{_NEXT}",
        rf"{_MAKES}(?P<count><COUNT>) (?:{_NAMES} )?attacks?{_NEXT}",
    )
]
_USES = phrase(
    rf"(?:<SELF> )?(?:uses|can use) (?:either |<ITS> )?{_NAMES}(?P<twice> twice)?"
    rf"(?: if available| if it can)?{_NEXT}"
)
_OR = phrase(r"(?:or|alternatively)\b")
_REPLACES = phrase(
    r"<SELF> can replace (?:(?P<count><COUNT>|any)|the (?P<which><NAME>)) attacks? with "
    r"(?:a use of |an? |one )"
    r"(?P<names>[\w'() -]{1,160}?)(?: attack)?(?: if available)?<STOP>"
)
_STANDS_IN = phrase(
    r"<SELF> can use (?:<ITS> )?(?P<names><NAME>) (?:in place|instead) of (?:(?P<count>one|any)|<ITS>)"
    r"(?: (?P<which><NAME>))??(?: attack)?<STOP>"
)
_OR_WITH = phrase("or (<COUNT>) with")
_DRESSING = phrase(r"\([^()]{1,20}\)|spellcasting to cast|\b<ITS> ")
_SOME = phrase(r"makes (<COUNT>) ")
_MOST_ROUTINES = 12


class Deeds(NamedTuple):
    number: int
    names: tuple[str, ...]  # any of them


Routine: TypeAlias = list[Deeds]


def read_multiattack(draft: Draft, reading: Reading) -> bool:
    """Whatever is not understood is shown as each turn starts. Then any attacks will do, up to the count."""
    cursor, text = Cursor(reading.entry.text), reading.entry.text
    routines: list[Routine] = [[]]
    while not cursor.is_done and len(routines) < _MOST_ROUTINES:
        start = cursor.at
        is_other = routines[-1] and cursor.take(_OR)
        if routine := read_routine(draft, cursor):
            routines[-1:] = [routines[-1], routine] if is_other else [routines[-1] + routine]
        elif routines[-1] and not is_other and (replaced := _replaced(draft, cursor, routines)):
            routines = replaced
        else:
            cursor.at = start
            break
    if not (cursor.is_done or (cursor.starts_sentence and routines[0])) and (some := _SOME.search(text)):
        routines.append([Deeds(count_of(some[1]), (ANY_ATTACK,))])
    for routine in filter(None, routines):
        draft.add_to_list("multiattack", written(routine))
    if not cursor.is_done:
        draft.add_power(reading, {"cost": powers.PASSIVE, "when": "turn-start", "text": text})
    return any(routines)


def written(routine: Routine) -> str:
    return " + ".join(f"{number} {'|'.join(names)}" for number, names in routine if number)


def read_routine(draft: Draft, cursor: Cursor) -> Routine:
    """One deed, or a total and the attacks that make it up."""
    start = cursor.at
    if not (total := cursor.take(_TOTAL)):
        return [deeds] if (deeds := _deeds(draft, cursor)) else []
    routine: Routine = []
    while (left := count_of(total[1]) - sum(each.number for each in routine)) > 0:
        if not (deeds := _deeds(draft, cursor)):
            break
        routine.append(deeds)
    other = cursor.sees(_OR_WITH)  # with a lesser count, it is unclear which attacks it stands for
    if left or (other and count_of(other[1]) != count_of(total[1])):
        cursor.at = start
        return []
    return routine


def _deeds(draft: Draft, cursor: Cursor) -> Deeds | None:
    for pattern in (*_ATTACKS, _USES):
        if (found := cursor.sees(pattern)) and (names := _names(draft, found["names"] or ANY_ATTACK)):
            cursor.pass_over(found)
            return Deeds(1 + bool(found["twice"]) if pattern is _USES else count_of(found["count"]), names)
    return None


def _names(draft: Draft, text: str) -> tuple[str, ...]:
    """None unless all are known."""
    general = {"spellcasting": ANY_SPELL, "weapon": ANY_ATTACK, "melee weapon": MELEE}
    general |= {name: name for name in (ANY_ATTACK, MELEE, RANGED)}
    whole = general.get(text.lower()) or draft.deed(text)
    items = listed(" ".join(_DRESSING.sub("", text).split()))
    names = [whole] if whole else [general.get(item.lower()) or draft.deed(item) or "" for item in items]
    return tuple(names) if all(names) else ()


def _replaced(draft: Draft, cursor: Cursor, routines: list[Routine]) -> list[Routine]:
    """The routines, with room for what may take an attack's place."""
    if not (
        (found := cursor.take(_REPLACES) or cursor.take(_STANDS_IN))
        and (names := _names(draft, found["names"]))
    ):
        return []
    which = found["which"] and draft.deed(found["which"])
    if (found["count"] or "").lower() == "any":
        if found["which"] not in (None, MELEE):
            return []
        return [[Deeds(number, own + names) for number, own in routine] for routine in routines]
    count, others = count_of(found["count"] or "one"), []
    for routine in routines:
        for at, (number, own) in enumerate(routine):
            is_attack = (
                which in own if found["which"] else not draft.powers.keys() - draft.weapons.keys() >= {*own}
            )
            if is_attack and number >= count:
                others.append(
                    [*routine[:at], Deeds(number - count, own), Deeds(1, names), *routine[at + 1 :]]
                )
    return [*routines, *others] if others else []
