"""An actor's weapons, with the figures that a stat block would print."""

import re

from ...raw import Attack, Doubt
from .actor import Actor, Part


def attacks_of(actor: Actor) -> list[Attack]:
    weapons = sorted(actor.of_type("weapon"), key=lambda each: not each.system["equipped"])
    return [attack for each in weapons if (attack := _attack(actor, each))]


def _attack(actor: Actor, weapon: Part) -> Attack | None:
    its, name = weapon.system, weapon["name"].text
    activities = its["activities"].members
    use = next((each for each in activities if each["type"].text == "attack"), Part(None))
    dice, kind = _base_damage(its["damage"])
    if not dice:
        actor.doubts.append(Doubt(name, "formula", "items"))
        return None
    if its["damage.parts"].members[1:] or use["damage.parts"] or activities[1:]:
        actor.doubts.append(Doubt(name, "partial", "items"))

    group = (its["type.value"] or its["weaponType"]).text
    manner = (use["attack.type.value"] or its["actionType"]).text
    is_melee = not group.endswith("R") and manner not in ("ranged", "rwak")
    usual = ["str", "dex"] if _has(its, "fin") or group == "natural" else ["str" if is_melee else "dex"]
    chosen = (use["attack.ability"] or its["ability"]).text
    bonus = max(map(actor.modifier, [chosen] if chosen else usual)) + actor.number(its["magicalBonus"])
    to_hit = actor.number(use["attack.bonus"] or its["attack.bonus"] or its["attackBonus"])
    if not (use["attack.flat"] or its["attack.flat"]):
        to_hit += bonus + (0 if its["proficient"].text in ("0", "False") else actor.proficiency)
    figures = {
        "to_hit": to_hit,
        "damage": f"{dice}{bonus + actor.number(its['damage.base.bonus']):+}".removesuffix("+0"),
        "hands": 2 if _has(its, "two") else 1,
        **({"type": kind} if kind else {}),
        **_distances(its, is_melee),
    }
    return Attack(name, is_melee, figures)


def _base_damage(damage: Part) -> tuple[str, str]:
    """Its dice and its type. Before version 4 it is `["1d8 + @mod", "slashing"]`."""
    base = damage["base"]
    if base["number"] and base["denomination"] and not base["custom.enabled"]:
        kind = next((each.text for each in base["types"].members), "")
        return f"{base['number'].text}d{base['denomination'].text}", kind
    match damage["parts"].value:
        case [[str(formula), str(kind)], *_] if found := re.fullmatch(r"(\d+d\d+) ?\+ ?@mod", formula):
            return found[1], kind
    return "", ""


def _distances(weapon: Part, is_melee: bool) -> dict[str, str]:
    """Before version 4, a melee weapon's reach is its range."""
    unit = weapon["range.units"].text or "ft"
    found = {"reach": "10 ft"} if _has(weapon, "rch") else {}
    flies = not is_melee or _has(weapon, "thr")
    for field, key in (("range" if flies else "reach", "range.value"), ("reach", "range.reach")):
        if weapon[key]:
            found[field] = f"{weapon[key].text} {unit}"
    return found


def _has(weapon: Part, mark: str) -> bool:
    """Its properties are a list, or before version 3 a table."""
    return bool(weapon["properties"][mark]) or any(its.text == mark for its in weapon["properties"].members)
