"""How often an entry may be used: what its title says in brackets, and legendary actions."""

from ..tags import LEGENDARY
from .phrases import Cursor, Table, count_of, phrase

# The trackers keep these apart from the name, in words of their own.
_RECHARGE = phrase(r"recharge(?:[ _]on[ _]roll)?:? (?:1d6 )?([1-6])(?: ?[-—] ?6)?(?![0-9])")
_DAILY = phrase(r"([1-9][0-9]?) ?/ ?day(?: each)?|per[ _]day ([1-9][0-9]?)")
_RESTED = phrase(
    r"recharges?[ _]after[ _](?:a (?P<short>short or )?long rest|rest(?P<any>[a-z\[\]', ]{0,24}))"
)
_COSTS = phrase(r"(?:costs )?([1-9]) actions?")
_ONCE_A_ROUND = phrase(
    r" ?(?:failure or success: )?§ can't take this action again until the start of its next turn\.?$"
)
_USES = phrase(
    r"legendary action uses: ([1-9])(?P<lair> \([1-9] in lair\))?|can take (<COUNT>) legendary actions"
)

USUAL_LEGENDARY_USES = 3


def limits_in(aside: str) -> tuple[Table, str]:
    """And the rest of the aside."""
    cursor = Cursor(aside)
    limits: Table = {}
    while not cursor.is_done:
        if found := cursor.take(_RECHARGE):
            limits |= {"recharge": int(found[1])}
        elif found := cursor.take(_DAILY):
            limits |= {"uses": int(found[1] or found[2])}
        elif found := cursor.take(_RESTED):
            is_short = found["short"] or (found["any"] is not None and found["any"] != " ['long']")
            limits |= {"uses": 1} | ({"short_rest": True} if is_short else {})
        elif found := cursor.take(_COSTS):
            limits |= {"spends": f"{LEGENDARY} {found[1]}"}
        else:
            break
    return limits, aside[cursor.at :]


def once_a_round(text: str) -> tuple[Table, str]:
    """And the text without the sentence that says so."""
    found = _ONCE_A_ROUND.search(text)
    return ({"recharge": 1}, text[: found.start()]) if found else ({}, text)


def legendary_uses(text: str) -> tuple[int, str] | None:
    """From the paragraph that opens the section: their number, and the words to show if a lair has more."""
    found = _USES.search(text)
    return found and (count_of(found[1] or found[3]), f"{found[0]}." if found["lair"] else "")
