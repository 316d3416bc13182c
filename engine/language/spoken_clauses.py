"""Closing clauses as they are spoken: `his rifle`, `a 20 metros`, `towards Jones`."""

from ...events import Called
from ...events.text import plain
from ..rules.slots import Slot
from ..rules.verbs import Verb
from .grammar import Slots, keywords_in, slots_in
from .reader import Reader
from .slots import read_whole_weapon
from .words.lengths import has_unit
from .words.tokens import integer

_NAMING = (["NAME"], ["NAMES"], ["ROLLERS"])


def spoken_clauses(verb: Verb) -> list[str]:
    if not verb.has_actor:
        return []
    slots = set(slots_in(verb.grammar))
    return [
        *(() if "WEAPON" in slots else ["BARE_WEAPON"]),
        "MARKED_DISTANCE" if "LENGTH" in slots else "DISTANCE",
        *(() if slots_in(verb.grammar)[:1] in _NAMING or "HEADING" in slots else ["COLOUR"]),
        *(["BARE_DC"] if "dc" in keywords_in(verb.grammar) else ()),
    ]


def _bare_weapon(reader: Reader) -> bool:
    """Without `with`, a weapon's beginning could be any word."""
    return reader.set("weapon", read_whole_weapon(reader))


def _distance(reader: Reader, must_be_marked: bool = False) -> bool:
    """Where the verb takes a length of its own, only `at` or `from` makes this one the range."""
    start = reader.at
    is_marked = reader.phrase("filler", "distance")
    if (is_marked or not must_be_marked) and has_unit(reader.bare(), reader.bare(1)):
        reader.read("RANGE")
        reader.phrase("filler", "away")
        return True
    reader.at = start
    return False


def _bare_dc(reader: Reader) -> bool:
    """`dex 15`, `Voluntad a 15`. After a comma it might be the die."""
    start = reader.at
    is_marked = reader.phrase("filler", "difficulty") or reader.bare(-1).isalpha()
    if is_marked and reader.bare().isdecimal() and reader.read("N"):
        reader.remark("bare-dc", dc=reader.fields["number"])
        return True
    reader.at = start
    return False


def _heading(reader: Reader) -> bool:
    """Whom someone moves towards or hides from is only colour for a verb that names nobody."""
    start = reader.at
    if reader.phrase("filler", "heading") and reader.name(reader.scope.names, "NAME"):
        reader.remark("left-out", words=reader.since(start))
        return True
    reader.at = start
    return False


def _faces(reader: Reader) -> bool:
    """`y saca un 14`, `rolling 14 and 3`."""
    start = reader.at
    if reader.phrase("filler", "rolled") and reader.read("FACES"):
        while plain(reader.bare()) in reader.fillers and integer(reader.bare(1)) and reader.read("FACES"):
            pass
        return True
    reader.at = start
    if reader.bare().isdecimal():  # `19 to hit` is a total, and so is a `5 damage` that follows it
        total, reader.at = integer(reader.bare()) or 0, start + 1
        if reader.phrase("filler", "to-hit") or (len(reader.dice) == 1 and reader.keyword("damage")):
            reader.dice.append(Called(total))
            return True
    reader.at = start
    return False


SPOKEN_SLOTS: Slots = {
    "BARE_WEAPON": Slot(_bare_weapon),
    "DISTANCE": Slot(_distance),
    "MARKED_DISTANCE": Slot(lambda reader: _distance(reader, must_be_marked=True)),
    "BARE_DC": Slot(_bare_dc),
    "COLOUR": Slot(_heading),
    "SPOKEN_FACES": Slot(_faces),
}
