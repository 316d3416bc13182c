"""Attacks: a weapon and the powers that ride on its hit, or else a power with an attack roll."""

import re

from ....engine.rules import powers
from ..tags import ACTION, MELEE, RANGED
from .damage import added, read_damage, read_more
from .draft import Draft, Reading, add_text
from .effects import Effects
from .phrases import Cursor, Table, dice_of, phrase

CHARGE = "charge"

_ROLL = phrase(
    r"(?P<manner>melee or ranged|melee|ranged)(?: weapon| (?P<spell>spell))? attack(?: roll)?: ?"
    r"(?P<bonus>[-+] ?[0-9]{1,2})(?![0-9])(?: to hit)?(?: (?P<aside>\([^()]{1,160}\)))?"
)
_REACH = phrase(r"reach (<N>) ?<FEET>")
_RANGE = phrase(r"(?:or )?ranged? (<N>)(?: ?<FEET>)?(?:/(<N>))? ?<FEET>")
_ONE = phrase(r"one (?:target|creature)(?=\.? hit:)")
_HIT = phrase("hit:")
_OTHERWISE = phrase(r"(?:,? |—)or <AMOUNT> <KIND> damage (?:if|when|while|with) [^.,—]{1,100}")
_JOINT = phrase("")
_INSTEAD = phrase(
    r"(?:,? |—)(?P<how>or|plus) (?P<amount><AMOUNT>) (?P<kind><KIND>) damage (?:"
    r"(?P<when_bloodied>if § (?:is bloodied|has half of its hit points or fewer))"
    r"|(?P<with_advantage>if (?:the attack roll had advantage|§ had advantage on the attack roll))"
    r"|(?P<when_charging>if § moved <N>\+ feet straight toward the target immediately before the hit)"
    r"|(?P<versatile>(?:if|when) (?:used|wielded) with two hands(?: to make a melee attack| in melee)?)"
    r")(?=[.,—]|$| plus)"
)


def read_attack(draft: Draft, reading: Reading) -> bool:
    cursor = Cursor(reading.entry.text)
    if not (roll := cursor.take(_ROLL)):
        return False
    weapon = _aim(roll, cursor)
    provisos = [roll["aside"] or "", "" if cursor.take(_ONE) else cursor.rest(_HIT)]
    if not cursor.take(_HIT):
        return False
    is_weapon = reading.head == {"cost": ACTION}
    damage = _damage(cursor, is_weapon)
    if "reach" not in weapon and "range" not in weapon:
        provisos.append("reach?")
    if damage and is_weapon:
        provisos.append(damage.pop("text", ""))
        _add_weapon(draft, reading, weapon | damage | ({"magical": True} if roll["spell"] else {}), cursor)
    else:
        provisos += ["range {range}/{long_range} ft.".format_map(weapon)] if "long_range" in weapon else []
        _add_power(draft, reading, weapon, damage, cursor)
    if said := " ".join(filter(None, provisos)):
        draft.remind(reading, said)
    return True


def _aim(roll: re.Match[str], cursor: Cursor) -> Table:
    weapon: Table = {"kind": RANGED if roll["manner"].lower() == RANGED else MELEE}
    weapon["to_hit"] = int(roll["bonus"].replace(" ", ""))
    if found := cursor.take(_REACH):
        weapon["reach"] = int(found[1])
    if found := cursor.take(_RANGE):
        weapon |= {"range": int(found[1])} | ({"long_range": int(found[2])} if found[2] else {})
    return weapon


def _damage(cursor: Cursor, is_weapon: bool) -> Table:
    """With the dice that a weapon deals instead in one case."""
    if not (damage := read_damage(cursor)):
        return {}
    found = cursor.sees(_INSTEAD) if is_weapon else None
    is_added = found and found["how"].lower() == "plus"
    if found and (is_added or (found["kind"].lower() == damage["type"] and "[" not in damage["damage"])):
        other = (
            damage["damage"] + added(found["amount"], found["kind"], damage["type"])
            if is_added
            else dice_of(found["amount"])
        )
        cursor.at = found.end()
        more = read_more(cursor)
        damage |= {"damage": damage["damage"] + more, str(found.lastgroup): other + more}
    elif found := cursor.sees(_OTHERWISE):  # the usual dice may go on after it
        cursor.at = found.end()
        damage |= {"damage": damage["damage"] + read_more(cursor), "text": found[0].strip(", —")}
    cursor.take(_JOINT)
    return damage


def _add_weapon(draft: Draft, reading: Reading, weapon: Table, cursor: Cursor) -> None:
    name = draft.add_weapon(reading, weapon)
    on_hit = {"cost": powers.PASSIVE, "when": "hit", "weapon": name}
    effects = Effects(cursor, rider := {**on_hit})
    effects.read()
    if rider.get("then") or "text" in rider:
        draft.add_power(reading, rider, draft.id_for(reading.entry.name, "power"))
    if effects.charge:
        draft.add_power(reading, on_hit | effects.charge, CHARGE)


def _add_power(draft: Draft, reading: Reading, aim: Table, damage: Table, cursor: Cursor) -> None:
    """For one that has limited uses, another cost than an action, or no damage."""
    farthest = max(aim.get(key, 5) for key in ("reach", "range", "long_range"))
    power = reading.head | {"attack": aim["kind"], "to_hit": aim["to_hit"], "range": farthest} | damage
    effects = Effects(cursor, power)
    effects.read()
    add_text(power, reading.entry.text if effects.charge else "")
    draft.add_power(reading, power)
