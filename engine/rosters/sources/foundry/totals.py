"""The totals that the dnd5e system works out each time, and so leaves out of its files."""

from ...raw import Doubt
from .actor import Actor, Part, integer

_UNARMOURED = {
    "mage": (13, ["dex"]),
    "draconic": (13, ["dex"]),
    "unarmoredMonk": (10, ["dex", "wis"]),
    "unarmoredBarb": (10, ["dex", "con"]),
    "unarmoredBard": (10, ["dex", "cha"]),
}


def trained(actor: Actor, ability: str, training: Part) -> int | None:
    """The bonus of a save or a skill with half, whole or double proficiency."""
    halves = {"0.5": 1, "1": 2, "2": 4}.get(training.text)
    return halves and actor.modifier(ability) + actor.proficiency * halves // 2


def full_health(actor: Actor) -> int | None:
    """Each level of a class records its gain: a number, `max` or `avg`."""
    gains = []
    for its_class in actor.of_type("class"):
        die = its_class.system["hitDice"] or its_class.system["hd.denomination"]
        sides = integer(die.text.removeprefix("d")) or 0
        fixed = {"max": sides, "avg": sides // 2 + 1}
        for step in its_class.system["advancement"].members:
            levels = step["value"].members if step["type"].text == "HitPoints" else []
            gains += [fixed.get(each.text) or actor.number(each) for each in levels]
    each_level = actor.modifier("con") + actor.number(actor.system["attributes.hp.bonuses.level"])
    overall = actor.number(actor.system["attributes.hp.bonuses.overall"])
    return sum(gains) + each_level * actor.level + overall if gains else None


def armour_class(actor: Actor) -> int | None:
    stored = actor.system["attributes.ac"]
    method = stored["calc"].text
    worn = {
        (each.system["type.value"] or each.system["armor.type"]).text: each.system["armor"]
        for each in reversed(actor.of_type("equipment"))  # the first of a kind counts
        if each.system["equipped"]
    }
    shield = _rating(actor, worn.get("shield", Part(None)))
    if method in ("flat", "") and (figure := stored["flat"] or stored["value"]):
        return actor.number(figure)
    if method == "natural":
        return actor.number(stored["flat"]) + shield
    if method in _UNARMOURED:
        base, abilities = _UNARMOURED[method]
        return base + sum(map(actor.modifier, abilities)) + shield
    if method == "default":
        return _armoured(actor, worn) + shield
    actor.doubts.append(Doubt(stored["formula"].text or method or "?", "formula", stored.path))
    return None


def _armoured(actor: Actor, worn: dict[str, Part]) -> int:
    dexterity = actor.modifier("dex")
    if "heavy" in worn:
        return _rating(actor, worn["heavy"])
    if armour := worn.get("medium") or worn.get("light") or worn.get("natural"):
        most = actor.number(armour["dex"]) if armour["dex"].text else dexterity
        return _rating(actor, armour) + min(dexterity, most)
    return 10 + dexterity


def _rating(actor: Actor, armour: Part) -> int:
    return actor.number(armour["value"]) + actor.number(armour["magicalBonus"])
