"""Actions that call for a save: whom they catch, and then what `effects` reads."""

import re

from .draft import Draft, Reading, add_text
from .effects import FAILURE, OLD_SAVE, SAVE, Effects, save_of
from .phrases import Cursor, Table, count_of, listed, phrase

_MANY = 20  # the targets of an area that is not understood, whom the game master names
_SEEN = r"(?: (?:that )?<SELF> can see)?"
_WHO = phrase(
    r"(?:(?P<each>each|every|any|all)|(?:up to )?(?P<count><COUNT>)) (?:other )?"
    r"(?:(?P<largest><SIZE>) or smaller )?"
    r"(?:(?P<state><CONDITION>) )?(?:non-(?P<non><TYPE>) )?"
    r"(?:(?P<enemy>enem(?:y|ies)|creatures? of (?:§'s|its) choice)|creatures?|targets?"
    r"|(?P<only><TYPE>(?: (?:and|or) <TYPE>)?))\b(?: that isn't an? (?P<but><TYPE>))?" + _SEEN
)
_AREA = (
    r"an? (?:(?P<size><N>)<FOOT>(?:(?P<shape>cone|cube|emanation)(?: originating from §)?"
    r"|(?:long,? (?P<width><N>)<FOOT>wide )?(?P<line>line)(?: that is (?P<wide><N>) <FEET> wide)?"
    r"|radius,? (?:sphere|<N><FOOT>high cylinder) (?:centered on|originating from) a point"
    rf"{_SEEN} within (?P<range><N>) <FEET>)"
    r"|line that is (?P<long><N>) <FEET> long and (?P<broad><N>) <FEET> wide)"
)
_IN_AREA = phrase(f"in {_AREA}")
_EXHALES = phrase(
    rf"§ (?:exhales|breathes|spits|sprays)(?: [a-z-]{{1,16}}){{0,5}}? (?:in )?{_AREA}"
    rf"(?: of(?: [a-z]{{1,12}}){{1,2}})?\."
)
_THERE = phrase(r"in (?:that|the) (?:area|line|cone)")
_WITHIN = phrase(rf"(?:that is )?within (<N>) <FEET>(?: of (?:§|itself|it|him|her)\b)?{_SEEN}")
_HAVING = phrase(r"that has the (<CONDITION>) condition")
_CHOOSES = phrase(r"§ targets (?=one )")
_CHOSEN = phrase(r"(?:the|a) target(?= must)")
_MUST = phrase(r"must (?:succeed|make)")
_ANY_SAVE = phrase(
    r"<ABILITY> saving throw: DC|\b(?:each|every|one|the target|a target)\b"
    r"(?:[^.]|(?<=ft)\.){0,200} must (?:succeed on|make) an? DC"
)
_LINE_WIDTH = 5


def read_save(draft: Draft, reading: Reading) -> bool:
    """Its user says whom it catches, so it is rolled even if what leads to it is only shown."""
    cursor, power = Cursor(reading.entry.text), {**reading.head}
    if found := cursor.take(_EXHALES):
        power |= _area(found)
    elif cursor.take(_CHOOSES):
        power |= read_targets(cursor)
    if not cursor.starts_sentence or not cursor.sees(_ANY_SAVE):
        add_text(power, cursor.rest(_ANY_SAVE))
    if not read_roll(cursor, power):
        return False
    draft.add_power(reading, power)
    return True


def read_roll(cursor: Cursor, power: Table) -> bool:
    """From the save, or in the older wording from those who make it, to the end of the text."""
    if found := cursor.take(SAVE):
        power |= save_of(found)
        _aim(cursor, power, FAILURE)
        Effects(cursor, power).read_save(power)
        return True
    if not cursor.take(_CHOSEN):
        _aim(cursor, power, _MUST)
    if found := cursor.take(OLD_SAVE):
        power |= save_of(found)
        Effects(cursor, power).read_old_save(found, power)
    return bool(found)


def _aim(cursor: Cursor, power: Table, before: re.Pattern[str]) -> None:
    start = cursor.at
    aim = read_targets(cursor)
    if "area" in power and cursor.take(_THERE):
        aim.pop("targets", None)
    is_whole = cursor.sees(before) and aim.get("targets") != _MANY
    if "range" in power and aim == {"targets": _MANY}:  # an earlier sentence has chosen them
        aim = {}
    add_text(power, aim.pop("text", ""))
    power |= aim
    cursor.rest(before)
    if not is_whole:
        said = cursor.text[start : cursor.at].strip()
        add_text(power, said if said.endswith(".") else f"{said}…")


def read_targets(cursor: Cursor) -> Table:
    if not (who := cursor.take(_WHO)):
        return {"targets": _MANY}
    count = _MANY if who["each"] else count_of(who["count"])
    aim: Table = {
        "targets": count > 1 and count,
        "largest": (who["largest"] or "").lower(),
        "only": listed((who["only"] or "").lower()),
        "spares": listed((who["non"] or who["but"] or "").lower()),
        "having": listed((who["state"] or "").lower()),
        "affects": who["enemy"] and "enemies",
    }
    if who["each"] and (found := cursor.take(_IN_AREA)):
        aim |= {"targets": None} | _area(found)
    elif found := cursor.take(_WITHIN):
        aim |= {"targets": None, "area": f"emanation {found[1]}"} if who["each"] else {"range": int(found[1])}
    if found := cursor.take(_HAVING):
        aim["having"] = [found[1].lower()]
    return {key: value for key, value in aim.items() if value}


def _area(found: re.Match[str]) -> Table:
    """A cylinder is a sphere on a flat map. The game's lines have one width."""
    shape = (found["shape"] or ("sphere" if found["range"] else "line")).lower()
    area: Table = {"area": f"{shape} {found['size'] or found['long']}"}
    width = int(found["width"] or found["wide"] or found["broad"] or _LINE_WIDTH)
    area |= {"text": found[0]} if width != _LINE_WIDTH else {}
    return area | ({"range": int(found["range"])} if found["range"] else {})
