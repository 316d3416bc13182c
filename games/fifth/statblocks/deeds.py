"""Entries that let a creature move, attack or take another of its actions, as legendary ones do."""

from ....engine.rules import powers
from .draft import Draft, Reading
from .multiattack import read_routine, written
from .phrases import Cursor, Table, dice_of, listed, phrase

_MOVES = phrase(r"<SELF> (?:can )?(?:moves?|fl(?:y|ies)) up to (?P<half>half )?<ITS> speed<END>")
_TELEPORTS = phrase(
    r"§ (?:can |magically )?teleports?(?:, along with any equipment it is wearing or carrying,)?"
    r" up to (<N>) <FEET> to an unoccupied space (?:that )?it can see<END>"
)
_VERB = "(?:dash|disengage|dodge|hide)"
_TAKES = phrase(
    rf"§ (?:can take|takes) the (?P<verbs>{_VERB}(?:,? (?:or |and )?{_VERB}){{0,3}}) actions?"
    r"(?P<bonus> as a bonus action(?: on each of its turns)?)?<STOP>"
)
_HEALS = phrase(r"§ (?:magically )?regains (<AMOUNT>) hit points<STOP>")


def read_deeds(draft: Draft, reading: Reading) -> bool:
    cursor, power = Cursor(reading.entry.text), {**reading.head}
    if found := cursor.take(_TAKES):
        joint = " + " if " and " in found["verbs"] else "|"
        power |= {"grants": joint.join(listed(found["verbs"].lower()))}
        power |= {"cost": "bonus"} if found["bonus"] else {}
    elif found := cursor.take(_TELEPORTS):
        power |= {"teleport": int(found[1])} | _act(draft, cursor)
    elif found := cursor.take(_HEALS):
        power |= {"affects": "user", "heal": dice_of(found[1])}
    else:
        power |= _move_and_act(draft, cursor)
    if not cursor.at or power["cost"] == powers.PASSIVE:
        return False
    draft.add_power(reading, power | ({} if cursor.is_done else {"text": cursor.rest()}))
    return True


def _move_and_act(draft: Draft, cursor: Cursor) -> Table:
    figures: Table = {}
    if found := cursor.take(_MOVES):
        figures = {"affects": "user", "moves": "half" if found["half"] else "all"}
    return figures | _act(draft, cursor)


def _act(draft: Draft, cursor: Cursor) -> Table:
    routine = []
    while deeds := read_routine(draft, cursor):
        routine += deeds
    return {"grants": written(routine)} if routine else {}
