"""The clauses that say what befalls a target, each as the parts of a power."""

import re
from collections.abc import Callable, Sequence
from typing import TypeAlias

from .damage import read_damage
from .phrases import Cursor, Table, count_of, dice_of, listed, phrase

_WHO = r"(?:<TARGET> )?(?:also )?"
_WHOSE = r"(?:<TARGET>'s|its)"
_TAKES = phrase(rf"{_WHO}(?:takes?|taking) (?:an (?:extra|additional) )?|")
_EACH_TURN = phrase(r" at the start of each of (?:its|the target's) turns<END>")
_END = phrase("<END>")
_UNTIL = phrase(
    r"until the (?P<edge>start|end) of (?:(?P<user>§'s)|its|the (?:target|creature)'s) next turn"
    r"|for (?P<count><N>|<COUNT>) (?P<unit>round|minute|hour)s?"
)
_ENDS_OTHERWISE = phrase(r"<END>| until | by (?:the )?webbing")
_ROUNDS = {"round": 1, "minute": 10, "hour": 600}

_Meaning: TypeAlias = Callable[[re.Match[str]], Sequence[Table]]


def _applies(*statuses: str, **more: object) -> _Meaning:
    return lambda found: [{"apply": found.expand(status).lower(), **more} for status in statuses]


def _conditions(found: re.Match[str]) -> list[Table]:
    return [{"apply": condition.lower()} for condition in listed(found[1])]


def _grapple(found: re.Match[str]) -> list[Table]:
    return [{"apply": f"grappled {found[1]}"}]


_SEVERAL = r"(<CONDITION>(?:,? (?:and )?<CONDITION>){0,3})"
_STATES: Sequence[tuple[re.Pattern[str], _Meaning]] = [
    (phrase(pattern), meaning)
    for pattern, meaning in (
        (
            rf"{_WHO}(?:has the grappled condition|(?:is|be|becomes?) grappled) \(escape DC (<N>)\)"
            r"(?: from (?:one of|both(?: of §'s)?|all)(?: [a-z]{2,12}){1,2}(?=[.,]|$))?",
            _grapple,
        ),
        (rf"{_WHO}(?:has|have) the {_SEVERAL} conditions?", _conditions),
        (rf"{_WHO}(?:is|be|becomes?|falls?)(?: also)?(?: knocked| magically)? {_SEVERAL}", _conditions),
        (r"(?<=and )knocked (prone)", _conditions),
        (rf"{_WHOSE} speed (?:decreases|is reduced) by (<N>) <FEET>", _applies(r"slowed \1")),
        (rf"{_WHOSE} speed is halved", _applies("hampered")),
        (rf"{_WHOSE} speed (?:is|becomes|is reduced to) 0", _applies("rooted")),
        (rf"{_WHO}can't (?:take|use) reactions", _applies("dazed")),
        (rf"{_WHO}can't regain hit points", _applies("unhealing")),
        (rf"{_WHO}can take either an action or a bonus action on its turn, not both", _applies("sluggish")),
        (rf"{_WHO}takes a (-[1-9]) penalty to AC", _applies(r'"\1 AC" \1 defence')),
    )
]
"""Those that a duration may follow."""

_EVENTS: Sequence[tuple[re.Pattern[str], _Meaning]] = [
    (phrase(f"(?:{pattern})<END>"), meaning)
    for pattern, meaning in (
        (
            rf"(?:{_WHO}(?:is|be) pushed|§ pushes the target) (?:up to )?(<N>) <FEET>"
            r"(?: straight)? away(?: from (?:§|itself|it))?",
            lambda found: [{"push": int(found[1])}],
        ),
        (
            rf"(?:{_WHO}(?:is|be) pulled|§ (?:pulls|moves) the target) (?:up to )?(<N>) <FEET>"
            r"(?: straight)? towards? (?:§|itself|it)",
            lambda found: [{"pull": int(found[1])}],
        ),
        (rf"{_WHO}starts burning", _applies("burning")),
        (rf"{_WHO}dies?", _applies("dead")),
        (rf"{_WHO}gains? ([1-6]) exhaustion levels?", _applies(r"exhaustion \1")),
        (
            rf"{_WHO}has disadvantage on the next attack roll it makes before the end of its next turn",
            _applies("sapped", until="target-ends"),
        ),
        (
            r"the next attack roll made against the target before the start of §'s next turn has advantage",
            _applies("exposed", until="user-starts"),
        ),
        (
            rf"(?:{_WHOSE} hit point maximum (?:decreases|is reduced)) by an amount equal to the"
            rf" damage taken",
            lambda _: [{"drains": "all"}],
        ),
        (
            r"§ regains (<AMOUNT>) hit points",
            lambda found: [{"affects": "user", "heal": dice_of(found[1])}],
        ),
    )
]


def read_clause(cursor: Cursor) -> Sequence[Table]:
    """Nothing, and the cursor where it was, unless the clause is understood to its end."""
    start = cursor.at
    if parts := _harm(cursor):
        return parts
    cursor.at = start
    for pattern, meaning in _EVENTS:
        if found := cursor.take(pattern):
            return meaning(found)
    for pattern, meaning in _STATES:
        if found := cursor.sees(pattern):
            cursor.at = found.end()
            duration = read_duration(cursor)
            if end := cursor.sees(_ENDS_OTHERWISE):
                cursor.at = end.start()
                cursor.take(_END)
                return [part | ({} if part["apply"] == "prone" else duration) for part in meaning(found)]
            cursor.at = start
    return ()


def read_duration(cursor: Cursor) -> Table:
    """One that comes right at the cursor, or after a space."""
    if not (found := _UNTIL.match(cursor.text, cursor.at + cursor.text.startswith(" ", cursor.at))):
        return {}
    cursor.at = found.end()
    if found["edge"]:
        return {"until": f"{'user' if found['user'] else 'target'}-{found['edge'].lower()}s"}
    return {"rounds": max(1, count_of(found["count"])) * _ROUNDS[found["unit"].lower()]}


def _harm(cursor: Cursor) -> Sequence[Table]:
    cursor.take(_TAKES)
    if not (damage := read_damage(cursor)):
        return ()
    if "[" not in damage["damage"] and "text" not in damage and cursor.take(_EACH_TURN):
        return [{"apply": '"{type}" {damage} {type} each turn'.format_map(damage)}]
    return [damage] if cursor.take(_END) else ()
