"""Reactions that the game can offer by itself."""

from ..tags import MELEE
from .draft import Draft, Reading
from .phrases import Cursor, phrase

_PARRIES = (
    phrase(
        r"trigger: § is hit by (?:a (?P<melee>melee)|an) attack roll"
        r"(?: while holding a weapon)?\. response: § adds"
        r" (?P<more><N>) to its AC against (?:that|the) attack, possibly causing "
        r"(?:it|the attack) to miss<END>"
    ),
    phrase(
        r"§ adds (?P<more><N>) to <ITS> AC against one (?P<melee>melee )?attack that would hit "
        r"(?:it|him|her)<STOP>"
        r"(?:\. to do so, § must see the attacker and be wielding a melee weapon)?"
    ),
)


def read_parry(draft: Draft, reading: Reading) -> bool:
    cursor = Cursor(reading.entry.text)
    if not (found := next(filter(None, map(cursor.take, _PARRIES)), None)):
        return False
    power = reading.head | {"when": "attacked", "parry": int(found["more"])}
    power |= {"against": MELEE} if found["melee"] else {}
    draft.add_power(reading, power | ({} if cursor.is_done else {"text": cursor.rest()}))
    return True
