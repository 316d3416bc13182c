"""Printed damage: `7 (2d4 + 2) Piercing damage plus 3 (1d6) Fire damage`."""

from .phrases import Cursor, Table, dice_of, is_misprinted, phrase

_FIRST = phrase(r"(<AMOUNT>) (<KIND>) damage")
_MORE = phrase(r"(?:,? |—)(?:plus|and) (<AMOUNT>) (<KIND>) damage(?= on a failed| ?[.,;—]|$| plus| and| or )")


def read_damage(cursor: Cursor) -> Table | None:
    """Leaves the cursor right after its last word."""
    if not (first := cursor.sees(_FIRST)):
        return None
    cursor.at = first.end()
    damage = {"damage": dice_of(first[1]) + read_more(cursor), "type": first[2].lower()}
    return damage | ({"text": f"{first[0]}?"} if is_misprinted(first[1]) else {})


def read_more(cursor: Cursor) -> str:
    """The further dice, as a sum to be added."""
    more = ""
    while (found := cursor.sees(_MORE)) and not is_misprinted(found[1]):
        more += added(found[1], found[2])
        cursor.at = found.end()
    return more


def added(amount: str, kind: str, first_kind: str = "") -> str:
    dice = dice_of(amount)
    if kind.lower() == first_kind:
        return f"+{dice}"
    return f"+{dice if dice.isalnum() else f'({dice})'}[{kind.lower()}]"
